import { isList, isObject, type Json, type JsonObject } from '../../model/json.ts';

export interface YamlLayout {
  readonly newline: string;
  readonly indent: string;
}

/** Words such as `yes` that YAML 1.1 or 1.2 reads as a boolean or null unless they are quoted. */
const RESERVED = /^(?:true|false|null|yes|no|on|off|y|n)$/i;
const PLAIN_IN_FLOW = /^[A-Z]\w*(?:[ .-]+\w+)*$/i;
const PLAIN_IN_BLOCK = /^[A-Z]\w*(?:(?:[ .-]+|[:/]+)\w+)*$/i;

export function isBlockMapping(value: Json): value is JsonObject {
  return isObject(value) && Object.keys(value).length > 0;
}

export function renderLines(members: JsonObject, margin: string, layout: YamlLayout): string {
  const lines = Object.entries(members).map(([key, value]) => {
    const rest = isBlockMapping(value)
      ? layout.newline + renderLines(value, margin + layout.indent, layout)
      : ` ${renderValue(value, false)}`;
    return `${margin}${renderValue(key, true)}:${rest}`;
  });
  return lines.join(layout.newline);
}

export function renderFlowPair(key: string, value: Json): string {
  return `${renderValue(key, true)}: ${renderValue(value, true)}`;
}

/** Renders a YAML value on one line. Pass `inFlow` for a value inside `[]` or `{}`, where more strings need quotes. */
export function renderValue(value: Json, inFlow: boolean): string {
  if (isList(value)) return `[${value.map((item) => renderValue(item, true)).join(', ')}]`;
  if (isObject(value)) {
    const pairs = Object.entries(value).map(([key, item]) => renderFlowPair(key, item));
    return pairs.length === 0 ? '{}' : `{ ${pairs.join(', ')} }`;
  }
  if (typeof value !== 'string') return String(value);
  const isPlain = (inFlow ? PLAIN_IN_FLOW : PLAIN_IN_BLOCK).test(value) && !RESERVED.test(value);
  return isPlain ? value : doubleQuoted(value);
}

/** Quotes a string as JSON does, and also escapes the characters that YAML forbids or takes for line breaks. */
export function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(
    /[\x7F-\x9F\u2028\u2029\uFEFF\uFFFE\uFFFF]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
