import type { DamageCause } from '../../model/damage.ts';
import { FlawFound, type Flaw, type Parsed } from '../flaw.ts';
import { endOfLine } from '../text.ts';
import { scanToml } from './scan.ts';
import { isParseError, treeOf } from './tree.ts';
import { valueOf } from './value.ts';

/** Classifies the TOML parser's errors by their message text, since they have no error code. */
const CAUSES: readonly (readonly [RegExp, DamageCause])[] = [
  [/multiple times/, 'duplicate-key'],
  [/escape sequence/, 'backslash'],
  [/Expected comma/, 'missing-comma'],
];

export function parseToml(text: string): Parsed {
  const { flaws } = scanToml(text);
  const limit = flaws.find(({ cause }) => cause === 'too-deep' || cause === 'too-large');
  if (limit) return { flaw: limit };

  const [slip] = flaws.toSorted((a, b) => a.at - b.at);
  if (!slip) return parseWhole(text);
  // `scanToml` describes an error better than the TOML library, but the library may find one on an earlier line.
  const above = parseWhole(text.slice(0, slip.at));
  const isAbove = 'flaw' in above && above.flaw.cause !== 'truncated' && endOfLine(text, above.flaw.at) < slip.at;
  return isAbove ? above : { flaw: slip };
}

function parseWhole(text: string): Parsed {
  try {
    return { value: valueOf(treeOf(text)) };
  } catch (error) {
    return { flaw: flawOf(error, text) };
  }
}

function flawOf(error: unknown, text: string): Flaw {
  if (error instanceof FlawFound) return error.flaw;
  if (!isParseError(error)) throw error;
  const end = text.trimEnd().length;
  if (error.index >= end) return { cause: 'truncated', at: end };
  return { cause: CAUSES.find(([pattern]) => pattern.test(error.message))?.[1] ?? 'syntax', at: error.index };
}
