import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { diskFiles } from '../../platform/files.ts';
import type { Host } from '../../platform/host.ts';
import { localDataDir } from '../../platform/paths.ts';
import { archiveFolder, journalFolder, listJournal, recordFile, type Listed } from './journal.ts';

export function allRecords(host: Host): Listed[] {
  const journals = journalFolders(host).map(listJournal);
  const merged: Listed[] = [];
  for (let next = takeNewest(journals); next; next = takeNewest(journals)) merged.push(next);
  // A process started by a packaged (MSIX) Windows app sees each undo record at two paths, so duplicates are dropped.
  return merged.filter((listed, index) => !merged.slice(0, index).some((earlier) => isSameRecord(earlier, listed)));
}

/** Lists all undo records, oldest first, including those that were archived because they are too old for `undo`. */
export function wholeHistory(host: Host): Listed[] {
  const archived = journalFolders(host).flatMap((folder) => listJournal(archiveFolder(folder)));
  return [...allRecords(host), ...archived].toReversed();
}

export function journalFolders(host: Host): string[] {
  return [journalFolder(host), ...formerFolders(host)];
}

/** Lists where version 0.1.0 kept undo records on Windows: in %LOCALAPPDATA% or an MSIX app's private copy of it. */
function formerFolders(host: Host): string[] {
  if (host.platform !== 'win32') return [];
  const packages = join(localDataDir(host), 'Packages');
  const stores = diskFiles.list(packages).map((name) => join(packages, name, 'LocalCache', 'Local'));
  return [...stores, localDataDir(host)].map((root) => join(root, 'narraleaf-doctor', 'journal'));
}

function takeNewest(journals: readonly Listed[][]): Listed | undefined {
  const heads = journals.flatMap((journal) => (journal[0] ? [{ journal, time: timeOf(journal[0]) }] : []));
  return heads.sort((a, b) => b.time - a.time)[0]?.journal.shift();
}

function timeOf(listed: Listed): number {
  if ('record' in listed) return Date.parse(listed.record.time);
  return diskFiles.info(recordFile(listed))?.modified.getTime() ?? 0;
}

function isSameRecord(a: Listed, b: Listed): boolean {
  return a.id === b.id && 'record' in a && 'record' in b && isDeepStrictEqual(a.record, b.record);
}
