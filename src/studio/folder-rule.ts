import { groupBy } from '../model/group-by.ts';
import type { Host } from '../platform/host.ts';
import { ancestors, isSamePath, isWithin, pathsOf } from '../platform/paths.ts';

const MAX_PROMPT_FOLDERS = 5;

/**
 * The inputs to Studio's decision on whether an agent may read a folder. Studio compares paths as text: symlinks are
 * not followed, and only Windows ignores case.
 */
export interface FolderRules {
  readonly host: Host;
  /** Studio's settings and installation folders. Studio denies agents access to them and shows no prompt. */
  readonly studioFolders: readonly string[];
  readonly projects: readonly { readonly path: string; readonly untrusted: boolean }[];
  readonly listed: readonly string[];
  readonly fullAccess: boolean;
}

type ForbiddenReason = 'root' | 'home' | 'studio';

export type FolderAccess =
  | { readonly verdict: 'allowed'; readonly reason: 'project' | 'listed'; readonly within: string }
  | { readonly verdict: 'allowed'; readonly reason: 'full-access' }
  | { readonly verdict: 'asks'; readonly reason: null }
  | { readonly verdict: 'never'; readonly reason: ForbiddenReason | 'untrusted' };

export interface Prompt {
  readonly folders: readonly string[];
  /** The requested folders that do not fit in Studio's permission prompt. The agent must ask for them again. */
  readonly later: readonly string[];
}

export function folderOf(host: Host, path: string): string {
  return host.files.info(path)?.kind === 'folder' ? path : pathsOf(host).dirname(path);
}

export function predictFolderAccess(rules: FolderRules, folder: string): FolderAccess {
  const { host, projects, listed } = rules;
  const holds = (root: string): boolean => pathsOf(host).isAbsolute(root) && isWithin(host, root, folder);
  const project = projects.find(({ path }) => holds(path));
  if (project) return { verdict: 'allowed', reason: 'project', within: project.path };
  if (projects.length > 0 && projects.every(({ untrusted }) => untrusted))
    return { verdict: 'never', reason: 'untrusted' };
  const within = listed.find(holds);
  if (within !== undefined) return { verdict: 'allowed', reason: 'listed', within };
  const reason = whyForbidden(rules, folder);
  if (reason) return { verdict: 'never', reason };
  return rules.fullAccess ? { verdict: 'allowed', reason: 'full-access' } : { verdict: 'asks', reason: null };
}

/**
 * An agent working in an untrusted Studio project may read nothing outside that project. If this rule limits who may
 * read a folder, returns the paths of the trusted projects, whose agents are exempt. Otherwise returns undefined.
 */
export function onlyFor({ projects }: FolderRules, { verdict, reason }: FolderAccess): string[] | undefined {
  if (verdict === 'never' || reason === 'project' || !projects.some(({ untrusted }) => untrusted)) return undefined;
  return projects.filter(({ untrusted }) => !untrusted).map(({ path }) => path);
}

export function predictPrompt(rules: FolderRules, asked: readonly string[]): Prompt {
  let folders = outermost(rules.host, asked);
  while (folders.length > MAX_PROMPT_FOLDERS) {
    const parent = closestSharedParent(rules, folders);
    if (parent === undefined) break;
    const merged = folders.map((folder) => (isWithin(rules.host, parent, folder) ? parent : folder));
    folders = outermost(rules.host, merged);
  }
  return { folders: folders.slice(0, MAX_PROMPT_FOLDERS), later: folders.slice(MAX_PROMPT_FOLDERS) };
}

function whyForbidden({ host, studioFolders }: FolderRules, folder: string): ForbiddenReason | undefined {
  if (isRoot(host, folder)) return 'root';
  if (isWithin(host, folder, host.home)) return isSamePath(host, folder, host.home) ? 'home' : 'root';
  return studioFolders.some((own) => isWithin(host, own, folder) || isWithin(host, folder, own)) ? 'studio' : undefined;
}

function isRoot(host: Host, folder: string): boolean {
  return pathsOf(host).dirname(folder) === folder;
}

function outermost(host: Host, folders: readonly string[]): string[] {
  return folders.filter((folder, index) =>
    folders.every(
      (other, at) => at === index || !isWithin(host, other, folder) || (at > index && isSamePath(host, other, folder)),
    ),
  );
}

/**
 * Returns the longest parent path shared by two or more `folders`. Studio's permission prompt uses it to shorten a long
 * list of folders. Skips parents that agents may not read, and direct children of the home folder or a root.
 */
function closestSharedParent(rules: FolderRules, folders: readonly string[]): string | undefined {
  const { host } = rules;
  const keyOf = (folder: string): string => (host.platform === 'win32' ? folder.toLowerCase() : folder);
  const parents = folders.flatMap((folder) => ancestors(host, folder).slice(1));
  const occurrences = groupBy(parents, keyOf);
  return parents
    .filter((parent) => (occurrences.get(keyOf(parent))?.length ?? 0) > 1)
    .sort((a, b) => b.length - a.length)
    .find((parent) => {
      const above = pathsOf(host).dirname(parent);
      return !whyForbidden(rules, parent) && !isRoot(host, above) && !isSamePath(host, above, host.home);
    });
}
