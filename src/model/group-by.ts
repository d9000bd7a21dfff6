/** `Map.groupBy`, which Node.js 20 lacks. The groups are in the order in which their keys first appear. */
export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item, index: number) => string): Map<string, [Item, ...Item[]]> {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const [index, item] of items.entries()) {
    const key = keyOf(item, index);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
