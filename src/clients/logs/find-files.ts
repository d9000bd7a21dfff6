import type { Host } from '../../platform/host.ts';
import { pathsOf } from '../../platform/paths.ts';

/** How many editor launches to search for logs. The newest may be empty: even `code --version` makes a log folder. */
const MAX_LAUNCHES = 3;
const MAX_WINDOWS = 6;

/**
 * The paths of the `count` newest items in `folder` that match `pattern`, judged by the date or counter in their names.
 * File times are not used, because a `stat` for each of thousands of logs would be slow.
 */
export function newestIn(host: Host, folder: string, pattern: RegExp, count = 1): string[] {
  // Padding sorts `window10` after `window9`, without the cost of loading a collator.
  const keyOf = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(9, '0'));
  return host.files
    .list(folder)
    .filter((name) => pattern.test(name))
    .map((name) => ({ name, key: keyOf(name) }))
    .sort((a, b) => (a.key < b.key ? 1 : -1))
    .slice(0, count)
    .map(({ name }) => pathsOf(host).join(folder, name));
}

export function editorLaunches(host: Host, appDir: string): string[] {
  return newestIn(host, pathsOf(host).join(appDir, 'logs'), /^\d{8}T\d{6}$/, MAX_LAUNCHES);
}

export function inEditorWindows(host: Host, appDir: string, ...parts: string[]): string[] {
  return editorLaunches(host, appDir)
    .flatMap((launch) => newestIn(host, launch, /^window\d+/, MAX_WINDOWS))
    .map((window) => pathsOf(host).join(window, ...parts));
}
