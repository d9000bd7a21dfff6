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
 * The current path of a file that we once wrote. The user may have moved the file and left a symlink behind. If we
 * wrote through a symlink that now points elsewhere, the file that we wrote is preferred while it exists.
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
 * Whether the value `current` is explained by our recorded `changes` alone, so nobody else has edited it. A change that
 * was recorded but never written, as after a crash, does not count as someone else's edit.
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
