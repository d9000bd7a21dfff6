import type { DamageCause } from '../../model/damage.ts';
import type { Flaw, Parsed } from '../flaw.ts';
import { endOfLine } from '../text.ts';
import { scanToml } from './scan.ts';
import { treeOf } from './tree.ts';
import { TooDeep, valueOf } from './value.ts';

/** The parser's errors carry no code, only a message. */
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
  try {
    const value = valueOf(treeOf(text));
    return slip ? { flaw: slip } : { value };
  } catch (error) {
    const flaw = flawOf(error, text);
    // On the line where the parser gave up, the scan knows better why.
    return { flaw: slip && slip.at <= endOfLine(text, flaw.at) ? slip : flaw };
  }
}

function flawOf(error: unknown, text: string): Flaw {
  if (error instanceof TooDeep) return { cause: 'too-deep', at: error.index };
  if (!(error instanceof Error && 'index' in error && typeof error.index === 'number'))
    return { cause: 'syntax', at: 0 };
  const at = Math.max(0, Math.min(error.index, text.trimEnd().length));
  const cause = CAUSES.find(([pattern]) => pattern.test(error.message))?.[1];
  return { cause: cause ?? (error.index >= text.length && !text.endsWith('\n') ? 'truncated' : 'syntax'), at };
}
