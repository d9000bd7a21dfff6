import * as v from 'valibot';

/** What a string in a check's result holds. This decides how the string is anonymised in a public support report. */
export type TextKind =
  | 'time'
  | 'file'
  | 'folder'
  | 'project'
  | 'project-folder'
  /** The string is the name of an MCP server in a config file. */
  | 'entry'
  /** The string is a key in a config file, or several keys joined by dots. */
  | 'key'
  | 'variable'
  /** The string is a host name with an optional port, or several of those joined by commas. */
  | 'host'
  | 'url'
  | 'program'
  | 'plugin'
  | 'tool'
  /** The string is a technical term, such as an encoding, an error code or a check's name. */
  | 'term'
  /** The string is any other text, such as another program's message. A public support report never shows it. */
  | 'free';

/** A Valibot schema in which each string is one of a fixed list or has a `TextKind`, so that it can be anonymised. */
export type MaskableSchema =
  | { readonly type: 'string'; readonly textKind: TextKind }
  | { readonly type: 'picklist'; readonly options: readonly unknown[] }
  | { readonly type: 'number' | 'boolean' }
  | { readonly type: 'optional'; readonly wrapped: MaskableSchema }
  | { readonly type: 'array'; readonly item: MaskableSchema }
  | { readonly type: 'object'; readonly entries: Readonly<Record<string, MaskableSchema>> };

export function text(textKind: TextKind): v.StringSchema<undefined> & { readonly textKind: TextKind } {
  return Object.assign(v.string(), { textKind });
}

/** Copies a value, passing each string that may be private through `change`. Fields not in `schema` are dropped. */
export function mapTexts(
  schema: MaskableSchema,
  value: unknown,
  change: (text: string, kind: TextKind) => string,
): unknown {
  if (value === undefined) return undefined;
  if (schema.type === 'string') return change(value as string, schema.textKind);
  if (schema.type === 'optional') return mapTexts(schema.wrapped, value, change);
  if (schema.type === 'array') return (value as unknown[]).map((item) => mapTexts(schema.item, item, change));
  if (schema.type !== 'object') return value;
  const fields = Object.entries(value as object).flatMap(([name, field]) => {
    const declared = Object.hasOwn(schema.entries, name) ? schema.entries[name] : undefined;
    return declared ? [[name, mapTexts(declared, field, change)]] : [];
  });
  return Object.fromEntries(fields);
}

/** Lists a schema's field names and fixed values. They hold no user data, so a public support report may show them. */
export function fixedWordsOf(schema: MaskableSchema): string[] {
  if (schema.type === 'picklist') return schema.options.map(String);
  if (schema.type === 'optional') return fixedWordsOf(schema.wrapped);
  if (schema.type === 'array') return fixedWordsOf(schema.item);
  if (schema.type !== 'object') return [];
  return Object.entries(schema.entries).flatMap(([name, field]) => [name, ...fixedWordsOf(field)]);
}
