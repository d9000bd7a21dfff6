import { groupBy } from '../model/group-by.ts';
import { isList, isObject, valueAt, type Json, type KeyPath } from '../model/json.ts';

export interface ValueChange {
  readonly path: KeyPath;
  readonly value?: Json;
}

export interface Rename {
  readonly path: KeyPath;
  readonly key: string;
}

export function sameJson(a: Json | undefined, b: Json | undefined): boolean {
  if (isList(a)) return isList(b) && a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  if (!isObject(a) || !isObject(b)) return a === b;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && sameJson(a[key], b[key]))
  );
}

/**
 * Lists the fewest changes that turn `from` into `to`. Removals go last, because removing an object's only key would
 * delete the object.
 */
export function stepsBetween(from: Json | undefined, to: Json | undefined, path: KeyPath): ValueChange[] {
  if (sameJson(from, to)) return [];
  if (!isObject(from) || !isObject(to) || isEmptyObject(to)) return [{ path, value: to }];
  const keys = new Set([...Object.keys(to), ...Object.keys(from)]);
  return [...keys].flatMap((key) => stepsBetween(valueAt(from, [key]), valueAt(to, [key]), [...path, key]));
}

/** Returns a copy of the JSON value `root` with the changes applied. No change's key path may lie inside another's. */
export function withChanges(root: Json | undefined, steps: readonly ValueChange[]): Json | undefined {
  const whole = steps.find(({ path }) => path.length === 0);
  if (whole) return whole.value;
  const members = new Map(Object.entries(isObject(root) ? root : {}));
  for (const [key, group] of groupBy(steps, ({ path }) => path[0] ?? '')) {
    const child = withChanges(members.get(key), group.map(withoutFirstKey));
    if (child === undefined) members.delete(key);
    else members.set(key, child);
  }
  return Object.fromEntries(members);
}

export function withoutFirstKey(step: ValueChange): ValueChange {
  return { ...step, path: step.path.slice(1) };
}

export function nested(path: KeyPath, value: Json): Json {
  return path.reduceRight<Json>((inner, key) => ({ [key]: inner }), value);
}

export function isEmptyObject(value: Json | undefined): boolean {
  return isObject(value) && Object.keys(value).length === 0;
}

export function startsWith(path: readonly (string | number)[], prefix: readonly (string | number)[]): boolean {
  return prefix.length <= path.length && prefix.every((key, index) => key === path[index]);
}
