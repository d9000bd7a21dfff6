import type { KeyPath } from '../model/json.ts';
import { JSONC, TOML, YAML, type Syntax } from '../model/syntax.ts';
import type { Mended, Parsed } from './flaw.ts';
import { editJson, renameInJson } from './json/edit.ts';
import { foldAround, type Folded } from './json/fold.ts';
import { mendJson } from './json/mend.ts';
import { parseJson } from './json/parse.ts';
import { editToml, renameInToml } from './toml/edit.ts';
import { mendToml } from './toml/mend.ts';
import { parseToml } from './toml/parse.ts';
import type { Rename, ValueChange } from './values.ts';
import { editYaml, renameInYaml } from './yaml/edit.ts';
import { mendYaml, parseYaml } from './yaml/parse.ts';

interface Format {
  readonly parse: (text: string, syntax: Syntax) => Parsed;
  /** Changes values in a config file's text, leaving the rest as it is. The caller parses the result to verify it. */
  readonly edit: (text: string, steps: readonly ValueChange[]) => string;
  readonly rename: (text: string, rename: Rename) => string;
  readonly mend: (text: string, syntax: Syntax) => Mended | undefined;
  readonly empty: string;
  readonly extension: RegExp;
  /** The format's most tolerant parsing rules, used for a file when we do not know which agent app reads it. */
  readonly lenient: Syntax;
  /** Shrinks a large config file before an edit, to save memory. Values outside `paths` become placeholders. */
  readonly fold?: (bytes: Buffer, syntax: Syntax, paths: readonly KeyPath[]) => Folded | undefined;
  /**
   * Whether the format lets a dotted key create a table, as `a.b = 1` creates `a` in TOML. Such a table disappears when
   * its last key is removed.
   */
  readonly hasImpliedTables?: boolean;
  /** Whether the format allows duplicate keys in an object, in which case the last value is used. */
  readonly allowsEqualKeys?: boolean;
}

export const FORMATS: Readonly<Record<Syntax['format'], Format>> = {
  json: {
    parse: parseJson,
    edit: editJson,
    rename: renameInJson,
    mend: mendJson,
    empty: '{}\n',
    extension: /\.jsonc?$/,
    lenient: JSONC,
    fold: foldAround,
    allowsEqualKeys: true,
  },
  toml: {
    parse: parseToml,
    edit: editToml,
    rename: renameInToml,
    mend: mendToml,
    empty: '',
    extension: /\.toml$/,
    lenient: TOML,
    hasImpliedTables: true,
  },
  yaml: {
    parse: parseYaml,
    edit: editYaml,
    rename: renameInYaml,
    mend: mendYaml,
    empty: '',
    extension: /\.ya?ml$/,
    lenient: YAML,
  },
};

export function syntaxByName(file: string): Syntax {
  return Object.values(FORMATS).find(({ extension }) => extension.test(file))?.lenient ?? JSONC;
}
