import type { Files } from '../platform/files.ts';
import type { Host } from '../platform/host.ts';
import { ancestors, pathKey, pathsOf } from '../platform/paths.ts';
import { realFileOf } from '../platform/real-file.ts';
import { memoize, withCachedFiles } from '../platform/remembering.ts';

export interface Content {
  readonly realFile: string;
  readonly bytes: Buffer | undefined;
}

export function overlaidHost(host: Host, contents: readonly Content[]): Host {
  if (contents.length === 0) return host;
  const links = withCachedFiles(host);
  const keyOf = memoize((path) => pathKey(host, realFileOf(links, path)));
  const byFile = new Map(contents.map((content) => [pathKey(host, content.realFile), content]));
  const byFolder = namesByFolder(host, contents);
  const contentAt = (path: string): Content | undefined => byFile.get(keyOf(path));
  const namesIn = (folder: string): string[] => [...(byFolder.get(keyOf(folder)) ?? [])];

  const files: Files = {
    read(path, maxBytes) {
      const content = contentAt(path);
      if (content) return content.bytes ? { kind: 'file', bytes: content.bytes } : { kind: 'missing' };
      const read = host.files.read(path, maxBytes);
      return read.kind === 'missing' && namesIn(path).length > 0 ? { kind: 'unreadable', cause: 'not-a-file' } : read;
    },
    info(path) {
      const content = contentAt(path);
      const modified = host.now();
      if (content) return content.bytes && { kind: 'file', size: content.bytes.length, modified };
      return host.files.info(path) ?? (namesIn(path).length > 0 ? { kind: 'folder', size: 0, modified } : undefined);
    },
    list: (folder) => [...new Set([...host.files.list(folder), ...namesIn(folder)])],
    realPath: host.files.realPath,
  };
  return { ...host, files };
}

function namesByFolder(host: Host, contents: readonly Content[]): Map<string, Set<string>> {
  const paths = pathsOf(host);
  const names = new Map<string, Set<string>>();
  for (const path of contents.flatMap(({ realFile, bytes }) => (bytes ? ancestors(host, realFile).slice(0, -1) : []))) {
    const key = pathKey(host, paths.dirname(path));
    names.set(key, (names.get(key) ?? new Set<string>()).add(paths.basename(path)));
  }
  return names;
}
