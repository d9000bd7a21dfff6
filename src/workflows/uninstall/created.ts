import { entryHistories, isLinkedSince, isResultOf, type FileHistory } from '../../changes/journal/history.ts';
import { digestOf, hasKnownSyntax, openWrites, type EntryChange, type Write } from '../../changes/journal/record.ts';
import type { Reader } from '../../clients/reading/reader.ts';
import { sameJson } from '../../config-file/values.ts';
import type { ConfigEdit, FileEdit } from '../../model/edit.ts';
import { itemsAt, type Json } from '../../model/json.ts';
import type { Host } from '../../platform/host.ts';
import { ancestors } from '../../platform/paths.ts';

/**
 * Plans deleting a file that this program created, if nobody else has changed it. Any of `createdFolders` that this
 * leaves empty is deleted too. `writes` are all of our recorded writes to the file, oldest first.
 */
export function discardEdit(
  host: Host,
  file: string,
  writes: readonly Write[],
  createdFolders: ReadonlySet<string>,
): FileEdit | undefined {
  const start = writes.findLastIndex(({ before }) => before === null);
  const creation = writes[start];
  const read = host.files.read(file);
  if (!creation || read.kind !== 'file' || isLinkedSince(host, creation)) return undefined;
  if (!isResultOf(writes.slice(start), digestOf(read.bytes), Object.is)) return undefined;
  const within = ancestors(host, file).findLast((folder) => createdFolders.has(folder));
  return { kind: 'discard', target: { ...creation.target, file }, within };
}

export function ruleRemovals(reader: Reader, history: FileHistory): ConfigEdit[] {
  const { target } = history[0];
  if (!hasKnownSyntax(target) || target.owner === 'studio') return [];
  const root = reader.config(target);
  return entryHistories(openWrites(history)).flatMap((ofList): ConfigEdit[] => {
    const [{ path, before }] = ofList;
    const present = itemsAt(root, path);
    const value = without(present, ofList.flatMap(addedItems));
    if (value.length === present.length) return [];
    const edit = { target, path, purpose: 'take-back' } as const;
    return [value.length === 0 && before === undefined ? { ...edit, kind: 'remove' } : { ...edit, kind: 'set', value }];
  });
}

function addedItems({ before, after }: EntryChange): Json[] {
  return without(itemsAt(after, []), itemsAt(before, []));
}

function without(items: readonly Json[], others: readonly Json[]): Json[] {
  return items.filter((item) => !others.some((other) => sameJson(item, other)));
}
