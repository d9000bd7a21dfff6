import { flawFixedByReplacing, type Flaw } from './flaw.ts';
import { endOfLine, matchEnd } from './text.ts';
import { escapeWindowsPath } from './windows-path.ts';

const DOUBLE_QUOTES = '"“”„‟＂';
const SINGLE_QUOTES = "'‘’＇";

/** The rules for one-line quoted strings in JSON or TOML. The regexes must have the sticky (`y`) flag. */
export interface StringRules {
  readonly escape: RegExp;
  /** Matches the text that may validly follow a string's closing quote. */
  readonly follower: RegExp;
  /** Whether the format allows `'…'` strings without escapes, and unescaped tabs, as TOML does. */
  readonly literals: boolean;
}

export interface Quoted {
  readonly end: number;
  readonly flaws: readonly Flaw[];
}

export function isQuote(character: string): boolean {
  return character !== '' && (DOUBLE_QUOTES.includes(character) || SINGLE_QUOTES.includes(character));
}

export function quotedAt(text: string, start: number, rules: StringRules): Quoted {
  const opener = text.charAt(start);
  const isLegal = opener === '"' || (opener === "'" && rules.literals);
  const strict = isLegal ? readStrictly(text, start, rules) : undefined;
  if (strict?.flaws.length === 0 && matchEnd(rules.follower, text, strict.end) !== undefined) return strict;

  const family = DOUBLE_QUOTES.includes(opener) ? DOUBLE_QUOTES : SINGLE_QUOTES;
  const meant =
    (isLegal ? readLoosely(text, start, opener, rules) : undefined) ?? readLoosely(text, start, family, rules);
  return meant ?? strict ?? { end: start + 1, flaws: [{ cause: quoteCause(opener), at: start }] };
}

function readStrictly(text: string, start: number, rules: StringRules): Quoted {
  const quote = text[start];
  let flaw: Flaw | undefined;
  for (let at = start + 1; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === quote) return { end: at + 1, flaws: flaw ? [flaw] : [] };
    if (character === '\n' || character === '\r') return { end: at, flaws: [flaw ?? { cause: 'syntax', at }] };
    if (character === '\\' && quote === '"') {
      const end = matchEnd(rules.escape, text, at);
      if (end) at = end - 1;
      else flaw ??= { cause: 'backslash', at };
    } else if (character < ' ' && !(character === '\t' && rules.literals)) {
      flaw ??= { cause: 'syntax', at };
    }
  }
  return { end: text.length, flaws: [{ cause: 'truncated', at: text.length }] };
}

/** Reads a string up to the first quote in `closers`, ignoring backslash escapes so that `"C:\dir\"` can be read. */
function readLoosely(text: string, start: number, closers: string, rules: StringRules): Quoted | undefined {
  let close = start + 1;
  while (close < text.length && !closers.includes(text.charAt(close))) close++;
  if (close === text.length || matchEnd(rules.follower, text, close + 1) === undefined) return undefined;

  const written = text.slice(start + 1, close);
  if (endOfLine(written, 0) < written.length) return undefined;
  const quote = rules.literals && SINGLE_QUOTES.includes(text.charAt(start)) ? "'" : '"';
  const escaped = quote === '"' ? escapeWindowsPath(written) : undefined;
  const meant = quote + (escaped ?? written) + quote;
  const check = readStrictly(meant, 0, rules);
  if (check.flaws.length > 0 || check.end < meant.length) return undefined;

  const flaws = [start, close]
    .filter((at) => text[at] !== quote)
    .map((at) => flawFixedByReplacing(quoteCause(text.charAt(at)), at, text.charAt(at), quote));
  if (escaped !== undefined) {
    const fix = [{ start: start + 1, end: close, text: escaped }];
    flaws.push({ cause: 'backslash', at: start + 1 + written.search(/(?<!\\)\\(?!\\)/), from: '\\', to: '\\\\', fix });
  }
  return { end: close + 1, flaws };
}

function quoteCause(quote: string): 'single-quotes' | 'typographic' {
  return quote === "'" ? 'single-quotes' : 'typographic';
}
