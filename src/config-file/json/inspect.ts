import { LIMITS } from '../../model/damage.ts';
import type { Syntax } from '../../model/syntax.ts';
import type { Flaw } from '../flaw.ts';
import { insertion, matchEnd, newlineOf, type Span } from '../text.ts';
import {
  advance,
  isAt,
  isAtKey,
  recordFlaw,
  stopScan,
  ScanStopped,
  advanceIfAt,
  stopAtUnexpectedToken,
  type Cursor,
} from './cursor.ts';
import type { Token } from './tokens.ts';

const LITERAL = /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)$/;
const TOML_TABLE = /\[[\w."-]+\]\s+[\w-]+ *=/y;

export function inspectJson(text: string, syntax: Syntax, onTolerated: (span: Span) => void = () => {}): Flaw[] {
  const origin: Token = { kind: 'stray', start: 0, end: 0 };
  const cursor: Cursor = { text, syntax, onTolerated, flaws: [], token: origin, previous: origin };
  try {
    advance(cursor);
    walkDocument(cursor);
  } catch (error) {
    if (!(error instanceof ScanStopped)) throw error;
  }
  return cursor.flaws;
}

function walkDocument(cursor: Cursor): void {
  const { text } = cursor;
  const newline = newlineOf(text);
  if (isAt(cursor, 'end') && !cursor.syntax.empty) {
    const fix = [insertion(text.length, `${text.trim() && !text.endsWith('\n') ? newline : ''}{}${newline}`)];
    recordFlaw(cursor, { cause: 'empty', at: 0, fix });
  }
  for (let isFirst = true; !isAt(cursor, 'end'); isFirst = false) {
    const { start } = cursor.token;
    // Our repair of a file like `{…}{…}` merges the objects, and would lose any comment after the first object. So
    // treat a comment there as a syntax error.
    if (!isFirst) cursor.syntax = { ...cursor.syntax, comments: false };
    if (isAt(cursor, '{')) {
      if (!isFirst) recordFlaw(cursor, { cause: 'concatenated', at: start, fix: [] });
      walkValue(cursor, 0);
      if (advanceIfAt(cursor, ',')) recordSpareComma(cursor, cursor.previous);
    } else if (isAt(cursor, 'string') && isAtKey(cursor)) {
      const fix = [insertion(start, `{${newline}`)];
      recordFlaw(cursor, { cause: 'fragment', at: start, fix });
      walkItems(cursor, 1, 'fragment');
      fix.push(insertion(cursor.previous.end, `${newline}}`));
    } else {
      stopAtOtherContent(cursor, isFirst);
    }
  }
}

function stopAtOtherContent(cursor: Cursor, isFirst: boolean): never {
  const { start } = cursor.token;
  if (matchEnd(TOML_TABLE, cursor.text, start)) stopScan(cursor, 'wrong-format', start);
  if (!isFirst || (isAt(cursor, 'word') && !isAtLiteral(cursor))) stopScan(cursor, 'syntax', start);
  walkValue(cursor, 0);
  stopScan(cursor, 'not-an-object', start);
}

function walkValue(cursor: Cursor, depth: number): void {
  const { kind, start } = cursor.token;
  if (kind === '{' || kind === '[') {
    if (depth === LIMITS.depth) stopScan(cursor, 'too-deep', start);
    advance(cursor);
    walkItems(cursor, depth + 1, kind === '{' ? '}' : ']');
  } else if (kind !== 'string' && !isAtLiteral(cursor)) {
    stopAtUnexpectedToken(cursor);
  }
  advance(cursor);
}

function walkItems(cursor: Cursor, depth: number, closer: '}' | ']' | 'fragment'): void {
  const isDone = (): boolean => (closer === 'fragment' ? !isAtKey(cursor) : isAt(cursor, closer));
  const keys = new Set<string>();
  let hasRepeatedKey = false;
  let missingComma: number | undefined;

  while (!isDone()) {
    if (closer !== ']') {
      const key = walkKey(cursor);
      hasRepeatedKey ||= keys.has(key);
      keys.add(key);
    }
    walkValue(cursor, depth);
    if (isAt(cursor, ',')) walkCommas(cursor, isDone);
    else if (!isDone()) missingComma = recordMissingComma(cursor, closer !== ']');
  }
  // Do not repair a missing comma in an object with a duplicate key (likely a bad paste): a value would be lost.
  if (hasRepeatedKey && missingComma !== undefined) stopScan(cursor, 'missing-comma', missingComma);
}

function walkKey(cursor: Cursor): string {
  const { start, end } = cursor.token;
  const isBare = isAt(cursor, 'word') && isAtKey(cursor);
  if (isBare)
    recordFlaw(cursor, { cause: 'unquoted-key', at: start, fix: [insertion(start, '"'), insertion(end, '"')] });
  else if (!isAt(cursor, 'string')) stopAtUnexpectedToken(cursor);
  advance(cursor);
  if (!advanceIfAt(cursor, ':')) stopAtUnexpectedToken(cursor);
  return isBare ? cursor.text.slice(start, end) : cursor.text.slice(start + 1, end - 1);
}

function walkCommas(cursor: Cursor, isDone: () => boolean): void {
  const comma = cursor.token;
  advance(cursor);
  while (advanceIfAt(cursor, ',')) recordSpareComma(cursor, cursor.previous);
  if (!isDone()) return;
  if (cursor.syntax.trailingCommas) cursor.onTolerated(comma);
  else recordSpareComma(cursor, comma);
}

function recordSpareComma(cursor: Cursor, { start, end, flaws = [] }: Token): void {
  // This comma will be deleted, so cancel its other fixes, such as changing a full-width comma to ASCII.
  for (const flaw of flaws) cursor.flaws.splice(cursor.flaws.lastIndexOf(flaw), 1);
  const from = cursor.text.slice(start, end);
  recordFlaw(cursor, { cause: 'trailing-comma', at: start, from, to: '', fix: [{ start, end, text: '' }] });
}

function recordMissingComma(cursor: Cursor, inObject: boolean): number {
  const { previous, token } = cursor;
  const opensItem = inObject ? isAtKey(cursor) : ['string', '{', '['].includes(token.kind);
  // Two values with no space between are more likely one string with unescaped quotes than a missing comma.
  const isApart = previous.end < token.start || previous.kind === '}' || previous.kind === ']';
  if (!opensItem || !isApart) stopAtUnexpectedToken(cursor);
  recordFlaw(cursor, {
    cause: 'missing-comma',
    at: previous.end,
    from: '',
    to: ',',
    fix: [insertion(previous.end, ',')],
  });
  return previous.end;
}

function isAtLiteral({ text, token }: Cursor): boolean {
  return token.kind === 'word' && LITERAL.test(text.slice(token.start, token.end));
}
