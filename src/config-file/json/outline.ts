import { LIMITS } from '../../model/damage.ts';
import type { CommaList, Item } from '../comma-list.ts';
import { endOfLine, matchEnd } from '../text.ts';
import { WIDE_SPACES } from '../unwanted-text.ts';

// These functions locate members in JSON or JSONC text without building a syntax tree, which for a large ~/.claude.json
// would take far more memory than the file. Every function but `endOfBrackets` assumes valid JSON.

export interface Member extends Item {
  readonly key: string;
  readonly keyEnd: number;
  readonly valueStart: number;
}

export type Outline = CommaList<Member>;

export function outlineAt(text: string, start: number): Outline {
  const items: Member[] = [];
  let at = skipTrivia(text, start + 1);
  while (text[at] === '"') {
    const keyEnd = endOfString(text, at);
    const valueStart = skipTrivia(text, skipTrivia(text, keyEnd) + 1);
    const end = endOfValue(text, valueStart);
    const after = skipTrivia(text, end);
    const comma = text[after] === ',' ? after : undefined;
    items.push({ key: JSON.parse(text.slice(at, keyEnd)) as string, start: at, keyEnd, valueStart, end, comma });
    at = comma === undefined ? after : skipTrivia(text, after + 1);
  }
  return { start, end: at + 1, items };
}

export function listAt(text: string, start: number): CommaList {
  const items: Item[] = [];
  let at = skipTrivia(text, start + 1);
  while (at < text.length && text[at] !== ']') {
    const end = endOfValue(text, at);
    const after = skipTrivia(text, end);
    const comma = text[after] === ',' ? after : undefined;
    items.push({ start: at, end, comma });
    at = comma === undefined ? after : skipTrivia(text, after + 1);
  }
  return { start, end: at + 1, items };
}

export function memberOf(outline: Outline, key: string | undefined): Member | undefined {
  return outline.items.findLast((member) => member.key === key);
}

export function skipTrivia(text: string, start: number): number {
  for (let at = start; ;) {
    at = matchEnd(/[ \t\r\n]*/y, text, at) ?? at;
    const end = endOfComment(text, at) ?? matchEnd(WIDE_SPACES, text, at);
    if (end === undefined) return at;
    at = end;
  }
}

export function endOfComment(text: string, start: number): number | undefined {
  if (text.startsWith('//', start)) return endOfLine(text, start);
  const close = text.startsWith('/*', start) ? text.indexOf('*/', start + 2) : -1;
  return close < 0 ? undefined : close + 2;
}

export function endOfBrackets(text: string, start: number): number | undefined {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at) - 1;
    else if (character === '/') at = (endOfComment(text, at) ?? text.length) - 1;
    else if ((character === '{' || character === '[') && ++depth > LIMITS.depth) return undefined;
    else if ((character === '}' || character === ']') && --depth === 0) return at + 1;
  }
  return undefined;
}

function endOfValue(text: string, start: number): number {
  if (text[start] === '"') return endOfString(text, start);
  return matchEnd(/[\w.+-]+/y, text, start) ?? endOfBrackets(text, start) ?? text.length;
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  return text.length;
}
