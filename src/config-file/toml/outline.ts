import type { AST } from 'toml-eslint-parser';
import type { CommaList } from '../comma-list.ts';
import { indentAt, matchEnd, newlineOf, type Span } from '../text.ts';
import type { TomlLayout } from './render.ts';
import { keysOf, treeOf } from './tree.ts';

type Path = readonly (string | number)[];

interface Header {
  readonly path: Path;
  readonly node: AST.TOMLTable;
}

export interface Pair {
  readonly path: Path;
  /** How many leading keys of `path` come from the enclosing TOML table. For `c = 1` under `[a.b]` it is 2. */
  readonly base: number;
  readonly node: AST.TOMLKeyValue;
}

/** A TOML file's table headers and key-value pairs, in order, with full key paths. Pairs in arrays are left out. */
export interface Outline {
  readonly headers: readonly Header[];
  readonly pairs: readonly Pair[];
  readonly layout: TomlLayout;
}

export function outlineOf(text: string): Outline {
  const { body } = treeOf(text).body[0];
  const headers = body.filter((node) => node.type === 'TOMLTable').map((node) => ({ path: node.resolvedKey, node }));
  const pairs = body.flatMap((node) =>
    node.type === 'TOMLTable' ? pairsIn(node.body, node.resolvedKey) : pairsIn([node], []),
  );

  const lastPair = pairs.findLast(isOnOwnLine)?.node;
  const isTight = lastPair !== undefined && lastPair.key.range[1] + 1 === lastPair.value.range[0];
  const indent = lastPair?.parent.type === 'TOMLTable' ? indentAt(text, lastPair.range[0]) : '';
  return { headers, pairs, layout: { newline: newlineOf(text), equals: isTight ? '=' : ' = ', indent } };
}

export function isOnOwnLine({ node }: Pair): boolean {
  return node.parent.type !== 'TOMLInlineTable';
}

export function listOf(text: string, table: AST.TOMLInlineTable): CommaList {
  return {
    ...spanOf(table),
    items: table.body.map((pair) => ({ ...spanOf(pair), comma: commaAfter(text, pair.range[1]) })),
  };
}

export function spanOf({ range: [start, end] }: AST.TOMLNode): Span {
  return { start, end };
}

function pairsIn(nodes: readonly AST.TOMLKeyValue[], table: Path): Pair[] {
  return nodes.flatMap((node) => {
    const path = [...table, ...keysOf(node)];
    const inside = node.value.type === 'TOMLInlineTable' ? pairsIn(node.value.body, path) : [];
    return [{ path, base: table.length, node }, ...inside];
  });
}

function commaAfter(text: string, offset: number): number | undefined {
  let at = offset;
  while (text[at] !== ',' && text[at] !== '}') at = matchEnd(/#[^\n]*/y, text, at) ?? at + 1;
  return text[at] === ',' ? at : undefined;
}
