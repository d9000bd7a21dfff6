/** Why a file could not be read at all. `held` means that another program has locked the file on Windows. */
export const ACCESS_CAUSES = ['permission', 'too-large', 'not-a-file', 'io', 'held'] as const;

export const DAMAGE_CAUSES = [
  ...ACCESS_CAUSES,
  'too-deep',
  'bom',
  'encoding',
  'line-end',
  'empty',
  'comment',
  'trailing-comma',
  'backslash',
  'typographic',
  'invisible',
  'single-quotes',
  'unquoted-key',
  'missing-comma',
  'fence',
  'fragment',
  'concatenated',
  'truncated',
  'duplicate-key',
  'not-an-object',
  'wrong-format',
  'syntax',
  'indentation',
  'several-documents',
  'yaml-limit',
] as const;

/**
 * Size limits for config files. The TOML parser takes about 1 KB of memory per line, key or value, and overflows the
 * stack on a very long string. The YAML parser is slow, and aliases can expand a short text without bound.
 */
export const LIMITS = {
  mebibytes: 64,
  depth: 200,
  tomlParts: 200_000,
  tomlValueLength: 100_000,
  yamlLength: 200_000,
  yamlExpandedLength: 1_000_000,
} as const;

export const MAX_CONFIG_BYTES = LIMITS.mebibytes * 1024 * 1024;

/** The YAML features that share one value between places, so that editing one place would change the other. */
export const SHARING_CAUSES = ['anchor', 'alias', 'merge-key'] as const;

export type AccessCause = (typeof ACCESS_CAUSES)[number];
export type SharingCause = (typeof SHARING_CAUSES)[number];
export type DamageCause = (typeof DAMAGE_CAUSES)[number];

/** Why a config file cannot be read or parsed. Never holds text from the file, which may contain secrets. */
export interface Damage {
  readonly cause: DamageCause;
  /** The position of the error in the file. `line` and `column` count from 1. */
  readonly line?: number;
  readonly column?: number;
  /** The encoding of a file that is not UTF-8: the one its BOM names (`UTF-16LE`), or Windows' code page (`CP932`). */
  readonly encoding?: string;
}

/** One syntax repair in a config file. `from` and `to` hold only punctuation, never a value, which may be secret. */
export interface Mend extends Damage {
  readonly from?: string;
  readonly to?: string;
}

/** Whether a config file was refused only for exceeding our size or nesting limits. Its own app may still read it. */
export function isPastLimit({ cause }: Damage): boolean {
  return cause === 'too-large' || cause === 'too-deep' || cause === 'yaml-limit';
}
