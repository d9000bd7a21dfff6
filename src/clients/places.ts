import type { ClientId, Scope } from '../model/client-id.ts';
import type { KeyPath } from '../model/json.ts';
import type { Syntax } from '../model/syntax.ts';
import { repositoryOf } from '../platform/git.ts';
import { variable, type Host, type Platform } from '../platform/host.ts';
import { ancestors, inHome, isSamePath, isWithin, pathsOf } from '../platform/paths.ts';
import type { Source } from './source.ts';

/** How many of a client's previously opened folders we search. There can be thousands, each costing a system call. */
const MAX_REMEMBERED_FOLDERS = 300;

export type MakeSource = (scope: Scope, file: string, more?: Partial<Source>) => Source;

export function sourceMaker(owner: ClientId, syntax: Syntax, key: KeyPath): MakeSource {
  return (scope, file, more) => ({ target: { file, syntax, owner, scope }, key, ...more });
}

/** Returns the folder of a client's system-wide config on this platform. `dirs.win32` is relative to %ProgramData%. */
export function systemDir(host: Host, dirs: Readonly<Record<Platform, string>>): string {
  if (host.platform !== 'win32') return dirs[host.platform];
  return pathsOf(host).resolve(variable(host, 'ProgramData') ?? 'C:\\ProgramData', dirs.win32);
}

/** The system-wide settings files of Gemini CLI and its forks: `defaults` has lowest priority, `system` highest. */
export function adminFiles(host: Host, variablePrefix: string, dir: string): { defaults: string; system: string } {
  const paths = pathsOf(host);
  const system = pathFromVariable(host, `${variablePrefix}_SYSTEM_SETTINGS_PATH`) ?? paths.join(dir, 'settings.json');
  const defaults = pathFromVariable(host, `${variablePrefix}_SYSTEM_DEFAULTS_PATH`);
  return { system, defaults: defaults ?? paths.resolve(system, '..', 'system-defaults.json') };
}

export function pathFromVariable(host: Host, name: string): string | undefined {
  const value = variable(host, name);
  return value === undefined ? undefined : pathsOf(host).resolve(host.cwd, value);
}

export function homePathFromVariable(host: Host, name: string): string | undefined {
  const value = variable(host, name)?.replace(/^~(?=$|[/\\])/, () => host.home);
  return value === undefined ? undefined : pathsOf(host).resolve(host.cwd, value);
}

/** Whether `folder` can be a project. The home folder does not count, since terminals open there by default. */
export function isProjectFolder(host: Host, folder: string | undefined): folder is string {
  return folder !== undefined && !isSamePath(host, folder, host.home);
}

export function projectRoot(host: Host, folder: string): string {
  return repositoryOf(host, folder)?.root ?? folder;
}

export function repositoryFolders(host: Host, folder?: string): string[] {
  return folder === undefined ? [] : foldersDownFrom(host, projectRoot(host, folder), folder);
}

export function foldersDownFrom(host: Host, top: string, folder: string): string[] {
  const all = ancestors(host, folder);
  const above = all.findIndex((each) => !isWithin(host, top, each));
  return (above === -1 ? all : all.slice(0, above)).reverse();
}

/**
 * Returns those `folders` that contain one of `files`. Only the last few hundred folders in the list are searched.
 * Network shares can hang, so they are skipped.
 */
export function foldersHolding(host: Host, folders: readonly string[], files: readonly string[]): string[] {
  const paths = pathsOf(host);
  return folders
    .slice(-MAX_REMEMBERED_FOLDERS)
    .filter((folder) => paths.isAbsolute(folder) && !/^[/\\]{2}/.test(folder))
    .filter((folder) => files.some((file) => host.files.info(paths.join(folder, file))));
}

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
