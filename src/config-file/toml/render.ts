import { isList, isObject, type Json, type JsonObject, type KeyPath } from '../../model/json.ts';
import { EditError } from '../edit-error.ts';

export interface TomlLayout {
  readonly newline: string;
  readonly equals: string;
  readonly indent: string;
}

export function renderTable(path: KeyPath, table: JsonObject, layout: TomlLayout): string {
  const pairs = Object.entries(table).map(([key, value]) => layout.indent + renderPair([key], value, layout));
  return [`[${renderKey(path)}]`, ...pairs].join(layout.newline);
}

export function renderPair(path: KeyPath, value: Json, layout: TomlLayout): string {
  return renderKey(path) + layout.equals + renderValue(value, layout);
}

/** Renders a value on one line, because TOML 1.0 does not allow line breaks in an inline table. */
export function renderValue(value: Json, layout: TomlLayout): string {
  if (value === null) throw new EditError('unwritable');
  if (isList(value)) return `[${value.map((item) => renderValue(item, layout)).join(', ')}]`;
  if (isObject(value)) {
    const pairs = Object.entries(value).map(([key, item]) => renderPair([key], item, layout));
    return pairs.length === 0 ? '{}' : `{ ${pairs.join(', ')} }`;
  }
  if (typeof value === 'string') return renderString(value);
  // Write a huge number as a float (`1e+20`), because it might not fit in TOML's 64-bit integer.
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);
}

export function renderKey(path: KeyPath): string {
  return path.map((key) => (/^[\w-]+$/.test(key) ? key : renderString(key))).join('.');
}

function renderString(text: string): string {
  return JSON.stringify(text).replaceAll('\x7F', '\\u007F');
}
