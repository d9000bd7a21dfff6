import type { AST } from 'toml-eslint-parser';
import { isObject, type Json, type JsonObject, type KeyPath } from '../../model/json.ts';
import { appendItem, removeItem } from '../comma-list.ts';
import {
  applySplices,
  beforeLineBreak,
  endOfLine,
  erasure,
  indentAt,
  insertion,
  linesBelow,
  matchEnd,
} from '../text.ts';
import type { Span, Splice } from '../text.ts';
import { nested, startsWith, type Rename, type ValueChange } from '../values.ts';
import { isOnOwnLine, listOf, outlineOf, spanOf, type Outline } from './outline.ts';
import { renderKey, renderPair, renderTable, renderValue, type TomlLayout } from './render.ts';

/** Objects down to this depth, such as `mcp_servers.name`, are written as `[table]`s, and deeper ones inline. */
const HEADER_DEPTH = 2;

export function editToml(text: string, steps: readonly ValueChange[]): string {
  return steps.reduce(
    (result, { path, value }) => (value === undefined ? removeKey(result, path) : putValue(result, path, value)),
    text,
  );
}

export function renameInToml(text: string, { path, key }: Rename): string {
  const { headers, pairs } = outlineOf(text);
  const spellings = [...headers.map((header) => ({ ...header, base: 0 })), ...pairs]
    .filter((each) => startsWith(each.path, path))
    .flatMap(({ node, base }) => node.key.keys[path.length - 1 - base] ?? []);
  return applySplices(
    text,
    spellings.map((node) => ({ ...spanOf(node), text: renderKey([key]) })),
  );
}

export function tableErasure(text: string, table: Span): Splice {
  const lines = erasure(text, { start: table.start, end: endOfLine(text, table.end) });
  const above = beforeLineBreak(text, lines.start);
  const hasBlankAbove =
    lines.end === text.length && !text.endsWith('\n') ? above < lines.start : text[above - 1] === '\n';
  const blankBelowEnd = matchEnd(/\r?\n|$/y, text, lines.end);
  if (blankBelowEnd === undefined) return lines;
  if (lines.start === 0) return { ...lines, end: blankBelowEnd };
  return hasBlankAbove ? { ...lines, start: above } : lines;
}

function putValue(text: string, path: KeyPath, value: Json): string {
  const outline = outlineOf(text);
  const { headers, pairs, layout } = outline;
  const nearest = pairs.findLast((pair) => startsWith(path, pair.path));
  const existing = nearest?.node.value;
  const depth = nearest?.path.length ?? 0;

  if (existing && depth === path.length)
    return applySplices(text, [{ ...spanOf(existing), text: replacement(existing, value, layout) }]);
  if (existing && existing.type !== 'TOMLInlineTable')
    return putValue(removeKey(text, path.slice(0, depth)), path, value);
  if ([...headers, ...pairs].some((each) => startsWith(each.path, path)))
    return putValue(removeKey(text, path), path, value);
  if (!existing) return addOutsideBraces(text, outline, path, value);

  // If an inline table has a dotted key such as `a.b`, TOML requires a new key under `a` to be dotted too (`a.c`).
  const known = path.findIndex((_, index) => !pairs.some((pair) => startsWith(pair.path, path.slice(0, index + 1))));
  const pair = renderPair(path.slice(depth, known + 1), nested(path.slice(known + 1), value), layout);
  return appendItem(text, listOf(text, existing), { newline: layout.newline, gap: ' ', padding: ' ' }, () => pair);
}

function replacement(old: AST.TOMLContentNode, value: Json, layout: TomlLayout): string {
  const wasLiteral = old.type === 'TOMLValue' && old.kind === 'string' && old.style === 'literal';
  return wasLiteral && typeof value === 'string' && !/['\p{Cc}]/u.test(value)
    ? `'${value}'`
    : renderValue(value, layout);
}

function addOutsideBraces(text: string, { headers, pairs, layout }: Outline, path: KeyPath, value: Json): string {
  const parent = path.slice(0, -1);
  const sibling = pairs.findLast(
    (pair) => isOnOwnLine(pair) && pair.base <= parent.length && startsWith(pair.path, parent),
  );
  const header = headers.find((each) => each.path.length === parent.length && startsWith(each.path, parent));
  const neighbour = (sibling ?? header)?.node;

  if (isObject(value) && (path.length <= HEADER_DEPTH || !neighbour)) return appendTable(text, path, value, layout);
  const pair = renderPair(path.slice(sibling?.base ?? parent.length), value, layout);
  if (neighbour) {
    const line = indentAt(text, neighbour.range[0]) + pair;
    return applySplices(text, [linesBelow(text, neighbour.range[1], line, layout.newline)]);
  }
  if (parent.length === 0) return applySplices(text, [insertion(0, pair + layout.newline)]);
  return appendTable(text, parent, { [path.at(-1) ?? '']: value }, layout);
}

function appendTable(text: string, path: KeyPath, table: JsonObject, layout: TomlLayout): string {
  const { newline } = layout;
  const lines = renderTable(path, table, layout);
  if (text === '') return lines + newline;
  return text.endsWith('\n') ? text + newline + lines + newline : text + newline + newline + lines;
}

function removeKey(text: string, path: KeyPath): string {
  const { headers, pairs } = outlineOf(text);
  const tables = headers.filter((header) => startsWith(header.path, path));
  const outermost = pairs.filter((pair) => startsWith(pair.path, path) && pair.base < path.length);

  const inline = outermost.at(-1)?.node;
  if (inline?.parent.type === 'TOMLInlineTable') {
    const list = listOf(text, inline.parent);
    const item = list.items[inline.parent.body.indexOf(inline)];
    return item ? removeKey(removeItem(text, list, item), path) : text;
  }
  return [...tables, ...outermost]
    .map(({ node }) => node)
    .toSorted((a, b) => b.range[0] - a.range[0])
    .reduce(
      (rest, node) => applySplices(rest, [(node.type === 'TOMLTable' ? tableErasure : erasure)(rest, spanOf(node))]),
      text,
    );
}
