import type { AST } from 'toml-eslint-parser';
import { FlawFound } from '../flaw.ts';
import { LIMITS } from '../../model/damage.ts';
import type { Json, JsonObject } from '../../model/json.ts';
import { keysOf } from './tree.ts';

type Table = Record<string | number, Json>;

/**
 * Converts a TOML syntax tree to JSON, with dates, `inf` and `nan` as strings. The TOML library's own converter is not
 * used, because it would let a `__proto__` key pollute prototypes.
 */
export function valueOf(program: AST.TOMLProgram): JsonObject {
  const root: Table = {};
  for (const node of program.body[0].body) {
    if (node.type === 'TOMLKeyValue') assign(root, node, 1);
    else {
      const depth = checkedDepth(1, node.resolvedKey.length, node);
      const table = tableAt(root, node.resolvedKey);
      for (const pair of node.body) assign(table, pair, depth);
    }
  }
  return root;
}

function assign(table: Table, pair: AST.TOMLKeyValue, depth: number): void {
  const parents = [...keysOf(pair)];
  const key = parents.pop() ?? '';
  const value = contentOf(pair.value, checkedDepth(depth, parents.length, pair));
  define(tableAt(table, parents), key, value);
}

function contentOf(node: AST.TOMLContentNode, depth: number): Json {
  if (node.type === 'TOMLValue') {
    if ('datetime' in node) return node.datetime;
    return node.kind === 'float' && !Number.isFinite(node.value) ? node.number : node.value;
  }
  const inner = checkedDepth(depth, 1, node);
  if (node.type === 'TOMLArray') return node.elements.map((element) => contentOf(element, inner));
  const table: Table = {};
  for (const pair of node.body) assign(table, pair, inner);
  return table;
}

function tableAt(root: Table, path: readonly (string | number)[]): Table {
  return path.reduce((table, key, index) => {
    if (!Object.hasOwn(table, key)) define(table, key, typeof path[index + 1] === 'number' ? [] : {});
    return table[key] as Table;
  }, root);
}

function define(table: Table, key: string | number, value: Json): void {
  Object.defineProperty(table, key, { value, enumerable: true, writable: true, configurable: true });
}

/**
 * Returns `depth + levels`, or throws if the TOML is nested too deeply. Counting brackets alone would not be enough,
 * because dotted keys (`a.b.c`) nest without brackets.
 */
function checkedDepth(depth: number, levels: number, node: AST.TOMLNode): number {
  if (depth + levels > LIMITS.depth) throw new FlawFound('too-deep', node.range[0]);
  return depth + levels;
}
