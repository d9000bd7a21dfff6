import { basename, join } from 'node:path';
import { sameJson } from '../../config-file/values.ts';
import { OWN_FILES } from '../../model/edit.ts';
import { diskFiles } from '../../platform/files.ts';
import { commentsMaybeLost } from '../comments.ts';
import { readContent } from '../disk.ts';
import { rethrowBug } from '../problem.ts';
import { replaceFile } from '../replace-file.ts';
import {
  archiveFolder,
  backupName,
  backupsOf,
  deleteRecord,
  readableRecords,
  recordFile,
  recordIds,
  saveRecord,
  type Stored,
} from './journal.ts';
import type { Write } from './record.ts';

export const MAX_RECORDS = 20;
export const MAX_JOURNAL_BYTES = 128 * 1024 * 1024;

/** Backups of whole files, such as our executable, are large, so their total size has this separate limit. */
const MAX_WHOLE_BACKUP_BYTES = 512 * 1024 * 1024;

/**
 * Archives old undo records once there are too many or they take too much space. `uninstall` still reads archived
 * records. Never archives the newest record, or one that cannot be parsed or moved.
 */
export async function pruneJournal(folder: string): Promise<void> {
  try {
    for (const stored of recordsPastLimits(folder).toReversed()) await archive(stored);
  } catch (error) {
    rethrowBug(error);
  }
}

function recordsPastLimits(folder: string): Stored[] {
  const bytes = { config: 0, whole: 0 };
  return readableRecords(folder).filter((stored, index) => {
    const whole = new Set(stored.record.writes.flatMap((write) => (write.whole && write.backup) ?? []));
    for (const file of [recordFile(stored), ...backupsOf(stored)]) {
      bytes[whole.has(basename(file)) ? 'whole' : 'config'] += diskFiles.info(file)?.size ?? 0;
    }
    const isFull = bytes.config > MAX_JOURNAL_BYTES || bytes.whole > MAX_WHOLE_BACKUP_BYTES;
    return index > 0 && (index >= MAX_RECORDS || isFull);
  });
}

/**
 * Moves an undo record to the archive. Keeps a backup only if it may be the last copy of the user's own settings or
 * comments. Deletes the original record last, in case this process is killed.
 */
async function archive(stored: Stored): Promise<void> {
  const folder = archiveFolder(stored.folder);
  const slot = { folder, id: (recordIds(folder)[0] ?? 0) + 1 };
  const replacesAuthorsText = replacesAuthorsTextIn([...readableRecords(folder), stored]);
  const writes: Write[] = [];
  for (const [index, write] of stored.record.writes.entries()) {
    const isLastCopy = replacesAuthorsText(write) || commentsMaybeLost(stored.folder, write).length > 0;
    const bytes = write.backup && isLastCopy ? readContent(join(stored.folder, write.backup)) : undefined;
    const backup = backupName(slot, index + 1, write.realFile);
    if (bytes) await replaceFile(join(folder, backup), bytes);
    writes.push({ ...write, backup: bytes && backup });
  }
  await saveRecord(slot, { ...stored.record, writes });
  deleteRecord(stored);
}

/**
 * Returns a function that tells whether a write replaced text that the user wrote, in which case the write's backup may
 * be the only copy of that text. Text that this program wrote in `runs` (undo records) is not the user's.
 */
function replacesAuthorsTextIn(runs: readonly Stored[]): (write: Write) => boolean {
  // What `uninstall` wrote does not count as our text, because it only put the user's original text back.
  const writes = runs.flatMap(({ record }) => (record.command === 'uninstall' ? [] : record.writes));
  const ourFiles = new Set(writes.map(({ after }) => after));
  const ourEntries = writes.flatMap(({ entries }) => entries.map(({ after }) => after));
  return ({ target, whole, mended, before, entries }) => {
    if (target.owner === OWN_FILES || target.owner === 'studio' || ourFiles.has(before)) return false;
    if (whole || mended) return true;
    return entries.some(
      (entry) => entry.before !== undefined && !ourEntries.some((ours) => sameJson(ours, entry.before)),
    );
  };
}
