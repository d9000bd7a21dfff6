import type { Env } from '../../../../platform/host.ts';

// Codex reads `.env` with Rust's dotenvy, whose rules are a shell's more than Node.js's.

/** One `.env` statement: a comment, or text up to a line end outside quotes. An unclosed quote takes the rest. */
const STATEMENT = /[ \t]*#.*\n?|(?:'[^']*'?|"(?:[^"\\]|\\[^])*"?|\\[^]?|[ \t]#.*|[^'"\\\n])*\n?/g;
const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?([a-z_][\w.]*)[ \t]*=[ \t]*([^]*)$/i;
/** A valid `.env` value: one shell word, followed by nothing but a comment. */
const VALUE = /^((?:'[^']*'|"(?:[^"\\]|\\[\\'"$ n])*"|\\[\\'"$ n]|[^\s'"\\])*)(?:[ \t]+#.*)?\s*$/;
const REFERENCE = /\\(.)|\$\{([^}]*)\}|\$([a-z\d]*)/gi;

/** Applies Codex's `.env`, which overrides `env`. Like Codex, skips invalid lines, and a first line with a BOM. */
export function withDotenv(env: Env, text: string): Env {
  const result = new Map(Object.entries(env));
  for (const [statement] of text.matchAll(STATEMENT)) {
    const [, name, rest = ''] = ASSIGNMENT.exec(statement) ?? [];
    const [, word] = VALUE.exec(rest.startsWith('#') ? ` ${rest}` : rest) ?? [];
    if (name === undefined || word === undefined || /^CODEX_/i.test(name)) continue;
    result.set(name, unquoted(word, result));
  }
  return Object.fromEntries(result);
}

function unquoted(word: string, known: ReadonlyMap<string, string | undefined>): string {
  const expand = (part: string): string =>
    part.replace(REFERENCE, (_, escaped?: string, braced?: string, bare?: string) =>
      escaped === undefined ? (known.get(braced ?? bare ?? '') ?? '') : escaped.replace('n', '\n'),
    );
  return word.replace(
    /'([^']*)'|"((?:[^"\\]|\\.)*)"|(?:[^'"\\]|\\.)+/g,
    (whole, literal?: string, quoted?: string) => literal ?? expand(quoted ?? whole),
  );
}
