import { stripVTControlCharacters } from 'node:util';

/** Search phrases at least this long are matched ignoring spaces, since a terminal may wrap a line in mid-word. */
const DISTINCT_LENGTH = 16;
/** The most characters that the wildcard `…` in a search phrase can match. */
const MAX_GAP_LENGTH = 300;

/**
 * A text prepared for searching, in three forms. For "Not Found!", `folded` is "not found!", `spaced` is " not found "
 * and `squeezed` is "notfound". All three are in lower case and normalised to NFKC.
 */
export interface Searchable {
  readonly folded: string;
  readonly spaced: string;
  readonly squeezed: string;
}

export function searchable(text: string): Searchable {
  const folded = stripVTControlCharacters(text).normalize('NFKC').toLowerCase();
  // An error quoted as JSON has literal `\n` and `\t` escapes, which count as spaces.
  const words = wordsOf(folded.replaceAll(/\\[nrt]/g, ' '));
  return { folded, spaced: ` ${words.join(' ')} `, squeezed: words.join('') };
}

/** Splits text into words. Chinese and Japanese use no spaces, so each of their characters counts as a word. */
export function wordsOf(folded: string): string[] {
  return folded.match(/[a-z\d]+|[\p{L}\p{N}]/gu) ?? [];
}

export function containsPhrase(text: Searchable, phrase: string | RegExp): boolean {
  if (typeof phrase !== 'string') return phrase.test(text.folded);
  const [first, second] = phrase.split('…').map(searchable);
  if (!first) return false;
  if (second)
    return new RegExp(`${first.spaced}(?:.{0,${MAX_GAP_LENGTH}} )?${second.spaced.slice(1)}`).test(text.spaced);
  return first.squeezed.length >= DISTINCT_LENGTH
    ? text.squeezed.includes(first.squeezed)
    : text.spaced.includes(first.spaced);
}
