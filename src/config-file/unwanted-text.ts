import { flawFixedByReplacing, type Flaw } from './flaw.ts';
import { erasure, matchEnd, startsLine } from './text.ts';

const FULL_WIDTH = '｛｝［］：，＝．';
const FULL_WIDTH_OFFSET = 0xfee0;
export const WIDE_SPACES = /[\u00A0\u2000-\u200A\u202F\u205F\u3000]+/y;
const ZERO_WIDTH = /[\u00AD\u200B-\u200F\u202A-\u202E\u2060\u2066-\u2069\uFEFF]+/y;
const FENCE = /(?:`{3,9}|~{3,9})[a-z5]{0,9}(?=[ \t]*(?:[\r\n]|$))/iy;

export interface UnwantedText {
  readonly end: number;
  /** The ASCII mark that the user meant to type, such as `:` for `：`. Absent if the text is not punctuation. */
  readonly meant?: string;
  readonly flaw: Flaw;
}

/**
 * Recognises stray text at offset `at` that a Japanese or Chinese input method, a word processor or a chat app can
 * leave in a config file: full-width punctuation, invisible characters or a Markdown code fence.
 */
export function unwantedTextAt(text: string, at: number): UnwantedText | undefined {
  const character = text.charAt(at);
  const meant = punctuationFor(character);
  if (meant) return { end: at + 1, meant, flaw: flawFixedByReplacing('typographic', at, character, meant) };

  const spacesEnd = matchEnd(WIDE_SPACES, text, at);
  const end = spacesEnd ?? matchEnd(ZERO_WIDTH, text, at);
  if (end)
    return {
      end,
      flaw: flawFixedByReplacing('invisible', at, text.slice(at, end), spacesEnd ? ' '.repeat(end - at) : ''),
    };

  const fenceEnd = matchEnd(FENCE, text, at);
  if (!fenceEnd || !startsLine(text, at)) return undefined;
  const fix = [erasure(text, { start: at, end: fenceEnd })];
  return { end: fenceEnd, flaw: { cause: 'fence', at, from: character.repeat(3), to: '', fix } };
}

function punctuationFor(character: string): string | undefined {
  // A Japanese IME types 、 for the comma key.
  if (character === '、') return ',';
  if (character === '' || !FULL_WIDTH.includes(character)) return undefined;
  return String.fromCharCode(character.charCodeAt(0) - FULL_WIDTH_OFFSET);
}
