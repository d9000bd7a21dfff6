import { isUtf8 } from 'node:buffer';
import { LIMITS, type Damage } from '../model/damage.ts';
import { damageOf } from './flaw.ts';
import { decodeStrictly, guessCodePage } from './code-page.ts';

const BOM = '\uFEFF';
const SAMPLE_BYTES = 1024;

export interface Decoded {
  /** Without the byte-order mark. Absent when the bytes have no single lossless reading. */
  readonly text?: string;
  /** Whether it is UTF-8 that starts with a byte-order mark. */
  readonly bom: boolean;
  /** Absent when it is UTF-8. */
  readonly damage?: Damage;
}

export function decode(bytes: Buffer): Decoded {
  if (isTooLarge(bytes)) return { bom: false, damage: { cause: 'too-large' } };
  const wide = wideEncoding(bytes);
  if (wide) return { text: decodeStrictly(bytes, wide), bom: false, damage: { cause: 'encoding', encoding: wide } };

  const bom = bytes.toString('utf8', 0, 3) === BOM;
  const body = bom ? bytes.subarray(3) : bytes;
  if (isUtf8(body)) return { text: body.toString(), bom };

  const lossy = body.toString();
  const at = lossy.indexOf('\uFFFD');
  if (at === lossy.length - 1 && (body.findLast((byte) => byte < 0x80 || byte >= 0xc0) ?? 0) >= 0xc2) {
    return { bom, damage: damageOf(lossy, { cause: 'truncated', at }) };
  }
  const { encoding, text } = bom ? {} : guessCodePage(body);
  return { text, bom, damage: { ...damageOf(lossy, { cause: 'encoding', at }), ...(encoding && { encoding }) } };
}

export function isTooLarge(bytes: Buffer): boolean {
  return bytes.length > LIMITS.mebibytes * 1024 * 1024;
}

export function encode(text: string, bom: boolean): Buffer {
  return Buffer.from(bom ? BOM + text : text);
}

/** Without a byte-order mark, UTF-16 shows in the zero that goes with every ASCII character. */
function wideEncoding(bytes: Buffer): string | undefined {
  const head = bytes.toString('hex', 0, 4);
  if (/^(fffe|(?!00)..00)0000/.test(head) && bytes[4] !== 0) return 'UTF-32LE';
  if (/^0000(feff|00(?!00))/.test(head)) return 'UTF-32BE';
  if (head.startsWith('fffe')) return 'UTF-16LE';
  if (head.startsWith('feff')) return 'UTF-16BE';

  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (!sample.includes(0)) return undefined;
  const zerosAt = (parity: number): number => sample.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (odd > 4 * even && bytes[1] === 0) return 'UTF-16LE';
  return even > 4 * odd && bytes[0] === 0 ? 'UTF-16BE' : undefined;
}
