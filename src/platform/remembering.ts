import type { Host } from './host.ts';

/** The host for one look at the disk: each path is examined once, however often it is asked about. */
export function rememberingHost(host: Host): Host {
  const { read, info, list, realPath } = host.files;
  return { ...host, files: { read, info: once(info), list: once(list), realPath: once(realPath) } };
}

export function once<Value>(look: (path: string) => Value): (path: string) => Value {
  const seen = new Map<string, { readonly value: Value }>();
  return (path) => {
    const known = seen.get(path) ?? { value: look(path) };
    seen.set(path, known);
    return known.value;
  };
}
