import type * as Parser from 'toml-eslint-parser';
import type { AST } from 'toml-eslint-parser';
import type { KeyPath } from '../../model/json.ts';

/** Throws the parser's own error, which has an `index`, on text that is not TOML 1.1. */
export function treeOf(text: string): AST.TOMLProgram {
  return library().parseTOML(text, { tomlVersion: '1.1' });
}

/** Whether the parser rejected the text. Any other error is a bug, and says nothing about the user's file. */
export function isParseError(error: unknown): error is Parser.ParseError {
  return error instanceof library().ParseError;
}

export function keysOf({ key }: AST.TOMLKeyValue | AST.TOMLTable): KeyPath {
  return key.keys.map((part) => (part.type === 'TOMLBare' ? part.name : part.value));
}

/** Loads the TOML parser on first use. `import()` would make every caller asynchronous. */
function library(): typeof Parser {
  return require('toml-eslint-parser') as typeof Parser;
}
