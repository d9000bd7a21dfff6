import { unescape } from 'node:querystring';
import { itemsAt, objectAt, valueAt } from '../../../../model/json.ts';
import { SERVER_NAME } from '../../../../model/of-studio/link.ts';
import { JSONC, type Syntax } from '../../../../model/syntax.ts';
import type { Host } from '../../../../platform/host.ts';
import { ancestors, appDataDir, inAppData, inHome, isSamePath, isWithin, pathsOf } from '../../../../platform/paths.ts';
import { isWsl, windowsHome } from '../../../../platform/windows/wsl.ts';
import type { Reader } from '../../../reading/reader.ts';

const EDITIONS = ['Code', 'Code - Insiders', 'VSCodium'];
/** VS Code for Windows installs a helper into one of these folders of the Linux home when it opens a WSL project. */
const SERVER_DIRS = ['.vscode-server', '.vscode-server-insiders'];

export const SYNTAX: Syntax = { ...JSONC, wideSpaces: true, invalidUtf8: true };

/** The files of one VS Code profile. Each VS Code window reads a single profile, and never merges two profiles. */
interface EditorProfile {
  readonly mcpFile: string;
  readonly settingsFile: string;
  readonly folders: readonly string[];
}

/** The `User` settings folder of each VS Code edition. Under WSL these are on Windows, unless Linux VS Code is used. */
export function userDirs(host: Host): string[] {
  const base = (isWindowsEditorInWsl(host) ? windowsHome(host)?.appData : undefined) ?? appDataDir(host);
  return EDITIONS.map((edition) => pathsOf(host).join(base, edition, 'User'));
}

/** The `mcp.json` for servers that run inside WSL. Undefined unless VS Code for Windows is used from WSL. */
export function wslMcpFile(host: Host): string | undefined {
  if (!isWindowsEditorInWsl(host)) return undefined;
  const dir = SERVER_DIRS.find((name) => host.files.info(inHome(host, name))) ?? '.vscode-server';
  return inHome(host, dir, 'data', 'User', 'mcp.json');
}

export function allProfiles(reader: Reader): EditorProfile[] {
  return userDirs(reader.host)
    .filter((dir) => reader.host.files.info(dir))
    .flatMap((dir) => profilesIn(reader, dir));
}

/**
 * The profile that VS Code uses for the current directory. If no profile is tied to that directory, we prefer a
 * profile whose config has Studio's server.
 */
export function currentProfile(reader: Reader): EditorProfile {
  const { host } = reader;
  const all = allProfiles(reader);
  const opening = ancestors(host, host.cwd)
    .filter((folder) => !isWithin(host, folder, host.home))
    .map((folder) => all.filter(({ folders }) => folders.some((each) => isSamePath(host, each, folder))))
    .find((profiles) => profiles.length > 0);
  const candidates = opening ?? all;
  const listsStudio = ({ mcpFile }: EditorProfile): boolean =>
    Object.keys(objectAt(reader.settings(mcpFile, SYNTAX), ['servers'])).some((name) =>
      name.toLowerCase().includes(SERVER_NAME),
    );
  return candidates.find(listsStudio) ?? candidates[0] ?? profileAt(host, userDirs(host)[0] ?? '', []);
}

function isWindowsEditorInWsl(host: Host): boolean {
  const exists = (path: string): boolean => host.files.info(path) !== undefined;
  return (
    isWsl(host) &&
    (SERVER_DIRS.some((name) => exists(inHome(host, name))) ||
      !EDITIONS.some((edition) => exists(inAppData(host, edition, 'User'))))
  );
}

function profilesIn({ host, settings }: Reader, dir: string): EditorProfile[] {
  const paths = pathsOf(host);
  const storage = settings(paths.join(dir, 'globalStorage', 'storage.json'));
  const associations = Object.entries(objectAt(storage, ['profileAssociations', 'workspaces']));
  const foldersOf = (id: string): string[] =>
    associations.flatMap(([uri, each]) => (each === id ? (folderOf(host, uri) ?? []) : []));
  const standard = profileAt(host, dir, foldersOf('__default__profile__'));

  const stored = itemsAt(storage, ['userDataProfiles']);
  const onDisk = host.files.list(paths.join(dir, 'profiles')).filter((id) => id !== 'builtin');
  const named = onDisk.map((id) => {
    const record = stored.find((each) => valueAt(each, ['location']) === id);
    const shared = objectAt(record, ['useDefaultFlags']);
    const own = profileAt(host, paths.join(dir, 'profiles', id), foldersOf(id));
    return {
      mcpFile: (shared.mcp ? standard : own).mcpFile,
      settingsFile: (shared.settings ? standard : own).settingsFile,
      folders: own.folders,
    };
  });
  return [standard, ...named];
}

function profileAt(host: Host, dir: string, folders: readonly string[]): EditorProfile {
  const paths = pathsOf(host);
  return { mcpFile: paths.join(dir, 'mcp.json'), settingsFile: paths.join(dir, 'settings.json'), folders };
}

function folderOf(host: Host, uri: string): string | undefined {
  const [, path] =
    (isWindowsEditorInWsl(host) ? /^vscode-remote:\/\/wsl[^/]*(\/.*)/i : /^file:\/\/(\/.*)/).exec(uri) ?? [];
  return path && unescape(path).replace(/^\/(?=[a-z]:)/i, '');
}
