import { isList, isObject, type Json } from '../../model/json.ts';
import type { Layout } from '../comma-list.ts';
import { indentAt, matchEnd, newlineOf, startsLine } from '../text.ts';
import { skipTrivia } from './outline.ts';

export interface JsonLayout extends Layout {
  readonly colon: string;
}

export function layoutOf(text: string): JsonLayout {
  const newline = newlineOf(text);
  const open = skipTrivia(text, 0);
  const first = skipTrivia(text, open + 1);
  const keyEnd = matchEnd(/"(?:[^"\\]|\\.){0,1000}"/y, text, first);
  if (keyEnd === undefined) return { newline, indent: '  ', colon: ': ', gap: ' ', padding: '' };

  const gap = matchEnd(/\s*:\s/y, text, keyEnd) ? ' ' : '';
  const colon = `:${gap}`;
  if (!startsLine(text, first)) return { newline, colon, gap, padding: text[open + 1] === ' ' ? ' ' : '' };
  return { newline, indent: indentAt(text, first).slice(indentAt(text, open).length), colon, gap, padding: '' };
}

export function renderMember(key: string, value: Json, layout: JsonLayout, indent: string | undefined): string {
  return JSON.stringify(key) + layout.colon + renderValue(value, layout, indent);
}

export function renderValue(value: Json, layout: JsonLayout, indent: string | undefined): string {
  if (!isList(value) && !isObject(value)) return JSON.stringify(value);
  const inner = indent === undefined || layout.indent === undefined ? undefined : indent + layout.indent;
  const [open, close, padding] = isList(value) ? ['[', ']', ''] : ['{', '}', layout.padding];
  const items = isList(value)
    ? value.map((item) => renderValue(item, layout, inner))
    : Object.entries(value).map(([key, item]) => renderMember(key, item, layout, inner));

  if (items.length === 0) return open + close;
  if (inner === undefined) return open + padding + items.join(`,${layout.gap}`) + padding + close;
  return open + items.map((item) => layout.newline + inner + item).join(',') + layout.newline + indent + close;
}
