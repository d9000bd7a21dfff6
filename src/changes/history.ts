import type { EntryChange, Write } from './record.ts';

/** All that one run did to one file, oldest first. */
export type FileHistory = readonly [Write, ...Write[]];

/** All that one run did to one entry, oldest first. */
export type EntryHistory = readonly [EntryChange, ...EntryChange[]];

export function fileHistories(writes: readonly Write[]): FileHistory[] {
  return groupBy(writes, ({ realFile }) => realFile);
}

export function entryHistories(writes: FileHistory): EntryHistory[] {
  return groupBy(
    writes.flatMap(({ entries }) => entries),
    ({ path }) => JSON.stringify(path),
  );
}

/** Whether these changes alone explain what is there now. One that was recorded but never made is passed over. */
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

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}
