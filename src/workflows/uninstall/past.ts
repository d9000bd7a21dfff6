import { wholeHistory } from '../../changes/journal/all-records.ts';
import type { FileHistory } from '../../changes/journal/history.ts';
import { recordFile, type Stored } from '../../changes/journal/journal.ts';
import type { Write } from '../../changes/journal/record.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Host } from '../../platform/host.ts';
import { realFileOf } from '../../platform/real-file.ts';
import { memoize } from '../../platform/remembering.ts';

export interface Past {
  readonly runs: readonly Stored[];
  /** This program's past writes to each agent app's config file, keyed by the file's current real path. */
  readonly configs: ReadonlyMap<string, FileHistory>;
  readonly filesOf: (write: Write) => string[];
  readonly createdFolders: ReadonlySet<string>;
  /** The paths of undo records that cannot be read, because they are damaged or from a later release. */
  readonly unreadRecords: readonly string[];
}

export function readPast(host: Host): Past {
  const listed = wholeHistory(host);
  const runs = listed.filter((each) => 'record' in each);
  const writes = runs.flatMap(({ record }) => record.writes);
  const realOf = memoize((file) => realFileOf(host, file));
  // Returns the file that a past write changed, and the file that its config path leads to now. They differ if a
  // symlink has changed since, and either may hold Studio's token.
  const filesOf = ({ realFile, target }: Write): string[] => [...new Set([realOf(realFile), realOf(target.file)])];
  const located = writes
    .filter(({ whole, target }) => !whole && target.owner !== 'studio')
    .flatMap((write) =>
      filesOf(write).map((file) =>
        realOf(write.target.file) === file ? write : { ...write, target: { ...write.target, file } },
      ),
    );
  return {
    runs,
    configs: groupBy(located, ({ target }) => realOf(target.file)),
    filesOf,
    createdFolders: new Set(writes.flatMap(({ createdFolders }) => createdFolders)),
    unreadRecords: listed.filter((each) => 'fault' in each).map(recordFile),
  };
}
