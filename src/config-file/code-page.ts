import { isUtf8 } from 'node:buffer';
import type Iconv from 'iconv-lite';

/** Decodes a file from a Windows code page such as `CP932`. Returns undefined if the conversion would lose any byte. */
export function decodeCodePage(bytes: Buffer, codePage: string): string | undefined {
  const iconv = require('iconv-lite') as typeof Iconv;
  if (!iconv.encodingExists(codePage) || containsUtf8Text(bytes)) return undefined;
  const text = iconv.decode(bytes, codePage);
  return !text.includes('\uFFFD') && iconv.encode(text, codePage).equals(bytes) ? text : undefined;
}

/**
 * Whether a file in a Windows code page also contains UTF-8 text. Single UTF-8 characters occur by chance, so we
 * require a whole run of non-ASCII bytes to be valid UTF-8, or two three-byte characters in a row.
 */
function containsUtf8Text(bytes: Buffer): boolean {
  for (const [run] of bytes.toString('latin1').matchAll(/[\x80-\xff]+/g)) {
    if (isUtf8(Buffer.from(run, 'latin1')) || /(?:[\xe0-\xef][\x80-\xbf]{2}){2}/.test(run)) return true;
  }
  return false;
}
