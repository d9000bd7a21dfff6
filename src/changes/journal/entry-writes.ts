import type { EntryWrite } from '../../model/entry-write.ts';
import { diskFiles } from '../../platform/files.ts';
import type { Host } from '../../platform/host.ts';
import { journalFolder, readableRecords, recordFile } from './journal.ts';

export function entryWrites(host: Host): EntryWrite[] {
  return readableRecords(journalFolder(host)).flatMap((stored) => {
    const began = Date.parse(stored.record.time);
    const saved = diskFiles.info(recordFile(stored))?.modified.getTime() ?? began;
    // `undo` adds its own writes to an old record and marks them `closed`. So a closed write is dated by the record
    // file's last save, not by the start of the original command.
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
