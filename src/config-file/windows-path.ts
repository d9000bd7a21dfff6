/** A drive, a share, a variable or a relative start, perhaps as the value of an option, then a backslash. */
const PATH_START = /^(?:--?[\w-]+=)?(?:[a-z]:|%\w+%|\$\{[\w:]+\}|~|\.\.?|\\\\[\w.$?-]+)\\/i;

/**
 * Escapes a Windows path that was pasted between quotes as it is. Every lone backslash in it is a separator, also
 * where it happens to make an escape, as in `\tools`. Nothing when the text is not such a path.
 */
export function escapeWindowsPath(written: string): string | undefined {
  if (!PATH_START.test(written) || written.includes('\\\\\\')) return undefined;
  const [, share = '', rest = ''] = /^((?:--?[\w-]+=)?\\\\)?(.*)$/s.exec(written) ?? [];
  // Whoever doubled some backslashes knew about escapes, and may have meant this one.
  if (rest.includes('\\\\') && /(?<!\\)\\u[\da-f]{4}/i.test(rest)) return undefined;
  const escaped = rest.replaceAll(/\\\\?/g, '\\\\');
  return escaped === rest ? undefined : share.replace('\\\\', '\\\\\\\\') + escaped;
}
