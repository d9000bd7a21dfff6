import type { AppWithoutFile } from './app.ts';
import { cherryStudio } from './cherry-studio.ts';
import { other } from './other.ts';
import { qoderIde } from './qoder-ide.ts';

/** Apps that `setup` gives instructions for. `doctor` cannot check them, as they have no file that we know. */
export const APPS_WITHOUT_FILE: readonly AppWithoutFile[] = [cherryStudio, qoderIde, other];
