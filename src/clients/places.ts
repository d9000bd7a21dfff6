import type { ClientId, Scope } from '../model/client-id.ts';
import type { KeyPath } from '../model/json.ts';
import type { Syntax } from '../model/syntax.ts';
import { repositoryOf } from '../platform/git.ts';
import { variable, type Host, type Platform } from '../platform/host.ts';
import { ancestors, inHome, isSamePath, isWithin, pathsOf } from '../platform/paths.ts';
import type { Source } from './source.ts';

/** A client can remember thousands of folders, and looking into each costs a system call. */
const MAX_REMEMBERED_FOLDERS = 300;

export type MakeSource = (scope: Scope, file: string, more?: Partial<Source>) => Source;

/** Makes sources for a client whose files share one syntax and one key. */
export function sourceMaker(owner: ClientId, syntax: Syntax, key: KeyPath): MakeSource {
  return (scope, file, more) => ({ target: { file, syntax, owner, scope }, key, ...more });
}

/** An administrator's folder. A Windows one is given under `%ProgramData%`. */
export function systemDir(host: Host, dirs: Readonly<Record<Platform, string>>): string {
  if (host.platform !== 'win32') return dirs[host.platform];
  return pathsOf(host).resolve(variable(host, 'ProgramData') ?? 'C:\\ProgramData', dirs.win32);
}

/** An administrator's two settings files in Gemini CLI and its forks: `defaults` is the weakest file, `system` the strongest. */
export function adminFiles(host: Host, variablePrefix: string, dir: string): { defaults: string; system: string } {
  const paths = pathsOf(host);
  const system = pathFromVariable(host, `${variablePrefix}_SYSTEM_SETTINGS_PATH`) ?? paths.join(dir, 'settings.json');
  const defaults = pathFromVariable(host, `${variablePrefix}_SYSTEM_DEFAULTS_PATH`);
  return { system, defaults: defaults ?? paths.resolve(system, '..', 'system-defaults.json') };
}

/** A folder or file that a variable names, as an absolute path. */
export function pathFromVariable(host: Host, name: string): string | undefined {
  const value = variable(host, name);
  return value === undefined ? undefined : pathsOf(host).resolve(host.cwd, value);
}

/** Like `pathFromVariable`, for a client that expands a leading `~` to the home folder. */
export function homePathFromVariable(host: Host, name: string): string | undefined {
  const value = variable(host, name)?.replace(/^~(?=$|[/\\])/, () => host.home);
  return value === undefined ? undefined : pathsOf(host).resolve(host.cwd, value);
}

/** Whether `folder` can be a project. A terminal opens in the home folder, but nobody opens that as a project. */
export function isProjectFolder(host: Host, folder: string | undefined): folder is string {
  return folder !== undefined && !isSamePath(host, folder, host.home);
}

/** The root of the git repository that holds `folder`, or `folder` itself outside a repository. */
export function projectRoot(host: Host, folder: string): string {
  return repositoryOf(host, folder)?.root ?? folder;
}

/** The folders from the root of the git repository down to `folder`. Outside a repository, `folder` alone. */
export function repositoryFolders(host: Host, folder?: string): string[] {
  return folder === undefined ? [] : foldersDownFrom(host, projectRoot(host, folder), folder);
}

export function foldersDownFrom(host: Host, top: string, folder: string): string[] {
  const all = ancestors(host, folder);
  const above = all.findIndex((each) => !isWithin(host, top, each));
  return (above === -1 ? all : all.slice(0, above)).reverse();
}

/** The folders that hold one of `files`, among the last of `folders`. Network shares can hang, so they are skipped. */
export function foldersHolding(host: Host, folders: readonly string[], files: readonly string[]): string[] {
  const paths = pathsOf(host);
  return folders
    .slice(-MAX_REMEMBERED_FOLDERS)
    .filter((folder) => paths.isAbsolute(folder) && !/^[/\\]{2}/.test(folder))
    .filter((folder) => files.some((file) => host.files.info(paths.join(folder, file))));
}

/** The `skills` folder in each of `userDirs` (absolute, or relative to the home), then in each project's `projectDirs`. */
export function skillsIn(
  host: Host,
  userDirs: readonly string[],
  projects: string | readonly string[] = [],
  projectDirs = userDirs,
): string[] {
  const paths = pathsOf(host);
  return [
    ...userDirs.map((dir) => (paths.isAbsolute(dir) ? dir : inHome(host, dir))),
    ...[projects].flat().flatMap((project) => projectDirs.map((dir) => paths.join(project, dir))),
  ].map((dir) => paths.join(dir, 'skills'));
}
