import type { KnownWords } from './known-words.ts';

/** Matches path parts that reveal nothing: a drive letter (`C:`, or WSL's `c`) or a placeholder such as `<user>`. */
const ANONYMOUS_PART = /^(?:[a-z]:?|<(?:user|hidden|folder|file|project-\d+)>)$/i;
/** Matches the file names of Studio and this program, and Studio's AppImage mount. A public report may show them. */
const OUR_NAME =
  /^(?:narraleaf(?:[ _.-](?:studio|doctor|dev|setup|win|mac|linux|x64|x86_64|arm64|v?\d+|app|appimage|exe|cmd))*|\.mount_narral\w{1,8})$/i;

export function publicPath(known: KnownWords, path: string, last: '<file>' | '<folder>'): string {
  const [, quote = '', inner = path] = /^(["'])(.*)\1$/.exec(path) ?? [];
  const masked = inner.replaceAll(/[^\\/]+/g, (name, at: number) => {
    if (ANONYMOUS_PART.test(name) || OUR_NAME.test(name) || known.pathName(name)) return name;
    return at + name.length === inner.length ? last : '<folder>';
  });
  return quote + masked.replaceAll(/<folder>(?:[\\/]+<folder>)+/g, '<folder>') + quote;
}
