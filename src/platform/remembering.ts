import type { Files } from './files.ts';
import type { Host } from './host.ts';
import { pathsOf } from './paths.ts';

/**
 * Returns `host` with its file lookups cached. Use it only while no file is being written. Paths under a missing folder
 * are never looked up, so checking an agent app that is not installed costs almost nothing.
 */
export function withCachedFiles(host: Host): Host {
  const { read, info, list, realPath } = host.files;
  const { dirname } = pathsOf(host);
  const infoOnce = memoize((path) => (isMissing(dirname(path)) ? undefined : info(path)));
  const isMissing: (folder: string) => boolean = memoize((folder) => {
    const parent = dirname(folder);
    // Never treat a folder as missing if its path ends in `..` or starts with `\\?\`. On Windows, `missing\..` exists
    // although its parent does not, and the parent of `\\?\UNC\server\share` is a server, not a folder.
    if (parent === folder || folder.endsWith('..') || folder.startsWith('\\\\?\\')) return false;
    // Use `read` and not `info`, which cannot tell a missing folder from one that we have no permission to access.
    return isMissing(parent) || read(folder, 0).kind === 'missing';
  });
  const files: Files = {
    read: (path, maxBytes) => (isMissing(dirname(path)) ? { kind: 'missing' } : read(path, maxBytes)),
    info: infoOnce,
    list: memoize((path) => (infoOnce(path) ? list(path) : [])),
    realPath: memoize(realPath),
  };
  return { ...host, files };
}

export function memoize<Value, Key = string>(look: (key: Key) => Value): (key: Key) => Value {
  const seen = new Map<Key, Value>();
  return (key) => {
    if (!seen.has(key)) seen.set(key, look(key));
    return seen.get(key) as Value;
  };
}
