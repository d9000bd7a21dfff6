import type { AppWithoutFile } from './app.ts';
import { cherryStudio } from './cherry-studio.ts';
import { other } from './other.ts';
import { qoderIde } from './qoder-ide.ts';

/** Apps that `setup` gives instructions for. They have no file that we know, so `doctor` goes by Studio's log. */
export const APPS_WITHOUT_FILE: readonly AppWithoutFile[] = [cherryStudio, qoderIde, other];

/** The apps of that list that `doctor` can find and follow. */
export const FOLLOWED_APPS = APPS_WITHOUT_FILE.flatMap(({ id, name, followed }) =>
  followed ? [{ id, name, ...followed }] : [],
);

export type FollowedApp = (typeof FOLLOWED_APPS)[number];

export const FOLLOWED_APP_IDS = FOLLOWED_APPS.map(({ id }) => id);
