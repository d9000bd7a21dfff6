import type { Flaw } from '../flaw.ts';
import { isQuote, quotedAt, type StringRules } from '../quoted.ts';
import { unwantedTextAt } from '../unwanted-text.ts';
import { matchEnd, type Span } from '../text.ts';
import { endOfComment } from './outline.ts';

const PUNCTUATION = ['{', '}', '[', ']', ':', ','] as const;
const STRINGS: StringRules = {
  escape: /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y,
  follower: /[\s\u200B-\u200F\u2060]*(?:[,:\]}，、：］｝\r\n]|\/[/*]|$)|\s+["“'‘]/y,
  literals: false,
};

export interface Token extends Span {
  /**
   * The token's type. `word` is unquoted text, such as `12` or `true`. `stray` is an invisible character or a Markdown
   * code fence.
   */
  readonly kind: (typeof PUNCTUATION)[number] | 'string' | 'word' | 'comment' | 'stray' | 'unknown' | 'end';
  readonly flaws?: readonly Flaw[];
}

/** Reads the next JSON token. Mistyped punctuation, such as a full-width colon, is read as ASCII and flagged. */
export function tokenAt(text: string, offset: number): Token {
  const start = matchEnd(/[ \t\r\n]*/y, text, offset) ?? offset;
  if (start === text.length) return { kind: 'end', start, end: start };

  const character = text.charAt(start);
  if (isPunctuation(character)) return { kind: character, start, end: start + 1 };
  if (isQuote(character)) return { kind: 'string', start, ...quotedAt(text, start, STRINGS) };
  const wordEnd = matchEnd(/[\w$.+-]+/y, text, start);
  if (wordEnd) return { kind: 'word', start, end: wordEnd };
  const commentEnd = endOfComment(text, start);
  if (commentEnd) return { kind: 'comment', start, end: commentEnd };

  const unwanted = unwantedTextAt(text, start);
  const kind = unwanted?.meant ?? 'stray';
  if (unwanted && (kind === 'stray' || isPunctuation(kind)))
    return { kind, start, end: unwanted.end, flaws: [unwanted.flaw] };
  return { kind: 'unknown', start, end: start + 1, flaws: [{ cause: unknownCause(text, start), at: start }] };
}

function isPunctuation(character: string): character is (typeof PUNCTUATION)[number] {
  return (PUNCTUATION as readonly string[]).includes(character);
}

function unknownCause(text: string, at: number): Flaw['cause'] {
  // An unclosed comment or trailing NULs mean a cut-off file. Windows can leave such NULs after a power cut.
  if (matchEnd(/\/\*|\/$|\0+$/y, text, at)) return 'truncated';
  // A NUL inside the file suggests UTF-16. PowerShell's `>>` appends UTF-16 even to a UTF-8 file.
  if (text[at] === '\0') return 'encoding';
  if (text.startsWith('{\\rtf', at - 1)) return 'wrong-format';
  return /[\uFF01-\uFF5E「」『』【】]/.test(text.charAt(at)) ? 'typographic' : 'syntax';
}
