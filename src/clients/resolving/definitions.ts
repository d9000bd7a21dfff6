import { isObject, objectAt, type Json, type JsonObject, type KeyPath } from '../../model/json.ts';
import type { Reader } from '../reading/reader.ts';
import type { Source } from '../source.ts';

/** An MCP server's entry as written in one config file, before it is merged with other files' entries. */
export interface Definition {
  readonly source: Source;
  readonly name: string;
  readonly raw: Json;
}

export function definitionsIn(reader: Reader, source: Source): Definition[] {
  const document = reader.source(source);
  if (document.kind !== 'parsed') return [];
  const atKey = objectAt(document.value, source.key);
  return Object.entries<Json>(source.soleServer === undefined ? atKey : { [source.soleServer]: atKey })
    .filter(([name]) => !source.hides?.(name))
    .map(([name, raw]) => ({ source, name, raw: source.translate && isObject(raw) ? source.translate(raw) : raw }));
}

export function pathOf({ source, name }: Pick<Definition, 'source' | 'name'>): KeyPath {
  return source.soleServer === undefined ? [...source.key, name] : source.key;
}

export function definitionKey(definition: Definition): string {
  return JSON.stringify([definition.source.target.file, ...pathOf(definition)]);
}

export function fieldsOf({ raw }: Pick<Definition, 'raw'>): JsonObject {
  return isObject(raw) ? raw : {};
}

export function mergeDeep(weak: Json | undefined, strong: Json): Json {
  if (!isObject(weak) || !isObject(strong)) return strong;
  const merged = Object.entries(strong).map(([key, value]) => [key, mergeDeep(weak[key], value)] as const);
  return { ...weak, ...Object.fromEntries(merged) };
}
