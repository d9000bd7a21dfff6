import type { EntryWrite } from '../../model/entry-write.ts';
import { diskFiles } from '../../platform/files.ts';
import type { Host } from '../../platform/host.ts';
import { journalFolder, readableRecords, recordFile } from './journal.ts';

export function entryWrites(host: Host): EntryWrite[] {
  return readableRecords(journalFolder(host)).flatMap((stored) => {
    const began = Date.parse(stored.record.time);
    const saved = diskFiles.info(recordFile(stored))?.modified.getTime() ?? began;
    // The exact time of a write is not recorded, only that it lies between the command's start and the record's last
    // save. For a `closed` write we use the last save alone, because `undo` adds its own writes long after that start.
    return stored.record.writes
      .flatMap(({ target: { owner, file }, entries, closed }) =>
        entries.map(({ path, after }) => ({
          owner,
          file,
          path,
          value: after,
          earliest: closed ? saved : began,
          latest: saved,
        })),
      )
      .reverse();
  });
}
