import { groupBy } from '../../model/group-by.ts';
import type { Host } from '../../platform/host.ts';
import { isHardLinked } from '../../platform/files.ts';
import { isLink, realFileOf } from '../../platform/real-file.ts';
import type { EntryChange, Write } from './record.ts';

/** All writes that this program made to one file, as its undo records list them, oldest first. */
export type FileHistory = readonly [Write, ...Write[]];

/** All changes that this program made to one key of a config file, oldest first. */
export type EntryHistory = readonly [EntryChange, ...EntryChange[]];

/**
 * Returns the current path of a file that we once wrote, following symlinks in case the user moved it. If nothing is
 * left at `realFile` but the config path (`target.file`) exists, returns the file that the config path resolves to.
 */
export function currentFileOf(host: Host, { realFile, target }: Write): string {
  const written = realFileOf(host, realFile);
  return host.files.info(written) || !host.files.info(target.file) ? written : realFileOf(host, target.file);
}

export function isLinkedSince(host: Host, write: Write): boolean {
  const file = currentFileOf(host, write);
  const isMoved = file !== write.realFile && (isLink(host, write.realFile) || isLink(host, write.target.file));
  return isMoved || (!write.whole && isHardLinked(file));
}

export function entryHistories(writes: readonly Write[]): EntryHistory[] {
  const changes = writes.flatMap(({ entries }) => entries);
  return [...groupBy(changes, ({ path }) => JSON.stringify(path)).values()];
}

/**
 * Whether `current` can be the result of our recorded `changes` alone, with no edit by anyone else. A change is
 * recorded before it is written, so after a crash the value may still be that change's `before`.
 */
export function isResultOf<Value>(
  changes: readonly { readonly before?: Value; readonly after?: Value }[],
  current: Value | undefined,
  isSame: (a: Value | undefined, b: Value | undefined) => boolean,
): boolean {
  let value = current;
  for (const { before, after } of changes.toReversed()) {
    if (!isSame(value, after) && !isSame(value, before)) return false;
    value = before;
  }
  return true;
}
