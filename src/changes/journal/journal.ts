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

/** The folder and number of an undo record file. Records are ordered by number, since the clock can be wrong. */
interface RecordSlot {
  readonly folder: string;
  readonly id: number;
}

export interface Stored extends RecordSlot {
  readonly record: JournalRecord;
}

export type Listed = Stored | (RecordSlot & { readonly fault: 'newer' | 'damaged' });

export function journalFolder(host: Host): string {
  return join(ownDataDir(host), 'journal');
}

/** The subfolder for undo records that are too old for `undo`, but that `uninstall` still needs to read. */
export function archiveFolder(journal: string): string {
  return join(journal, 'archive');
}

export function recordFile(slot: RecordSlot): string {
  return join(slot.folder, `${paddedId(slot)}.json`);
}

/** Lists the undo records in a folder, newest first, including records that cannot be parsed. */
export function listJournal(folder: string): Listed[] {
  return recordIds(folder).map((id) => readRecord({ folder, id }));
}

export function readableRecords(folder: string): Stored[] {
  return listJournal(folder).filter((listed) => 'record' in listed);
}

export function recordIds(folder: string): number[] {
  return diskFiles
    .list(folder)
    .flatMap((name) => RECORD_NAME.exec(name)?.slice(1).map(Number) ?? [])
    .sort((a, b) => b - a);
}

export function readRecord(slot: RecordSlot): Listed {
  const read = diskFiles.read(recordFile(slot));
  const record = read.kind === 'file' ? parseRecord(read.bytes) : 'damaged';
  return typeof record === 'string' ? { ...slot, fault: record } : { ...slot, record };
}

export async function withJournalLock<Value>(folder: string, work: () => Promise<Value>): Promise<Value> {
  createFolders(folder);
  const sweepAndWork = (): Promise<Value> => {
    const written = readableRecords(folder).flatMap(({ record }) => record.writes);
    const folders = new Set([folder, ...written.map(({ realFile }) => dirname(realFile))]);
    for (const file of [...folders].flatMap(temporaryFilesIn)) unlessSystemError(() => unlinkSync(file));
    return work();
  };
  return withLock(`${folder}.lock`, sweepAndWork, 'journal');
}

/**
 * Runs `work` while holding the lock on the folder of undo records. If `slot` names a record in an older release's
 * folder, locks both folders.
 */
export async function withRecordLock<Value>(host: Host, slot: RecordSlot, work: () => Promise<Value>): Promise<Value> {
  const folder = journalFolder(host);
  return withJournalLock(folder, slot.folder === folder ? work : () => withJournalLock(slot.folder, work));
}

/** Adds a .gitignore to the folder of undo records if it is inside a git repository, because its files hold tokens. */
export async function hideFromGit(host: Host, folder: string): Promise<void> {
  const file = join(folder, '.gitignore');
  if (repositoryOf(host, realFileOf(host, folder)) && !diskFiles.info(file))
    await replaceFile(file, Buffer.from('*\n'));
}

export async function sweepJournal(folder: string): Promise<void> {
  if (temporaryFilesIn(folder).length > 0) await withJournalLock(folder, async () => {}).catch(rethrowBug);
}

export async function saveRecord(slot: RecordSlot, record: JournalRecord): Promise<void> {
  if (record.writes.length === 0) deleteRecord(slot);
  else await replaceFile(recordFile(slot), Buffer.from(`${JSON.stringify(record, null, 2)}\n`));
}

/** Deletes an undo record and its backups. The record goes last, so a killed run leaves no backup without a record. */
export function deleteRecord(slot: RecordSlot): void {
  for (const file of [...backupsOf(slot), recordFile(slot)]) removePath(file);
}

/** Returns the file name for a backup of `file`. It ends in the original name, so that the user can recognise it. */
export function backupName(slot: RecordSlot, position: number, file: string): string {
  return `${paddedId(slot)}-${position}-${basename(file)}`;
}

export function backupsOf(slot: RecordSlot): string[] {
  return diskFiles
    .list(slot.folder)
    .filter((name) => name.startsWith(`${paddedId(slot)}-`))
    .map((name) => join(slot.folder, name));
}

function paddedId({ id }: RecordSlot): string {
  return String(id).padStart(6, '0');
}
