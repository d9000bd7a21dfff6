import type { Damage, DamageCause, Mend } from '../model/damage.ts';
import type { JsonObject } from '../model/json.ts';
import { applySplices, type Splice } from './text.ts';

/** A config file with more syntax errors than this is too broken to be repaired automatically. */
export const MAX_FLAWS = 10_000;

export interface Flaw {
  readonly cause: DamageCause;
  readonly at: number;
  readonly fix?: readonly Splice[];
  readonly from?: string;
  readonly to?: string;
}

export type Parsed = { readonly value: JsonObject } | { readonly flaw: Flaw };

export interface Mended {
  readonly text: string;
  readonly flaws: readonly Flaw[];
}

export class FlawFound extends Error {
  readonly flaw: Flaw;

  constructor(cause: DamageCause, at: number) {
    super(cause);
    this.flaw = { cause, at };
  }
}

export function flawFixedByReplacing(cause: DamageCause, at: number, from: string, to: string): Flaw {
  return { cause, at, from, to, fix: [{ start: at, end: at + from.length, text: to }] };
}

export function withFixes(text: string, flaws: readonly Flaw[]): string {
  const fixes = flaws.flatMap((flaw) => flaw.fix ?? []);
  return applySplices(text, fixes);
}

export function damageOf(text: string, { cause, at }: Flaw): Damage {
  return cause === 'empty' ? { cause } : { cause, ...locator(text)(at) };
}

export function mendsOf(text: string, flaws: readonly Flaw[]): Mend[] {
  const locate = locator(text);
  return flaws
    .toSorted((a, b) => a.at - b.at)
    .map(({ cause, at, from, to }) =>
      cause === 'empty' ? { cause } : { cause, ...locate(at), ...(to === undefined ? {} : { from, to }) },
    );
}

/** Makes a function that converts an offset to a line and column. Offsets must be asked for in ascending order. */
function locator(text: string): (offset: number) => { line: number; column: number } {
  let line = 1;
  let lineStart = 0;
  let index = 0;
  return (offset) => {
    for (; index < offset; index++) {
      if (text[index] === '\n' || (text[index] === '\r' && text[index + 1] !== '\n')) {
        line++;
        lineStart = index + 1;
      }
    }
    return { line, column: offset - lineStart + 1 };
  };
}
