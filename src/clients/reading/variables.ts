import type { Json, JsonObject } from '../../model/json.ts';
import { readText } from '../../platform/files.ts';
import { rawVariable, type Host } from '../../platform/host.ts';
import { inHome, pathsOf } from '../../platform/paths.ts';
import type { TokenSource } from '../entry.ts';

export interface VariableSyntax {
  /**
   * A global regex that matches placeholders such as `${NAME}`. Its named groups are `name` or `bare` (an environment
   * variable), `fallback` (its default), `file`, `home`, and `computed` (a value that only the client knows).
   */
  readonly pattern: RegExp;
  /** Values for the placeholders that the client itself defines, such as `CLAUDE_PLUGIN_ROOT`. */
  readonly values?: Readonly<Record<string, string>>;
  readonly unset: 'literal' | 'empty';
  /** True if `${NAME:-fallback}` uses the fallback when the variable is empty, and not only when it is unset. */
  readonly fallsBackWhenEmpty?: boolean;
  /** True if the client expands variables only in a server's headers and `env`, and not in its URL or command. */
  readonly onlyInTables?: boolean;
}

export const BRACED: VariableSyntax = { pattern: /\$\{(?<name>\w+)(?::-(?<fallback>[^}]*))?\}/g, unset: 'literal' };

export const BRACED_OR_BARE: VariableSyntax = {
  pattern: /\$(?:(?<bare>\w+)|\{(?<name>\w+)(?::-(?<fallback>[^}]*))?\})/g,
  unset: 'literal',
};

export const EDITOR_VARIABLES: VariableSyntax = {
  pattern:
    /\$\{(?:env:(?<name>[^}]+)|(?<home>userHome)|(?<computed>(?:input|config|command):[^}]+|workspace\w+|pathSeparator|\/))\}/g,
  unset: 'empty',
};

export interface ExpansionContext {
  readonly host: Host;
  readonly file: string;
}

export interface Expanded {
  readonly text: string;
  /** Where the first value substituted into `text` came from: an environment variable or a file. */
  readonly from?: TokenSource;
  /** The first environment variable or file that the config string names, but that is unset, missing or empty. */
  readonly unset?: TokenSource;
  readonly computed: boolean;
}

export function expand(template: string, syntax: VariableSyntax | undefined, around: ExpansionContext): Expanded {
  let from: TokenSource | undefined;
  let unset: TokenSource | undefined;
  let computed = false;
  if (!syntax) return { text: template, computed };

  const text = template.replace(syntax.pattern, (whole: string, ...rest: unknown[]) => {
    const groups = rest.at(-1) as Partial<Record<string, string>>;
    if (groups.home) return around.host.home;
    if (groups.computed) {
      const { values = {} } = syntax;
      if (Object.hasOwn(values, groups.computed)) return values[groups.computed] ?? whole;
      computed = true;
      return whole;
    }
    const { source, value } = groups.file
      ? readTokenFile(groups.file, around)
      : readVariable(groups.name ?? groups.bare ?? '', around.host);
    if (value) from ??= source;
    else if (groups.fallback === undefined) unset ??= source;
    if (value === '' && syntax.fallsBackWhenEmpty) return groups.fallback ?? '';
    return value ?? groups.fallback ?? (syntax.unset === 'literal' ? whole : '');
  });
  return { text, from, unset, computed };
}

export function keyWithMissingFile(
  raw: JsonObject,
  syntax: VariableSyntax | undefined,
  around: ExpansionContext,
): string | undefined {
  if (!syntax) return undefined;
  const isMissing = (value: Json): boolean => {
    if (typeof value !== 'string') return Object.values(value ?? {}).some(isMissing);
    const files = [...value.matchAll(syntax.pattern)].map(({ groups }) => groups?.file);
    // Skip a path that contains a variable, as in `{file:{env:HOME}/key}`: the client expands it to a different path.
    return files.some((file) => file && !file.includes('{') && readTokenFile(file, around).value === undefined);
  };
  return Object.entries(raw).find(([, value]) => isMissing(value))?.[0];
}

interface Lookup {
  readonly source: TokenSource;
  readonly value?: string;
}

export function readVariable(name: string, host: Host): Lookup {
  return { source: { variable: name }, value: rawVariable(host, name) };
}

export function readTokenFile(reference: string, { host, file }: ExpansionContext): Lookup {
  const paths = pathsOf(host);
  const tokenFile = reference.startsWith('~/')
    ? inHome(host, reference.slice(2))
    : paths.resolve(paths.dirname(file), reference);
  return { source: { tokenFile }, value: readText(host.files, tokenFile)?.trim() };
}
