import { jsonOf, valueAt } from '../model/json.ts';
import { LANGUAGES, type Language } from '../model/language.ts';
import { readText } from '../platform/files.ts';
import type { Host } from '../platform/host.ts';
import { inAppData, pathsOf } from '../platform/paths.ts';
import { typedPath } from '../platform/terminal/typed-path.ts';
import { toLocalPath, windowsHome } from '../platform/windows/wsl.ts';

export const SETTINGS_FILE = 'agent-mcp.json';
const FOLDER = 'NarraLeaf Studio';

export interface Profile {
  readonly dir: string;
  readonly standardDir: string;
}

export function locateProfile(host: Host, userDataDir?: string): Profile {
  const standardDir = standardProfileDir(host);
  return { dir: userDataDir === undefined ? standardDir : chosenDir(host, userDataDir), standardDir };
}

/** Whether the user gave a wrong folder as Studio's data folder: one with none of the files that Studio creates. */
export function isOtherFolder(host: Host, { dir, standardDir }: Profile): boolean {
  if (dir === standardDir || host.files.info(dir)?.kind !== 'folder') return false;
  const traces = [[SETTINGS_FILE], ['logs', 'main.log'], ['state', 'global.json']];
  return !traces.some((trace) => host.files.info(pathsOf(host).join(dir, ...trace)));
}

/** The language chosen in Studio. Undefined if Studio follows the system, or uses a language that a plugin adds. */
export function studioLanguage(host: Host, profile: Profile): Language | undefined {
  const text = readText(host.files, pathsOf(host).join(profile.dir, 'state', 'global.json'));
  const locale = valueAt(jsonOf(text ?? ''), ['app.language']);
  return LANGUAGES.find((language) => typeof locale === 'string' && locale.split(/[-_]/)[0] === language);
}

/** Studio's default data folder. Under WSL it is the folder on Windows, unless the Linux one has a settings file. */
function standardProfileDir(host: Host): string {
  const paths = pathsOf(host);
  const own = inAppData(host, FOLDER);
  const windows = host.files.info(paths.join(own, SETTINGS_FILE)) ? undefined : windowsHome(host);
  return windows ? paths.join(windows.appData, FOLDER) : own;
}

/** Resolves `--user-data-dir`. The user may type `~`, a Windows path under WSL, or the settings file's own path. */
function chosenDir(host: Host, typed: string): string {
  const paths = pathsOf(host);
  const path = typedPath(host, toLocalPath(host, typed));
  return paths.basename(path) === SETTINGS_FILE ? paths.dirname(path) : path;
}
