import * as v from 'valibot';

import { isObject, type JsonObject } from '../../model/json.ts';
import { invalid, type Credential, type InvalidEntry } from '../entry.ts';
import type { RequestHabits } from './request.ts';
import type { Surroundings, VariableSyntax } from './variables.ts';

export type Transport = { readonly kind: 'http' | 'sse'; readonly urlKey: string } | { readonly kind: 'stdio' };

type Fields = Readonly<Record<string, v.GenericSchema>>;

/** How one client spells an entry. */
export interface Dialect {
  /** Which transport the client would choose. */
  readonly transport: (raw: JsonObject) => Transport | InvalidEntry;
  /** What the client demands of each key that it knows. A key that fails makes the entry invalid. */
  readonly fields: Fields;
  /** The same for keys that it looks at in an HTTP entry alone. */
  readonly httpFields?: Fields;
  readonly request?: RequestHabits;
  /** Whether the client refuses its whole config over this invalid entry. */
  readonly isFatal?: (raw: JsonObject, problem: InvalidEntry) => boolean;
  readonly headersKey: string;
  readonly envKey: string;
  readonly variables?: VariableSyntax;
  /** A credential that beats the plain header. */
  readonly override?: (raw: JsonObject, around: Surroundings) => Credential | undefined;
  /** The keys that `override` reads. */
  readonly overrideKeys?: readonly string[];
  /** The key with which the entry switches itself off, given its layers from the weakest to the strongest. */
  readonly switchedOff?: (...layers: readonly JsonObject[]) => string | undefined;
  /** A new entry, less its headers. Absent when the client cannot speak HTTP. */
  readonly http?: (url: string) => JsonObject;
  readonly stdio: (command: string, args: readonly string[]) => JsonObject;
}

export const STRINGS = v.array(v.string());
export const TABLE = v.custom<JsonObject>(isObject);
export const STRING_MAP = v.pipe(
  TABLE,
  v.check((table) => Object.values(table).every((value) => typeof value === 'string')),
);
export const MILLISECONDS = v.pipe(v.number(), v.integer(), v.minValue(1));

/** The keys that a client does not even look at in an entry of the other transport. */
const ONLY_FOR = { http: /^(?:url|headers|oauth)$/, stdio: /^(?:command|args|env|environment)$/ };

/** The keys of the `mcpServers` family of dialects. */
export const COMMON_FIELDS = {
  url: v.string(),
  headers: STRING_MAP,
  command: v.string(),
  args: STRINGS,
  env: STRING_MAP,
};

/** For clients whose `type` is optional: it goes by `types` when there is one, and else by the keys present. */
export function transportByType(
  raw: JsonObject,
  types: Readonly<Record<string, Transport['kind']>>,
): Transport | InvalidEntry {
  if (raw.type === undefined) return transportOf(raw, raw.command === undefined ? 'http' : 'stdio');
  const kind = typeof raw.type === 'string' && Object.hasOwn(types, raw.type) ? types[raw.type] : undefined;
  return kind ? transportOf(raw, kind) : invalid('unknown-type', 'type');
}

/** That transport, provided that the entry has the key it needs. */
export function transportOf(raw: JsonObject, kind: Transport['kind'], urlKey = 'url'): Transport | InvalidEntry {
  const key = kind === 'stdio' ? 'command' : urlKey;
  if (raw[key] === undefined) return invalid('no-address', key);
  return kind === 'stdio' ? { kind } : { kind, urlKey };
}

/** The keys whose values the client would refuse in an entry of that transport or, with none given, of either. */
export function refusedKeys(dialect: Dialect, raw: JsonObject, kind?: Transport['kind']): string[] {
  const unread = kind && ONLY_FOR[kind === 'stdio' ? 'http' : 'stdio'];
  return Object.entries({ ...dialect.fields, ...(kind !== 'stdio' && dialect.httpFields) })
    .filter(([key, schema]) => raw[key] !== undefined && !unread?.test(key) && !v.is(schema, raw[key]))
    .map(([key]) => key);
}
