import type { Mend } from '../model/damage.ts';
import type { Syntax } from '../model/syntax.ts';
import { decode, encode } from './encoding.ts';
import { mendsOf } from './flaw.ts';
import { FORMATS } from './formats.ts';
import { readConfig } from './read.ts';

/**
 * Repairs a damaged config file if every error has exactly one correction. Returns undefined otherwise, and for an
 * undamaged file. Reported lines and columns refer to the original file. `codePage` is Windows' ANSI code page, used
 * for a file that is not Unicode.
 */
export function mendConfig(
  bytes: Buffer,
  syntax: Syntax,
  codePage?: string,
): { bytes: Buffer; mends: Mend[] } | undefined {
  const decoded = decode(bytes, codePage);
  if (decoded.lossyText !== undefined) return undefined;
  const { text, bom, damage } = decoded;
  if (damage && syntax.invalidUtf8 && readConfig(bytes, syntax).ok) return undefined;
  if (text === undefined) return undefined;
  const mended = FORMATS[syntax.format].mend(text, syntax);
  if (!mended) return undefined;

  const mends: Mend[] = mendsOf(text, mended.flaws);
  if (damage) mends.unshift({ cause: damage.cause, encoding: damage.encoding });
  if (bom && !syntax.bom) mends.unshift({ cause: 'bom', line: 1, column: 1 });
  const result = encode(mended.text, bom && syntax.bom);
  return mends.length > 0 && readConfig(result, syntax).ok ? { bytes: result, mends } : undefined;
}
