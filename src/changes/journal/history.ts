import { groupBy } from '../../model/group-by.ts';
import type { Host } from '../../platform/host.ts';
import { isHardLinked } from '../../platform/files.ts';
import { isLink, realFileOf } from '../../platform/real-file.ts';
import type { EntryChange, Write } from './record.ts';

/** The recorded writes to one file, oldest first. */
export type FileHistory = readonly [Write, ...Write[]];

/** The recorded changes to one server entry or setting in a config file, oldest first. */
export type EntryHistory = readonly [EntryChange, ...EntryChange[]];

export function fileHistories(writes: readonly Write[]): FileHistory[] {
  return [...groupBy(writes, ({ realFile }) => realFile).values()];
}

/**
 * Where the file that a write changed is now. It may have been moved, with a link left in its place, as into a dotfiles
 * folder. A link that was only pointed elsewhere is not followed while the file that we changed is still there.
 */
export function currentFileOf(host: Host, { realFile, target }: Write): string {
  const written = realFileOf(host, realFile);
  return host.files.info(written) || !host.files.info(target.file) ? written : realFileOf(host, target.file);
}

/** Whether the written file has been given another name, by a symbolic link or a hard link. */
export function isLinkedSince(host: Host, write: Write): boolean {
  const file = currentFileOf(host, write);
  const isMoved = file !== write.realFile && (isLink(host, write.realFile) || isLink(host, write.target.file));
  return isMoved || (!write.whole && isHardLinked(file));
}

export function entryHistories(writes: FileHistory): EntryHistory[] {
  const changes = writes.flatMap(({ entries }) => entries);
  return [...groupBy(changes, ({ path }) => JSON.stringify(path)).values()];
}

/** Whether the recorded `changes` alone explain the value `current`. Changes that never happened are skipped. */
export function leadsTo<Value>(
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
