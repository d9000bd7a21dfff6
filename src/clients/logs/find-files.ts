import type { Host } from '../../platform/host.ts';
import { pathsOf } from '../../platform/paths.ts';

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
