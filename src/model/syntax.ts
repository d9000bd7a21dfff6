export const FORMAT_NAMES = ['json', 'toml', 'yaml'] as const;

/** A config file's format, and what the program that reads it tolerates. */
export interface Syntax {
  readonly format: (typeof FORMAT_NAMES)[number];
  readonly bom: boolean;
  readonly comments: boolean;
  readonly trailingCommas: boolean;
  readonly empty: boolean;
  /** True if the app reads invalid UTF-8 bytes as U+FFFD, as Node.js does. Our edits leave such bytes unchanged. */
  readonly invalidUtf8?: boolean;
  /** True if the app accepts a full-width or no-break space as white space in JSON. */
  readonly wideSpaces?: boolean;
}

export const STRICT_JSON: Syntax = { format: 'json', bom: false, comments: false, trailingCommas: false, empty: false };
export const JSONC: Syntax = { format: 'json', bom: true, comments: true, trailingCommas: true, empty: true };
export const TOML: Syntax = { format: 'toml', bom: true, comments: true, trailingCommas: true, empty: true };
export const YAML: Syntax = { format: 'yaml', bom: true, comments: true, trailingCommas: true, empty: true };
