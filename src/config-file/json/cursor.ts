import type { DamageCause } from '../../model/damage.ts';
import type { Syntax } from '../../model/syntax.ts';
import { MAX_FLAWS, type Flaw } from '../flaw.ts';
import { erasure, matchEnd, type Span } from '../text.ts';
import { WIDE_SPACES } from '../unwanted-text.ts';
import { tokenAt, type Token } from './tokens.ts';

/** Thrown to stop scanning JSON at a syntax error that cannot be corrected, since the text after it is ambiguous. */
export class ScanStopped extends Error {}

export interface Cursor {
  readonly text: string;
  readonly flaws: Flaw[];
  /** Called for each comment, trailing comma or full-width space that `syntax` allows but `JSON.parse` rejects. */
  readonly onTolerated: (span: Span) => void;
  syntax: Syntax;
  token: Token;
  previous: Token;
}

export function advance(cursor: Cursor): void {
  cursor.previous = cursor.token;
  do {
    const token = tokenAt(cursor.text, cursor.token.end);
    cursor.token = token;
    if (cursor.syntax.wideSpaces && matchEnd(WIDE_SPACES, cursor.text, token.start)) cursor.onTolerated(token);
    else for (const flaw of token.flaws ?? []) recordFlaw(cursor, flaw);
    if (token.kind !== 'comment') continue;
    if (cursor.syntax.comments) cursor.onTolerated(token);
    else recordFlaw(cursor, { cause: 'comment', at: token.start, fix: [erasure(cursor.text, token)] });
  } while (cursor.token.kind === 'comment' || cursor.token.kind === 'stray');
}

export function isAt(cursor: Cursor, kind: Token['kind']): boolean {
  return cursor.token.kind === kind;
}

export function advanceIfAt(cursor: Cursor, kind: Token['kind']): boolean {
  if (!isAt(cursor, kind)) return false;
  advance(cursor);
  return true;
}

export function isAtKey({ text, token }: Cursor): boolean {
  if (token.kind !== 'string' && token.kind !== 'word') return false;
  let next = tokenAt(text, token.end);
  while (next.kind === 'comment' || next.kind === 'stray') next = tokenAt(text, next.end);
  return next.kind === ':';
}

export function recordFlaw(cursor: Cursor, flaw: Flaw): void {
  if (cursor.flaws.length === MAX_FLAWS) stopScan(cursor, flaw.cause, flaw.at);
  cursor.flaws.push(flaw);
  if (!flaw.fix) throw new ScanStopped();
}

export function stopScan(cursor: Cursor, cause: DamageCause, at: number): never {
  cursor.flaws.push({ cause, at });
  throw new ScanStopped();
}

export function stopAtUnexpectedToken(cursor: Cursor): never {
  const { text, token, previous } = cursor;
  if (token.kind === 'end') stopScan(cursor, 'truncated', previous.end);
  stopScan(cursor, token.kind === 'word' && token.end === text.length ? 'truncated' : 'syntax', token.start);
}
