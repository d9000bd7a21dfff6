import { createHash } from 'node:crypto';
import * as v from 'valibot';
import type { EditTarget, FileTarget } from '../../model/edit.ts';
import { isObject, jsonOf, type Json } from '../../model/json.ts';
import { FORMAT_NAMES } from '../../model/syntax.ts';
import { renamedTo, type Step } from '../step.ts';

const port = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(65_535));

export const RECORD_VERSION = 1;
/** The format version of an undo record that replaces or deletes a whole file. Older releases skip such records. */
export const WHOLE_FILE_VERSION = 2;

const value = v.optional(v.custom<Json>(() => true));
/** The SHA-256 hash of a file's bytes, or null if the file does not exist. */
const digest = v.nullable(v.string());

const knownSyntax = v.looseObject({
  format: v.picklist(FORMAT_NAMES),
  bom: v.boolean(),
  comments: v.boolean(),
  trailingCommas: v.boolean(),
  empty: v.boolean(),
});

/** A file in an undo record. `owner`, `scope` and `format` take any string, since newer releases may add values. */
const recordedTarget = v.looseObject({
  file: v.string(),
  owner: v.string(),
  scope: v.optional(v.string()),
  lock: v.optional(v.string()),
  marksLock: v.optional(v.boolean()),
  syntax: v.optional(v.looseObject({ format: v.string() })),
});

// The undo record's schemas keep unknown fields, so that saving a record does not drop what a newer release added.
const writeSchema = v.looseObject({
  target: v.custom<FileTarget>((target) => v.is(recordedTarget, target)),
  realFile: v.string(),
  /** The name of the backup made before this write, such as `000007-1-config.toml`. It lies beside the undo record. */
  backup: v.optional(v.pipe(v.string(), v.regex(/^\d+-\d+-[^/\\]+$/))),
  before: digest,
  /** The file's hash after the write. Absent if it is unknown, as when `claude mcp remove` did the writing. */
  after: v.optional(digest),
  createdFolders: v.array(v.string()),
  /** True if the write repaired the file's syntax. If the user edits the file afterwards, `undo` keeps that repair. */
  mended: v.boolean(),
  /** Set when the whole file was replaced or deleted. `executable` says whether the old file was executable. */
  whole: v.optional(v.looseObject({ executable: v.boolean() })),
  /**
   * The config keys that the write changed. `parents` is how many enclosing keys, such as `mcpServers`, already
   * existed. `renamedTo` is the key's new name, if the write renamed it.
   */
  entries: v.array(
    v.looseObject({
      path: v.array(v.string()),
      before: value,
      after: value,
      parents: v.optional(v.number()),
      renamedTo: v.optional(v.string()),
    }),
  ),
  /** True if `undo` must not revert this write (again). The write stays in the record so that its backup is kept. */
  closed: v.boolean(),
});

const recordSchema = v.looseObject({
  version: v.picklist([RECORD_VERSION, WHOLE_FILE_VERSION]),
  /** The command that made the changes. Any string is valid, since other releases may have other commands. */
  command: v.string(),
  guided: v.optional(v.boolean()),
  time: v.pipe(v.string(), v.isoTimestamp()),
  portMove: v.optional(v.object({ profileDir: v.string(), from: port, to: port })),
  writes: v.array(writeSchema),
});

/**
 * The undo record, which lists what one run of this program changed. Every later release must be able to read it, so
 * change the format only by adding optional fields or by raising `version`.
 */
export type JournalRecord = v.InferOutput<typeof recordSchema>;
export type PortMove = NonNullable<JournalRecord['portMove']>;
export type Write = v.InferOutput<typeof writeSchema>;
export type EntryChange = Write['entries'][number];

export function parseRecord(bytes: Buffer): JournalRecord | 'newer' | 'damaged' {
  const data = jsonOf(bytes.toString());
  const parsed = v.safeParse(recordSchema, data);
  if (parsed.success) return parsed.output;
  return isObject(data) && typeof data.version === 'number' && data.version > RECORD_VERSION ? 'newer' : 'damaged';
}

/** Whether this release can parse a file named in an undo record. If not, `undo` cannot edit single keys in it. */
export function hasKnownSyntax(target: FileTarget): target is EditTarget {
  return 'syntax' in target && v.is(knownSyntax, target.syntax);
}

export function digestOf(bytes: Buffer | undefined): string | null {
  return bytes ? createHash('sha256').update(bytes).digest('hex') : null;
}

export function openWrites(writes: readonly Write[]): Write[] {
  return writes.filter(({ closed }) => !closed);
}

export function entriesOf(steps: readonly Step[]): EntryChange[] {
  return steps.flatMap(({ edit, before, after, parents }) =>
    'path' in edit ? [{ path: [...edit.path], before, after, parents, renamedTo: renamedTo(edit) }] : [],
  );
}
