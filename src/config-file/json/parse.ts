import { isObject, type JsonObject, jsonOf } from '../../model/json.ts';
import type { Syntax } from '../../model/syntax.ts';
import type { Parsed } from '../flaw.ts';
import { inspectJson } from './inspect.ts';
import { endOfBrackets, skipTrivia } from './outline.ts';

export function parseJson(text: string, syntax: Syntax): Parsed {
  const value = parsePlainJson(text);
  if (value) return { value };

  let blanked: Buffer | undefined;
  const flaws = inspectJson(text, syntax, ({ start, end }) => {
    blanked ??= Buffer.from(text, 'utf16le');
    blanked.fill(' ', start * 2, end * 2, 'utf16le');
  });
  // Truncation and a wrong encoding are reported before other errors, since either makes the file unrepairable.
  const flaw =
    flaws.find(({ cause }) => cause === 'truncated' || cause === 'encoding') ??
    flaws.toSorted((a, b) => a.at - b.at)[0];
  if (flaw) return { flaw };
  return { value: JSON.parse((blanked?.toString('utf16le') ?? text).trim() || '{}') as JsonObject };
}

export function parsePlainJson(text: string): JsonObject | undefined {
  const start = skipTrivia(text, 0);
  // Check the depth first: JSON.parse has no nesting limit, and a long run of brackets would exhaust memory.
  if (text[start] !== '{' || endOfBrackets(text, start) === undefined) return undefined;
  const value = jsonOf(text);
  return isObject(value) ? value : undefined;
}
