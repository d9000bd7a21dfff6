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

/** How to parse, edit and repair one config file format: JSON, TOML or YAML. */
interface Format {
  readonly parse: (text: string, syntax: Syntax) => Parsed;
  /** Applies the changes and touches no other character. The caller parses the result to verify it. */
  readonly edit: (text: string, steps: readonly ValueChange[]) => string;
  /** Renames a key everywhere that the file spells it, and touches no other character. */
  readonly rename: (text: string, rename: Rename) => string;
  /** Corrects a damaged text. Returns undefined when the right correction is ambiguous. */
  readonly mend: (text: string, syntax: Syntax) => Mended | undefined;
  readonly empty: string;
  readonly extension: RegExp;
  /** The format's most tolerant parsing rules, used for a file when we do not know which agent app reads it. */
  readonly lenient: Syntax;
  /**
   * Replaces the parts of a large file that an edit at these paths does not touch with placeholders, to save memory.
   */
  readonly fold?: (bytes: Buffer, syntax: Syntax, paths: readonly KeyPath[]) => Folded | undefined;
  /**
   * Whether a table can exist only through its members' names, as `a` in `a.b = 1`, and so vanishes with its last
   * member.
   */
  readonly hasImpliedTables?: boolean;
  /** Whether duplicate keys are allowed, with the last one winning. Other formats reject such a file. */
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

/** Guesses a config file's format from its extension, and returns that format's most tolerant parsing rules. */
export function syntaxByName(file: string): Syntax {
  return Object.values(FORMATS).find(({ extension }) => extension.test(file))?.lenient ?? JSONC;
}
