import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { MAX_CONFIG_BYTES, type Damage } from '../model/damage.ts';
import { decodeCodePage } from './code-page.ts';
import { damageOf } from './flaw.ts';

const BOM = '\uFEFF';
/**
 * A byte that is not valid UTF-8 is decoded as the character `ESCAPE_BASE + byte`, so that it can be written back
 * unchanged. That character is a lone surrogate, which valid UTF-8 never yields.
 */
const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\uDC80-\uDCFF])/u;

export interface Decoded {
  /** The file's text, with no BOM and with invalid bytes as lone surrogates. Absent if it cannot be decoded. */
  readonly text?: string;
  /** The file's text with each invalid UTF-8 byte replaced by U+FFFD. Set only if the file has such bytes. */
  readonly lossyText?: string;
  readonly bom: boolean;
  readonly damage?: Damage;
}

export function decode(bytes: Buffer, codePage?: string): Decoded {
  if (bytes.length > MAX_CONFIG_BYTES) return { bom: false, damage: { cause: 'too-large' } };
  const marked = getBOMEncoding(bytes);
  const text = legacyHookDecode(bytes);
  if (marked === 'utf-16le' || marked === 'utf-16be') return fromUtf16(text, marked);

  const bom = marked === 'utf-8';
  if (isUtf8(bytes)) return { text, bom };
  const at = text.indexOf('\uFFFD');
  if (at === text.length - 1 && endsInMultiByteCharacter(bytes))
    return { bom, damage: damageOf(text, { cause: 'truncated', at }) };
  const damage = damageOf(text, { cause: 'encoding', at });
  const converted = codePage === undefined || bom ? undefined : decodeCodePage(bytes, codePage);
  if (converted !== undefined) return { text: converted, bom, damage: { ...damage, encoding: codePage } };
  return {
    bom,
    damage,
    lossyText: text,
    // `text` is a getter because escaping a large file's invalid bytes is slow, and only an edit needs the result.
    get text() {
      return escapeInvalidBytes(bom ? bytes.subarray(Buffer.byteLength(BOM)) : bytes);
    },
  };
}

export function needsCodePage({ cause, encoding }: Damage): boolean {
  return cause === 'encoding' && encoding === undefined;
}

export function encode(text: string, bom: boolean): Buffer {
  const whole = bom ? BOM + text : text;
  if (!ESCAPED_BYTE.test(whole)) return Buffer.from(whole);
  const pieces = whole.split(ESCAPED_BYTE);
  return Buffer.concat(
    pieces.map((piece, index) => (index % 2 === 1 ? Buffer.of(piece.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(piece))),
  );
}

function endsInMultiByteCharacter(bytes: Buffer): boolean {
  const leadByte = bytes.findLast((byte) => byte < 0x80 || byte >= 0xc0) ?? 0;
  return leadByte >= 0xc2;
}

function escapeInvalidBytes(bytes: Buffer): string {
  return bytes.toString('latin1').replace(/[\x80-\xff]+/g, (letters) => {
    const run = Buffer.from(letters, 'latin1');
    return isUtf8(run) ? run.toString() : Array.from(run, (byte) => String.fromCharCode(ESCAPE_BASE + byte)).join('');
  });
}

function fromUtf16(text: string, label: string): Decoded {
  // UTF-32LE's byte-order mark is UTF-16LE's followed by two zero bytes, which decode as a NUL.
  if (text.startsWith('\0')) return { bom: false, damage: { cause: 'encoding', encoding: 'UTF-32LE' } };
  const damage: Damage = { cause: 'encoding', encoding: label.toUpperCase() };
  return { text: text.includes('\uFFFD') ? undefined : text, bom: false, damage };
}
