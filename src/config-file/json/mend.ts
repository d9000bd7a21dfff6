import type { Json } from '../../model/json.ts';
import { JSONC, type Syntax } from '../../model/syntax.ts';
import { appendItem } from '../comma-list.ts';
import { withFixes, type Mended } from '../flaw.ts';
import { applySplices, erasure, indentAt } from '../text.ts';
import { sameJson } from '../values.ts';
import { inspectJson } from './inspect.ts';
import { memberOf, outlineAt, skipTrivia, type Member } from './outline.ts';
import { parseJson } from './parse.ts';
import { layoutOf } from './render.ts';

/** The most properties to move when merging a malformed `{…}{…}` JSON file. Each move copies the whole text. */
const MAX_MOVES = 200;

/**
 * A property to move when merging two top-level JSON objects, `{…}{…}`, into the first. `into` names the nested object
 * that receives it, such as `mcpServers`, and is absent for the top level.
 */
interface MemberMove {
  readonly into?: string;
  readonly key: string;
  readonly source: string;
  readonly indent: string;
}

export function mendJson(text: string, syntax: Syntax): Mended | undefined {
  const flaws = inspectJson(text, syntax);
  if (flaws.some((flaw) => !flaw.fix)) return undefined;
  const merged = mergeObjects(withFixes(text, flaws));
  return merged === undefined ? undefined : { text: merged, flaws };
}

/**
 * Merges a file's consecutive top-level JSON objects into one. Nested objects with the same key, such as `mcpServers`,
 * are combined. Returns undefined if the objects give different values to the same name.
 */
function mergeObjects(text: string): string | undefined {
  const start = skipTrivia(text, 0);
  let result = text;
  let moveCount = 0;
  for (;;) {
    const first = outlineAt(result, start);
    const secondStart = skipTrivia(result, first.end);
    if (secondStart >= result.length) return result;

    const second = outlineAt(result, secondStart);
    const moves = second.items.flatMap((member) => movesFor(result, member, memberOf(first, member.key)));
    moveCount += 1 + moves.length;
    if (moveCount > MAX_MOVES) return undefined;
    result = applySplices(result, [erasure(result, second)]);
    for (const move of moves) {
      const moved = applyMove(result, start, move);
      if (moved === undefined) return undefined;
      result = moved;
    }
  }
}

function movesFor(text: string, member: Member, existing: Member | undefined): MemberMove[] {
  const isSharedSection = existing && text[existing.valueStart] === '{' && text[member.valueStart] === '{';
  return (isSharedSection ? outlineAt(text, member.valueStart).items : [member]).map(({ key, start, end }) => ({
    into: isSharedSection ? member.key : undefined,
    key,
    source: text.slice(start, end),
    indent: indentAt(text, start),
  }));
}

function applyMove(text: string, start: number, { into, key, source, indent }: MemberMove): string | undefined {
  const root = outlineAt(text, start);
  const section = memberOf(root, into);
  const target = section ? outlineAt(text, section.valueStart) : root;
  const existing = memberOf(target, key);
  if (existing) return sameJson(valueOf(text.slice(existing.start, existing.end)), valueOf(source)) ? text : undefined;
  return appendItem(text, target, layoutOf(text), (newIndent) =>
    source.replaceAll(`\n${indent}`, `\n${newIndent ?? indent}`),
  );
}

function valueOf(member: string): Json {
  const parsed = parseJson(`{${member}}`, JSONC);
  return 'value' in parsed ? parsed.value : member;
}
