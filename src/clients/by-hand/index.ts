import type { AppWithoutFile } from './app.ts';
import { cherryStudio } from './cherry-studio.ts';
import { other } from './other.ts';
import { qoderIde } from './qoder-ide.ts';

/** Apps that the user must set up by hand, because we do not know where they keep their MCP config. */
export const APPS_WITHOUT_FILE: readonly AppWithoutFile[] = [cherryStudio, qoderIde, other];

/** The agent apps that are set up by hand, and that `doctor` can still find on disk and recognise in Studio's log. */
export const DETECTABLE_APPS = APPS_WITHOUT_FILE.flatMap(({ id, name, detection }) =>
  detection ? [{ id, name, ...detection }] : [],
);

export type DetectableApp = (typeof DETECTABLE_APPS)[number];

export const DETECTABLE_APP_IDS = DETECTABLE_APPS.map(({ id }) => id);
