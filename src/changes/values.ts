import type { EditValue } from '../model/edit.ts';
import type { Json } from '../model/json.ts';
import { Secret } from '../model/secret.ts';

/** Converts a value to the JSON that is written to the file, replacing each `Secret` with its real text. */
export function revealed(value: EditValue): Json {
  if (value instanceof Secret) return value.reveal();
  if (value === null || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(revealed);
  return Object.fromEntries(Object.entries(value).map(([key, item]: [string, EditValue]) => [key, revealed(item)]));
}

/** Whether two files' contents are equal. `undefined` stands for a file that does not exist. */
export function isSameContent(a: Buffer | undefined, b: Buffer | undefined): boolean {
  return a && b ? a.equals(b) : a === b;
}
