export type Json = null | boolean | number | string | readonly Json[] | JsonObject;

export interface JsonObject {
  readonly [key: string]: Json;
}

export type KeyPath = readonly string[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isList(value: Json | undefined): value is readonly Json[] {
  return Array.isArray(value);
}

export function valueAt(root: Json | undefined, path: KeyPath): Json | undefined {
  let value = root;
  for (const key of path) value = isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return value;
}

export function prefixesOf(path: KeyPath): KeyPath[] {
  return path.map((_, index) => path.slice(0, index + 1));
}

export function objectAt(root: Json | undefined, path: KeyPath): JsonObject {
  const value = valueAt(root, path);
  return isObject(value) ? value : {};
}

export function textAt(root: Json | undefined, path: KeyPath): string | undefined {
  const value = valueAt(root, path);
  return typeof value === 'string' ? value : undefined;
}

export function itemsAt(root: Json | undefined, path: KeyPath): readonly Json[] {
  const value = valueAt(root, path);
  return isList(value) ? value : [];
}

export function stringsAt(root: Json | undefined, path: KeyPath): string[] {
  return itemsAt(root, path).filter((item) => typeof item === 'string');
}

export function filterKeys(object: JsonObject, keep: (key: string, value: Json) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key, value]) => keep(key, value)));
}

/** Like `JSON.parse`, but returns undefined for invalid JSON. It rejects a leading BOM, as Studio's parser does. */
export function jsonOf(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

export function jsonLines(output: string): JsonObject[] {
  return output.split('\n').slice(0, -1).map(jsonOf).filter(isObject);
}
