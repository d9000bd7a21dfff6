import type { JsonObject } from '../../model/json.ts';
import { withFixes, type Flaw, type Mended } from '../flaw.ts';
import { applySplices, endOfLine, type Span } from '../text.ts';
import { sameJson } from '../values.ts';
import { tableErasure } from './edit.ts';
import { parseToml } from './parse.ts';
import { scanToml } from './scan.ts';
import { keysOf, treeOf } from './tree.ts';

interface Section extends Span {
  readonly name: string;
  readonly isArrayItem: boolean;
  readonly value: JsonObject;
  readonly hasComment: boolean;
}

export function mendToml(text: string): Mended | undefined {
  const { flaws, headers } = scanToml(text);
  if (flaws.some((flaw) => !flaw.fix)) return undefined;
  const clean = withFixes(text, flaws);
  const parsed = parseToml(clean);
  if ('value' in parsed) return { text: clean, flaws };
  if (parsed.flaw.cause !== 'duplicate-key') return undefined;

  const sections = scanToml(clean).headers.map((start, index, all) => sectionAt(clean, start, all[index + 1]));
  const repeats = repeatedSections(sections);
  const removed = repeats.flatMap((section): Flaw[] => {
    const at = headers[sections.indexOf(section)] ?? 0;
    return [{ cause: 'duplicate-key', at }, ...(section.hasComment ? [{ cause: 'comment' as const, at }] : [])];
  });
  return {
    text: repeats.reduceRight((rest, section) => applySplices(rest, [tableErasure(rest, section)]), clean),
    flaws: [...flaws, ...removed],
  };
}

/** Parses one TOML table by itself, because the parser rejects a whole file in which a table appears twice. */
function sectionAt(text: string, start: number, next: number | undefined): Section | undefined {
  const source = text.slice(start, next);
  const parsed = parseToml(source);
  if ('flaw' in parsed) return undefined;
  const { body, comments } = treeOf(source);
  const [table] = body[0].body;
  if (table?.type !== 'TOMLTable') return undefined;
  const end = endOfLine(source, table.range[1]);
  return {
    start,
    end: start + end,
    name: JSON.stringify(keysOf(table)),
    isArrayItem: table.kind === 'array',
    value: parsed.value,
    hasComment: comments.some((comment) => comment.range[0] < end),
  };
}

function repeatedSections(sections: readonly (Section | undefined)[]): Section[] {
  const seen = new Map<string, JsonObject>();
  const arrays = new Set<string>();
  return sections.filter((section): section is Section => {
    if (!section) return false;
    const { name, value } = section;
    // Sub-table names repeat legally in each item of an array of tables (`[[a]]`), so those are not duplicates.
    const [root = ''] = Object.keys(value);
    if (section.isArrayItem) arrays.add(root);
    if (arrays.has(root)) return false;
    if (seen.has(name)) return sameJson(seen.get(name), value);
    seen.set(name, value);
    return false;
  });
}
