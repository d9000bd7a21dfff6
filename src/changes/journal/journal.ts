import { unlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { diskFiles } from '../../platform/files.ts';
import { repositoryOf } from '../../platform/git.ts';
import type { Host } from '../../platform/host.ts';
import { ownDataDir } from '../../platform/paths.ts';
import { realFileOf } from '../../platform/real-file.ts';
import { removePath } from '../../platform/remove.ts';
import { unlessSystemError } from '../../platform/system-error.ts';
import { createFolders } from '../disk.ts';
import { withLock } from '../lock.ts';
import { rethrowBug } from '../problem.ts';
import { replaceFile, temporaryFilesIn } from '../replace-file.ts';
import { parseRecord, type JournalRecord } from './record.ts';

const RECORD_NAME = /^(\d{6,12})\.json$/;

/** A record's place in the journal. Ids count up, so the order does not depend on the clock. */
interface Slot {
  readonly folder: string;
  readonly id: number;
}

export interface Stored extends Slot {
  readonly record: JournalRecord;
}

export type Listed = Stored | (Slot & { readonly fault: 'newer' | 'damaged' });

/** Where new runs are recorded. */
export function journalFolder(host: Host): string {
  return join(ownDataDir(host), 'journal');
}

/** Holds the records that are too old for `undo`. It is laid out as a journal, with ids of its own. */
export function archiveFolder(journal: string): string {
  return join(journal, 'archive');
}

export function recordFile(slot: Slot): string {
  return join(slot.folder, `${stem(slot)}.json`);
}

/** Newest first. */
export function listJournal(folder: string): Listed[] {
  return recordIds(folder).map((id) => readSlot({ folder, id }));
}

/** The records that this release can read, newest first. */
export function readableRecords(folder: string): Stored[] {
  return listJournal(folder).filter((listed) => 'record' in listed);
}

/** The ids in use, newest first. */
export function recordIds(folder: string): number[] {
  return diskFiles
    .list(folder)
    .flatMap((name) => RECORD_NAME.exec(name)?.slice(1).map(Number) ?? [])
    .sort((a, b) => b - a);
}

export function readSlot(slot: Slot): Listed {
  const read = diskFiles.read(recordFile(slot));
  const record = read.kind === 'file' ? parseRecord(read.bytes) : 'damaged';
  return typeof record === 'string' ? { ...slot, fault: record } : { ...slot, record };
}

/** Runs `work` as the only writer among this user's runs, after clearing up behind any that was killed. */
export async function withJournal<Value>(folder: string, work: () => Promise<Value>): Promise<Value> {
  createFolders(folder);
  return withLock(
    `${folder}.lock`,
    async () => {
      const written = readableRecords(folder).flatMap(({ record }) => record.writes);
      const folders = new Set([folder, ...written.map(({ realFile }) => dirname(realFile))]);
      for (const file of [...folders].flatMap(temporaryFilesIn)) unlessSystemError(() => unlinkSync(file));
      return work();
    },
    'journal',
  );
}

/** As `withJournal`, for work on one record, which may lie in a folder that new runs no longer use. */
export async function withJournalOf<Value>(host: Host, slot: Slot, work: () => Promise<Value>): Promise<Value> {
  const folder = journalFolder(host);
  return withJournal(folder, slot.folder === folder ? work : () => withJournal(slot.folder, work));
}

/** Records and backups hold tokens, and some people keep their whole home in git. */
export async function hideFromGit(host: Host, folder: string): Promise<void> {
  const file = join(folder, '.gitignore');
  if (repositoryOf(host, realFileOf(host, folder)) && !diskFiles.info(file))
    await replaceFile(file, Buffer.from('*\n'));
}

/** Clears up behind a run that was killed before its record was in place. */
export async function sweepJournal(folder: string): Promise<void> {
  if (temporaryFilesIn(folder).length > 0) await withJournal(folder, async () => {}).catch(rethrowBug);
}

export async function saveRecord(slot: Slot, record: JournalRecord): Promise<void> {
  if (record.writes.length === 0) deleteRecord(slot);
  else await replaceFile(recordFile(slot), Buffer.from(`${JSON.stringify(record, null, 2)}\n`));
}

/** Deletes the backups before the record, so that a killed run leaves no orphaned backup. */
export function deleteRecord(slot: Slot): void {
  for (const file of [...backupsOf(slot), recordFile(slot)]) removePath(file);
}

/** Ends in the file's own name, so that the author can tell the backups apart. */
export function backupName(slot: Slot, position: number, file: string): string {
  return `${stem(slot)}-${position}-${basename(file)}`;
}

export function backupsOf(slot: Slot): string[] {
  return diskFiles
    .list(slot.folder)
    .filter((name) => name.startsWith(`${stem(slot)}-`))
    .map((name) => join(slot.folder, name));
}

function stem({ id }: Slot): string {
  return String(id).padStart(6, '0');
}
