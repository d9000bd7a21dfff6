import type { Damage } from '../model/damage.ts';
import type { JsonObject } from '../model/json.ts';
import type { Syntax } from '../model/syntax.ts';
import { decode, type Decoded } from './encoding.ts';
import { damageOf } from './flaw.ts';
import { FORMATS } from './formats.ts';
import { parsePlainJson } from './json/parse.ts';

type ConfigRead = { readonly ok: true; readonly value: JsonObject } | { readonly ok: false; readonly damage: Damage };

export function readConfig(bytes: Buffer, syntax: Syntax): ConfigRead {
  return readDecoded(decode(bytes), syntax);
}

export function readPlainJson(bytes: Buffer): JsonObject | undefined {
  const decoded = decode(bytes);
  return decoded.bom || decoded.damage ? undefined : parsePlainJson(decoded.text ?? '');
}

export function readDecoded(decoded: Decoded, syntax: Syntax): ConfigRead {
  const { bom, damage, lossyText } = decoded;
  if (!damage) return readText(decoded.text ?? '', bom, syntax);
  // If the app tolerates invalid UTF-8, parse with the bad bytes replaced. If that fails, report bad encoding, which
  // can cause false syntax errors: in CP932, the second byte of 表 is a backslash.
  const read = syntax.invalidUtf8 && lossyText !== undefined ? readText(lossyText, bom, syntax) : undefined;
  return read?.ok ? read : { ok: false, damage };
}

function readText(text: string, bom: boolean, syntax: Syntax): ConfigRead {
  const parsed = FORMATS[syntax.format].parse(text, syntax);
  if (bom && !syntax.bom && !('flaw' in parsed && parsed.flaw.cause === 'truncated')) {
    return { ok: false, damage: { cause: 'bom', line: 1, column: 1 } };
  }
  return 'flaw' in parsed ? { ok: false, damage: damageOf(text, parsed.flaw) } : { ok: true, value: parsed.value };
}
