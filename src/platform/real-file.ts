import { areHardLinks, linkTarget } from './files.ts';
import type { Host } from './host.ts';
import { isSamePath, isSameRealPath, pathsOf } from './paths.ts';

/** The number of symlinks that Linux follows before it fails with ELOOP. */
const MAX_LINKS = 40;

/** Resolves symlinks, even dangling ones, so that writing to the result never replaces a symlink with a file. */
export function realFileOf(host: Host, file: string, linksLeft = MAX_LINKS): string {
  const paths = pathsOf(host);
  const absolute = paths.resolve(host.cwd, file);
  const parent = paths.dirname(absolute);
  if (parent === absolute || host.files.info(absolute)) return host.files.realPath(absolute);

  const folder = realFileOf(host, parent, linksLeft);
  const real = paths.join(folder, paths.basename(absolute));
  const target = linksLeft > 0 ? linkTarget(real) : undefined;
  return target === undefined ? real : realFileOf(host, paths.resolve(folder, target), linksLeft - 1);
}

export function isLink(host: Host, path: string): boolean {
  const paths = pathsOf(host);
  const plain = paths.join(realFileOf(host, paths.dirname(path)), paths.basename(path));
  return !isSamePath(host, realFileOf(host, path), plain);
}

export function isSameFile(host: Host, a: string, b: string): boolean {
  return isSameRealPath(host, a, b) || areHardLinks(a, b);
}
