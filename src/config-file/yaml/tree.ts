import type * as Library from 'yaml';
import { LIMITS, type DamageCause } from '../../model/damage.ts';
import { FlawFound, type Flaw } from '../flaw.ts';
import { matchEnd, startOfLine } from '../text.ts';
import { unwantedTextAt } from '../unwanted-text.ts';

export type Node = Library.ParsedNode;
export type Mapping = Library.YAMLMap.Parsed;
export type Pair = Mapping['items'][number];

const CAUSES: Readonly<Partial<Record<Library.ErrorCode, DamageCause>>> = {
  BAD_DQ_ESCAPE: 'backslash',
  BAD_INDENT: 'indentation',
  TAB_AS_INDENT: 'indentation',
};

/** Loads the `yaml` package on first use, with `require` because `import()` would make every caller asynchronous. */
export function library(): typeof Library {
  return require('yaml') as typeof Library;
}

export function treeOf(text: string): Node | null {
  if (text.length > LIMITS.yamlLength) throw new FlawFound('yaml-limit', LIMITS.yamlLength);
  // `uniqueKeys` is off because the library's check is quadratic. `measureMapping` finds duplicate keys instead.
  const options = { schema: 'core', stringKeys: true, uniqueKeys: false, resolveKnownTags: false } as const;
  const [document, second] = new (library().Composer)(options).compose(tokensOf(text), true, text.length);
  const [error] = document?.errors ?? [];
  if (error) {
    const pasted = pastedFlawAt(text, error.pos[0]);
    if (pasted) throw new FlawFound(pasted.cause, pasted.at);
    const isCutOff = error.pos[0] >= text.trimEnd().length;
    throw new FlawFound(isCutOff ? 'truncated' : (CAUSES[error.code] ?? 'syntax'), error.pos[0]);
  }
  if (second) throw new FlawFound('several-documents', second.range[0]);
  const root = document?.contents ?? null;
  // If the file ends in a `|` or `>` string with no final newline, the `yaml` library adds one to the value. Remove it,
  // to get the same value as the agent app Goose, which uses libyaml.
  const last = /\S/.test(text.slice(startOfLine(text, text.length))) && blockScalarEndingAt(text, root, text.length);
  if (last) last.value = String(last.value).replace(/\n$/, '');
  return root;
}

/**
 * Finds the multi-line YAML string (`|` or `>`) that ends at `offset`. Strings marked `|-` or `>-` are skipped, since
 * their final newline is not part of their value.
 */
export function blockScalarEndingAt(text: string, root: Node | null, offset: number): Library.Scalar | undefined {
  let found: Library.Scalar | undefined;
  library().visit(root, {
    Scalar(_, node) {
      const isBlock = node.type === 'BLOCK_LITERAL' || node.type === 'BLOCK_FOLDED';
      if (isBlock && node.range?.[1] === offset && !matchEnd(/[|>]\d?-/y, text, node.range[0])) found = node;
    },
  });
  return found;
}

export function keyOf({ key }: Pair): string {
  return library().isScalar(key) ? String(key.value) : '';
}

export function isMerge({ key }: Pair): boolean {
  return library().isScalar(key) && key.type === 'PLAIN' && key.value === '<<';
}

/**
 * Looks for pasted text that explains the YAML parse error at offset `at`: a code fence, wide space or full-width
 * colon. If a key starts at `at`, looks just after the key.
 */
function pastedFlawAt(text: string, at: number): Flaw | undefined {
  return unwantedTextAt(text, matchEnd(/[\w-]+:?/y, text, at) ?? at)?.flaw;
}

/** Tokenises YAML and enforces our nesting limit. The `yaml` library has no limit, and would overflow the stack. */
function* tokensOf(text: string): Generator<Library.CST.Token> {
  const { Lexer, Parser } = library();
  const parser = new Parser();
  // The YAML standard treats a lone CR as a line end, but the library does not. Replacing it with LF keeps offsets.
  for (const lexeme of new Lexer().lex(text.replace(/\r(?!\n)/g, '\n'))) {
    yield* parser.next(lexeme);
    // The parser's stack also holds the document and the current scalar, so allow 2 more than the nesting limit.
    if (parser.stack.length > LIMITS.depth + 2) throw new FlawFound('too-deep', parser.offset);
  }
  yield* parser.end();
}
