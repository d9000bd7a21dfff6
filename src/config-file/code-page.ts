import { isUtf8 } from 'node:buffer';

interface CodePage {
  readonly name: string;
  readonly label: string;
  /** These match bytes, read as Latin-1. This one matches each character beyond ASCII. */
  readonly character: RegExp;
  /** Punctuation, kana and the first level of kanji or hanzi, which make up nearly all real text. */
  readonly common: RegExp;
}

/** What "ANSI" means on Japanese and on Chinese Windows. */
const CODE_PAGES: readonly CodePage[] = [
  {
    name: 'CP932',
    label: 'shift_jis',
    character: /[\x81-\x9f\xe0-\xfc].|[\x80-\xff]/gs,
    common: /^[\x81-\x83\x88-\x98]./s,
  },
  { name: 'GBK', label: 'gbk', character: /[\x80-\xff].?/gs, common: /^[\xa1\xa3\xb0-\xd7][\xa1-\xfe]/ },
];
const SAMPLE_CHARACTERS = 4096;

/** Gives the text only when one code page alone reads it as likely Japanese or Chinese. Otherwise names the candidates. */
export function guessCodePage(bytes: Buffer): { readonly encoding?: string; readonly text?: string } {
  const raw = bytes.toString('latin1');
  if (!looksDoubleByte(raw) || holdsUtf8(raw)) return {};
  const readings = CODE_PAGES.flatMap((page) => {
    const text = decodeStrictly(bytes, page.label);
    return text === undefined ? [] : [{ page, text }];
  });
  const [likely, rival] = readings.filter(({ page, text }) => isLikely(page, raw, text));
  if (likely && !rival) return { encoding: likely.page.name, text: likely.text };
  return { encoding: readings.map(({ page }) => page.name).join('/') || undefined };
}

/** Nothing when a byte would be lost, or when this build of Node.js lacks the encoding. */
export function decodeStrictly(bytes: Buffer, label: string): string | undefined {
  try {
    return new TextDecoder(label, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** A Western accent or apostrophe and the letter after it also make a valid pair, but such pairs stand alone. */
function looksDoubleByte(raw: string): boolean {
  return /[\x80-\xff]{2}|[\x81-\x9f][\x40-\x7e][\x81-\x9f]/.test(raw);
}

/** A file that two programs wrote in two encodings has no right reading as a whole. */
function holdsUtf8(raw: string): boolean {
  return firstMatches(raw, /(?<![\x80-\xff])[\xe3-\xe9][\x80-\xff]{2,}/g).some((run) =>
    isUtf8(Buffer.from(run, 'latin1')),
  );
}

function isLikely(page: CodePage, raw: string, text: string): boolean {
  // Decoders turn unassigned codes into private-use or control characters rather than fail.
  if (/[\p{Co}\x7f-\x9f]/u.test(text)) return false;
  const characters = firstMatches(raw, page.character);
  return characters.filter((character) => page.common.test(character)).length > characters.length / 2;
}

function firstMatches(raw: string, pattern: RegExp): string[] {
  const found: string[] = [];
  for (const [match] of raw.matchAll(pattern)) if (found.push(match) === SAMPLE_CHARACTERS) break;
  return found;
}
