import type { Json, JsonObject } from '../../model/json.ts';
import { readText } from '../../platform/files.ts';
import { rawVariable, type Host } from '../../platform/host.ts';
import { inHome, pathsOf } from '../../platform/paths.ts';
import type { TokenSource } from '../entry.ts';

/** A client's syntax for references to variables and files, such as `${NAME}`, in its config strings. */
export interface VariableSyntax {
  /**
   * A global regex with named groups: `name` or `bare` (a variable, with an optional `fallback`), `file`, `home`, or
   * `computed` (a reference that we cannot resolve).
   */
  readonly pattern: RegExp;
  /** Known values for references that the `computed` group of `pattern` matches, such as a plugin's folder. */
  readonly values?: Readonly<Record<string, string>>;
  /** Whether a reference to an unset variable stays as written or becomes empty. */
  readonly unset: 'literal' | 'empty';
  /** `${NAME:-fallback}` gives the fallback when the variable is empty, as well as when it is unset. */
  readonly fallsBackWhenEmpty?: boolean;
  /** The client expands references only in an entry's headers and environment, not in its URL or command. */
  readonly onlyInTables?: boolean;
}

/** `${NAME}` and `${NAME:-fallback}`. */
export const BRACED: VariableSyntax = { pattern: /\$\{(?<name>\w+)(?::-(?<fallback>[^}]*))?\}/g, unset: 'literal' };

/** `$NAME`, `${NAME}` and `${NAME:-fallback}`. */
export const BRACED_OR_BARE: VariableSyntax = {
  pattern: /\$(?:(?<bare>\w+)|\{(?<name>\w+)(?::-(?<fallback>[^}]*))?\})/g,
  unset: 'literal',
};

/** VS Code's syntax for variables in its config, such as `${env:NAME}`. Cursor uses it too. */
export const EDITOR_VARIABLES: VariableSyntax = {
  pattern:
    /\$\{(?:env:(?<name>[^}]+)|(?<home>userHome)|(?<computed>(?:input|config|command):[^}]+|workspace\w+|pathSeparator|\/))\}/g,
  unset: 'empty',
};

/** What is needed to expand the variable and file references in a config entry. */
export interface Surroundings {
  /** Access to this computer, with `host.env` set to the environment variables that the client sees. */
  readonly host: Host;
  /** The path of the config file that holds the entry. Relative file references are resolved from its folder. */
  readonly file: string;
}

export interface Expanded {
  readonly text: string;
  /** The first variable or file that the config string referred to and that had a value. */
  readonly from?: TokenSource;
  /** The first variable or file that the config string referred to and that had no value. */
  readonly unset?: TokenSource;
  readonly computed: boolean;
}

export function expand(template: string, syntax: VariableSyntax | undefined, around: Surroundings): Expanded {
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

/** Finds the key in a server's entry whose value has a `{file:…}` reference to a missing file. */
export function keyWithMissingFile(
  raw: JsonObject,
  syntax: VariableSyntax | undefined,
  around: Surroundings,
): string | undefined {
  if (!syntax) return undefined;
  const isMissing = (value: Json): boolean => {
    if (typeof value !== 'string') return Object.values(value ?? {}).some(isMissing);
    const files = [...value.matchAll(syntax.pattern)].map(({ groups }) => groups?.file);
    // We skip a file path that contains a variable, as in `{file:{env:HOME}/key}`: the client expands that first.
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

export function readTokenFile(reference: string, { host, file }: Surroundings): Lookup {
  const paths = pathsOf(host);
  const tokenFile = reference.startsWith('~/')
    ? inHome(host, reference.slice(2))
    : paths.resolve(paths.dirname(file), reference);
  return { source: { tokenFile }, value: readText(host.files, tokenFile)?.trim() };
}
