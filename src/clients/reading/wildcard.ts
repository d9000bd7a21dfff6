/**
 * Whether all of `text` matches a pattern in which `*` stands for any characters. Pass `'?'` as `anyOne` for a client
 * in whose patterns `?` stands for exactly one character. No regex is built, so no pattern can cause backtracking.
 */
export function matchesWildcard(pattern: string, text: string, anyOne?: '?'): boolean {
  const fitsAt = (part: string, start: number): boolean =>
    start + part.length <= text.length &&
    part.split('').every((sign, index) => sign === anyOne || sign === text[start + index]);
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop();
  if (!fitsAt(first, 0)) return false;
  if (last === undefined) return first.length === text.length;
  let next = first.length;
  for (const part of middle) {
    while (next <= text.length && !fitsAt(part, next)) next++;
    next += part.length;
  }
  return next <= text.length - last.length && fitsAt(last, text.length - last.length);
}
