export const FORMAT_NAMES = ['json', 'toml', 'yaml'] as const;

/** A config file's format, and what the program that reads it tolerates. */
export interface Syntax {
  readonly format: (typeof FORMAT_NAMES)[number];
  readonly bom: boolean;
  readonly comments: boolean;
  readonly trailingCommas: boolean;
  /** An empty file counts as having no settings. */
  readonly empty: boolean;
  /** A byte that is not UTF-8 is read as U+FFFD, as Node.js does. An edit leaves such bytes as they are. */
  readonly invalidUtf8?: boolean;
  /** A full-width or no-break space between JSON's values counts as a space. */
  readonly wideSpaces?: boolean;
}

/** The strict syntax that `JSON.parse` accepts: no BOM, comments or trailing commas. */
export const STRICT_JSON: Syntax = { format: 'json', bom: false, comments: false, trailingCommas: false, empty: false };
export const JSONC: Syntax = { format: 'json', bom: true, comments: true, trailingCommas: true, empty: true };
export const TOML: Syntax = { format: 'toml', bom: true, comments: true, trailingCommas: true, empty: true };
export const YAML: Syntax = { format: 'yaml', bom: true, comments: true, trailingCommas: true, empty: true };
