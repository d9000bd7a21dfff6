/** Matches the start of a Windows path, such as `C:\`, `\\nas\`, `%APPDATA%\` or `.\`, also after `--option=`. */
const PATH_START = /^(?:--?[\w-]+=)?(?:[a-z]:|%\w+%|\$\{[\w:]+\}|~|\.\.?|\\\\[\w.$?-]+)\\/i;

/**
 * Doubles the backslashes of a Windows path that was pasted into a string unescaped, even where one forms a valid
 * escape, as in `\tools`. Undefined when the text is no such path.
 */
export function escapeWindowsPath(written: string): string | undefined {
  if (!PATH_START.test(written) || written.includes('\\\\\\')) return undefined;
  const [, share = '', rest = ''] = /^((?:--?[\w-]+=)?\\\\)?(.*)$/s.exec(written) ?? [];
  // Give up on a path that has both `\\` and `\uXXXX`: it is partly escaped, so `\uXXXX` may be a real escape.
  if (rest.includes('\\\\') && /(?<!\\)\\u[\da-f]{4}/i.test(rest)) return undefined;
  const escaped = rest.replaceAll(/\\\\?/g, '\\\\');
  return escaped === rest ? undefined : share.replace('\\\\', '\\\\\\\\') + escaped;
}
