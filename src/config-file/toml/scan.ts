import { LIMITS } from '../../model/damage.ts';
import { MAX_FLAWS, type Flaw } from '../flaw.ts';
import { isQuote, quotedAt, type Quoted, type StringRules } from '../quoted.ts';
import { unwantedTextAt } from '../unwanted-text.ts';
import { endOfLine, insertion, matchEnd } from '../text.ts';

const STRINGS: StringRules = {
  escape: /\\(?:["\\befnrt]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})/y,
  follower: /[\s\u200B-\u200F\u2060]*(?:[,.=\]}#，、．＝］｝\r\n]|$)/y,
  literals: true,
};

/** We limit the number of tokens in a TOML file. Tokens that are one of these characters are not counted. */
const UNCOUNTED = ' \r=,.]}';

interface Scan {
  readonly flaws: Flaw[];
  readonly headers: number[];
}

export function scanToml(text: string): Scan {
  const scan: Scan = { flaws: [], headers: [] };
  let depth = 0;
  let isLineStart = true;
  for (let at = 0, parts = 0; at < text.length;) {
    const { end, flaws = [], mark } = tokenAt(text, at);
    scan.flaws.push(...flaws);
    if (isLineStart && depth === 0) {
      if (mark === '[') scan.headers.push(at);
      if (mark === '{' || matchEnd(/"\w+" *: *\{/y, text, at)) return stopped(scan, 'wrong-format', at);
    }
    if ((mark === '[' || mark === '{') && ++depth > LIMITS.depth) return stopped(scan, 'too-deep', at);
    if (mark === ']' || mark === '}') depth--;
    if (flaws.some((flaw) => !flaw.fix)) return scan;
    if (scan.flaws.length > MAX_FLAWS) return stopped(scan, 'syntax', at);
    if (!UNCOUNTED.includes(mark) && ++parts > LIMITS.tomlParts) return stopped(scan, 'too-large', at);
    if (mark !== '#' && mark !== ' ' && end - at > LIMITS.tomlValueLength) return stopped(scan, 'too-large', at);
    if (mark !== ' ') isLineStart = mark === '\n';
    at = end;
  }
  return depth > 0 ? stopped(scan, 'truncated', text.trimEnd().length) : scan;
}

/**
 * Reads the next TOML token. The returned `mark` is a character that stands for the token's kind, such as `[` for an
 * opening bracket, a space for white space, or `"` for any string.
 */
function tokenAt(text: string, at: number): { end: number; mark: string; flaws?: readonly Flaw[] } {
  const character = text.charAt(at);
  if (character === '#') return { end: endOfLine(text, at), mark: '#' };
  if (isQuote(character)) return { ...(multilineStringAt(text, at) ?? quotedAt(text, at, STRINGS)), mark: '"' };
  // The TOML library accepts a lone carriage return as a line end, but the TOML standard and Codex reject it.
  if (character === '\r' && text[at + 1] !== '\n') {
    return { end: at + 1, mark: '\n', flaws: [{ cause: 'line-end', at, fix: [insertion(at + 1, '\n')] }] };
  }
  if (character === '\0') {
    return { end: at + 1, mark: ' ', flaws: [{ cause: matchEnd(/\0+$/y, text, at) ? 'truncated' : 'encoding', at }] };
  }
  // Match a float such as `1.5` as one token. Split at the dot, an overlong number could evade our length limit.
  const plainEnd = matchEnd(/[+-]?\d[\d_]*\.\d[\w+-]*|[\w+:-]+|[ \t]+|[\r\n[\]{}=,.]/y, text, at);
  if (plainEnd) return { end: plainEnd, mark: character === '\t' ? ' ' : character };
  const unwanted = unwantedTextAt(text, at);
  return unwanted
    ? { end: unwanted.end, mark: unwanted.meant ?? ' ', flaws: [unwanted.flaw] }
    : { end: at + 1, mark: character };
}

function multilineStringAt(text: string, start: number): Quoted | undefined {
  const quotes = text.slice(start, start + 3);
  if (quotes !== '"""' && quotes !== "'''") return undefined;
  for (let at = start + 3; at < text.length; at++) {
    // TOML allows one or two more quotes just before the closing three, as part of the string.
    if (text.startsWith(quotes, at)) return { end: matchEnd(/"{3,5}|'{3,5}/y, text, at) ?? at, flaws: [] };
    if (text[at] === '\\' && quotes === '"""') at++;
  }
  return { end: text.length, flaws: [{ cause: 'truncated', at: text.length }] };
}

function stopped(scan: Scan, cause: Flaw['cause'], at: number): Scan {
  return { ...scan, flaws: [...scan.flaws, { cause, at }] };
}
