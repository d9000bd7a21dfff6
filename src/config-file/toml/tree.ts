import type * as Parser from 'toml-eslint-parser';
import type { AST } from 'toml-eslint-parser';
import type { KeyPath } from '../../model/json.ts';

/** Throws the parser's own error, which has an `index`, on text that is not TOML 1.1. */
export function treeOf(text: string): AST.TOMLProgram {
  // `require` is the one synchronous way to load it only once a TOML file is met.
  const { parseTOML } = require('toml-eslint-parser') as typeof Parser;
  return parseTOML(text, { tomlVersion: '1.1' });
}

export function keysOf({ key }: AST.TOMLKeyValue | AST.TOMLTable): KeyPath {
  return key.keys.map((part) => (part.type === 'TOMLBare' ? part.name : part.value));
}
