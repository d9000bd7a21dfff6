import type * as Parser from 'toml-eslint-parser';
import type { AST } from 'toml-eslint-parser';
import type { KeyPath } from '../../model/json.ts';

export function treeOf(text: string): AST.TOMLProgram {
  return library().parseTOML(text, { tomlVersion: '1.1' });
}

export function isParseError(error: unknown): error is Parser.ParseError {
  return error instanceof library().ParseError;
}

export function keysOf({ key }: AST.TOMLKeyValue | AST.TOMLTable): KeyPath {
  return key.keys.map((part) => (part.type === 'TOMLBare' ? part.name : part.value));
}

/** Loads the TOML parser on first use. It uses `require`, because `import()` would make every caller asynchronous. */
function library(): typeof Parser {
  return require('toml-eslint-parser') as typeof Parser;
}
