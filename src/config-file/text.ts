export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Splice extends Span {
  readonly text: string;
}

export function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

/** Applies text replacements whose offsets all refer to the original text. Deletions may overlap. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = '';
  let done = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(done, Math.max(done, splice.start)) + splice.text;
    done = Math.max(done, splice.end);
  }
  return result + text.slice(done);
}

export function erasure(text: string, { start, end }: Span): Splice {
  const before = startOfSpaces(text, start);
  const after = endOfSpaces(text, end);
  if (!startsLine(text, start)) return { start: before, end, text: '' };
  if (after === text.length) return { start: beforeLineBreak(text, before), end: after, text: '' };
  if (after === endOfLine(text, after)) return { start: before, end: nextLine(text, after), text: '' };
  return { start, end: after, text: '' };
}

/** Returns the edit that inserts `lines` below the line at `offset`. Adds no final newline if `text` lacks one. */
export function linesBelow(text: string, offset: number, lines: string, newline: string): Splice {
  const end = endOfLine(text, offset);
  return end === text.length ? insertion(end, newline + lines) : insertion(nextLine(text, end), lines + newline);
}

export function newlineOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

export function hasLineBreak(text: string): boolean {
  return /[\r\n]/.test(text);
}

export function indentAt(text: string, offset: number): string {
  const start = startOfLine(text, offset);
  return text.slice(start, endOfSpaces(text, start));
}

export function startOfLine(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && !isBreak(text[start - 1])) start--;
  return start;
}

export function startsLine(text: string, offset: number): boolean {
  const before = startOfSpaces(text, offset);
  return before === 0 || isBreak(text[before - 1]);
}

export function endOfLine(text: string, offset: number): number {
  return matchEnd(/[^\r\n]*/y, text, offset) ?? offset;
}

export function endOfSpaces(text: string, offset: number): number {
  return matchEnd(/[ \t]*/y, text, offset) ?? offset;
}

export function startOfSpaces(text: string, offset: number): number {
  let start = offset;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  return start;
}

export function beforeLineBreak(text: string, offset: number): number {
  if (text.endsWith('\r\n', offset)) return offset - 2;
  return isBreak(text[offset - 1]) ? offset - 1 : offset;
}

/** Matches a sticky (`y`) regex at `offset`. Returns the offset where the match ends, or undefined if there is none. */
export function matchEnd(pattern: RegExp, text: string, offset: number): number | undefined {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

function nextLine(text: string, lineEnd: number): number {
  return lineEnd + (text.startsWith('\r\n', lineEnd) ? 2 : 1);
}

function isBreak(character: string | undefined): boolean {
  return character === '\n' || character === '\r';
}
