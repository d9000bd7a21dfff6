import type { DamageCause } from '../../model/damage.ts';
import { FlawFound, type Parsed } from '../flaw.ts';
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

  const [firstFlaw] = flaws.toSorted((a, b) => a.at - b.at);
  if (!firstFlaw) return parseWhole(text);
  // Our TOML scanner gives clearer errors than the TOML library, but misses some. So we also run the library on the
  // text before the scanner's first error. If the library finds an error on an earlier line, we report that one.
  const above = parseWhole(text.slice(0, firstFlaw.at));
  const isAbove = 'flaw' in above && above.flaw.cause !== 'truncated' && endOfLine(text, above.flaw.at) < firstFlaw.at;
  return isAbove ? above : { flaw: firstFlaw };
}

function parseWhole(text: string): Parsed {
  try {
    return { value: valueOf(treeOf(text)) };
  } catch (error) {
    if (error instanceof FlawFound) return { flaw: error.flaw };
    if (!isParseError(error)) throw error;
    const end = text.trimEnd().length;
    if (error.index >= end) return { flaw: { cause: 'truncated', at: end } };
    const cause = CAUSES.find(([pattern]) => pattern.test(error.message))?.[1] ?? 'syntax';
    return { flaw: { cause, at: error.index } };
  }
}
