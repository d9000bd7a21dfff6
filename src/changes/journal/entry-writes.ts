import type { EntryWrite } from '../../model/entry-write.ts';
import { diskFiles } from '../../platform/files.ts';
import type { Host } from '../../platform/host.ts';
import { journalFolder, readableRecords, recordFile } from './journal.ts';

export function entryWrites(host: Host): EntryWrite[] {
  return readableRecords(journalFolder(host)).flatMap((stored) => {
    const began = Date.parse(stored.record.time);
    const saved = diskFiles.info(recordFile(stored))?.modified.getTime() ?? began;
    // Each write is dated between its command's start and the last save of its undo record. A `closed` write was added
    // to the record later, by `undo`, so it gets the time of the last save.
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
