import { createHash } from 'node:crypto';
import * as v from 'valibot';
import type { EditTarget, FileTarget } from '../../model/edit.ts';
import { isObject, jsonOf, type Json } from '../../model/json.ts';
import { FORMAT_NAMES } from '../../model/syntax.ts';
import { renamedTo, type Step } from '../step.ts';

const port = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(65_535));

export const RECORD_VERSION = 1;
/** The version of a record that copied or discarded a whole file. A release that knows only version 1 leaves it alone. */
export const WHOLE_FILE_VERSION = 2;

const value = v.optional(v.custom<Json>(() => true));
/** The SHA-256 of a file's bytes; null when there is no file. */
const digest = v.nullable(v.string());

const knownSyntax = v.looseObject({
  format: v.picklist(FORMAT_NAMES),
  bom: v.boolean(),
  comments: v.boolean(),
  trailingCommas: v.boolean(),
  empty: v.boolean(),
});

/** Another version may know more clients, scopes and formats. Their names are only shown, so any name will do. */
const recordedTarget = v.looseObject({
  file: v.string(),
  owner: v.string(),
  scope: v.optional(v.string()),
  lock: v.optional(v.string()),
  marksLock: v.optional(v.boolean()),
  syntax: v.optional(v.looseObject({ format: v.string() })),
});

// The objects are loose so that another version's fields are still there after `undo` has saved the record.
const writeSchema = v.looseObject({
  target: v.custom<FileTarget>((target) => v.is(recordedTarget, target)),
  /** Where the target's links led. */
  realFile: v.string(),
  /** The name of the copy beside the record. */
  backup: v.optional(v.pipe(v.string(), v.regex(/^\d+-\d+-[^/\\]+$/))),
  before: digest,
  /** Absent when a client's own command wrote the file and may have added more than we asked for. */
  after: v.optional(digest),
  createdFolders: v.array(v.string()),
  /** The file was damaged. Once it has been rewritten, `undo` takes back the entries alone and the mend stays. */
  mended: v.boolean(),
  /** There when the whole file was copied or discarded. `executable` is what it was before. */
  whole: v.optional(v.looseObject({ executable: v.boolean() })),
  /** `parents` counts those of the entry's parents that were there before. `renamedTo` is the key that it now has. */
  entries: v.array(
    v.looseObject({
      path: v.array(v.string()),
      before: value,
      after: value,
      parents: v.optional(v.number()),
      renamedTo: v.optional(v.string()),
    }),
  ),
  /** Nothing is left for `undo` to do here. The write stays on record for the sake of its backup. */
  closed: v.boolean(),
});

const recordSchema = v.looseObject({
  version: v.picklist([RECORD_VERSION, WHOLE_FILE_VERSION]),
  /** `setup`, `fix`, `port`, or a command of another version. */
  command: v.string(),
  /** The guided path ran `command`, which the author never typed. */
  guided: v.optional(v.boolean()),
  time: v.pipe(v.string(), v.isoTimestamp()),
  /** Studio's profile, and its port before and after. */
  portMove: v.optional(v.object({ profileDir: v.string(), from: port, to: port })),
  writes: v.array(writeSchema),
});

/** What one run changed. Every later release must read this format: add optional fields, or raise the version. */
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

/** A recorded file of any other format can only be put back whole. */
export function hasKnownSyntax(target: FileTarget): target is EditTarget {
  return 'syntax' in target && v.is(knownSyntax, target.syntax);
}

export function digestOf(bytes: Buffer | undefined): string | null {
  return bytes ? createHash('sha256').update(bytes).digest('hex') : null;
}

export function openWrites(record: JournalRecord): Write[] {
  return record.writes.filter(({ closed }) => !closed);
}

export function entriesOf(steps: readonly Step[]): EntryChange[] {
  return steps.flatMap(({ edit, before, after, parents }) =>
    'path' in edit ? [{ path: [...edit.path], before, after, parents, renamedTo: renamedTo(edit) }] : [],
  );
}
