import { jsonOf, type Json } from '../../model/json.ts';
import { appendItem, removeItem } from '../comma-list.ts';
import { sameJson } from '../values.ts';
import { listAt } from './outline.ts';
import { renderValue, type JsonLayout } from './render.ts';

/**
 * Edits the JSON array at offset `start` to equal `value`, either by removing items or by appending items, so that the
 * other items and comments stay as written. Returns undefined if any other kind of change is needed.
 */
export function editList(text: string, start: number, value: readonly Json[], layout: JsonLayout): string | undefined {
  const old = listAt(text, start).items.map((item) => jsonOf(text.slice(item.start, item.end)));
  let kept = 0;
  const dropped: number[] = [];
  for (const [index, item] of old.entries()) {
    if (kept < value.length && sameJson(item, value[kept])) kept += 1;
    else dropped.push(index);
  }
  if (old.length === 0 || (dropped.length > 0 && kept < value.length)) return undefined;

  let result = text;
  for (const index of dropped.toReversed()) {
    const list = listAt(result, start);
    const item = list.items[index];
    if (item) result = removeItem(result, list, item);
  }
  for (const item of value.slice(kept)) {
    result = appendItem(result, listAt(result, start), layout, (indent) => renderValue(item, layout, indent));
  }
  return result;
}
