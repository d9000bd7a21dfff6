import type { Env } from '../../../../platform/host.ts';

// Codex parses `.env` with the Rust library dotenvy. Its quoting rules differ from those of Node's `parseEnv`.

/** Matches a `.env` comment, or a line whose quotes may span lines. An unclosed quote runs to the end of the file. */
const STATEMENT = /[ \t]*#.*\n?|(?:'[^']*'?|"(?:[^"\\]|\\[^])*"?|\\[^]?|[ \t]#.*|[^'"\\\n])*\n?/g;
const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?([a-z_][\w.]*)[ \t]*=[ \t]*([^]*)$/i;
/** A valid `.env` value: one shell word, followed by nothing but a comment. */
const VALUE = /^((?:'[^']*'|"(?:[^"\\]|\\[\\'"$ n])*"|\\[\\'"$ n]|[^\s'"\\])*)(?:[ \t]+#.*)?\s*$/;
const REFERENCE = /\\(.)|\$\{([^}]*)\}|\$([a-z\d]*)/gi;

/**
 * Adds the variables in Codex's `.env` to `env`, overriding those already set. Like Codex, we skip invalid lines, and a
 * first line that starts with a byte-order mark.
 */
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
