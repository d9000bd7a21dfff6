import { createHash } from 'node:crypto';
import * as v from 'valibot';
import { CLIENT_IDS, SCOPES } from '../model/client-id.ts';
import { isObject, type Json, jsonOf } from '../model/json.ts';
import type { Step } from './step.ts';

export const RECORD_VERSION = 1;

const value = v.optional(v.custom<Json>(() => true));
/** The SHA-256 of a file's bytes; null when there is no file. */
const digest = v.nullable(v.string());

const writeSchema = v.object({
  target: v.object({
    file: v.string(),
    owner: v.picklist(['studio', ...CLIENT_IDS]),
    scope: v.optional(v.picklist(SCOPES)),
    lock: v.optional(v.string()),
    syntax: v.object({
      format: v.picklist(['json', 'toml']),
      bom: v.boolean(),
      comments: v.boolean(),
      trailingCommas: v.boolean(),
      empty: v.boolean(),
    }),
  }),
  realFile: v.string(),
  /** The name of the copy beside the record. */
  backup: v.optional(v.pipe(v.string(), v.regex(/^\d+-\d+-[^/\\]+$/))),
  before: digest,
  /** Absent when a client's own command wrote the file and may have added more than we asked for. */
  after: v.optional(digest),
  createdFolders: v.array(v.string()),
  mended: v.boolean(),
  /** `parents` counts those of the entry's parents that were there before. */
  entries: v.array(
    v.object({ path: v.array(v.string()), before: value, after: value, parents: v.optional(v.number()) }),
  ),
  /** Nothing is left for `undo` to do here. The write stays on record for the sake of its backup. */
  closed: v.boolean(),
});

const recordSchema = v.object({
  version: v.literal(RECORD_VERSION),
  command: v.picklist(['setup', 'fix', 'port']),
  time: v.pipe(v.string(), v.isoTimestamp()),
  portMove: v.optional(v.object({ profileDir: v.string(), from: v.number(), to: v.number() })),
  writes: v.array(writeSchema),
});

/** What one run changed. Every later release must read this format: add optional fields, or raise the version. */
export type JournalRecord = v.InferOutput<typeof recordSchema>;
export type PortMove = NonNullable<JournalRecord['portMove']>;
export type Write = v.InferOutput<typeof writeSchema>;
export type EntryChange = Write['entries'][number];

export function parseRecord(bytes: Buffer): JournalRecord | 'newer' | 'damaged' {
  const data = jsonOf(bytes.toString());
  if (isObject(data) && typeof data.version === 'number' && data.version > RECORD_VERSION) return 'newer';
  const parsed = v.safeParse(recordSchema, data);
  return parsed.success ? parsed.output : 'damaged';
}

export function digestOf(bytes: Buffer | undefined): string | null {
  return bytes ? createHash('sha256').update(bytes).digest('hex') : null;
}

export function openWrites(record: JournalRecord): Write[] {
  return record.writes.filter(({ closed }) => !closed);
}

export function entriesOf(steps: readonly Step[]): EntryChange[] {
  return steps.flatMap(({ edit, before, after, parents }) =>
    edit.kind === 'mend' ? [] : [{ path: [...edit.path], before, after, parents }],
  );
}
