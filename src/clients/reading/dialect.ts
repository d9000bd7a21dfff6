import * as v from 'valibot';
import { isObject, type JsonObject } from '../../model/json.ts';
import { invalid, type Credential, type InvalidEntry } from '../entry.ts';
import type { RequestHabits } from './request.ts';
import type { Surroundings, VariableSyntax } from './variables.ts';

export type Transport = { readonly kind: 'http' | 'sse'; readonly urlKey: string } | { readonly kind: 'stdio' };

type Fields = Readonly<Record<string, v.GenericSchema>>;

/** The keys with which one client's entry says how to connect. Any other key is the author's own setting. */
export interface EntryKeys {
  /** Those that can hold the address. */
  readonly address: readonly [string, ...string[]];
  readonly headers: string;
  readonly command: string;
  /** Absent when `command` is a list of the program and its arguments. */
  readonly args?: string;
  readonly env: string;
  /** The one that names the transport. */
  readonly type?: string;
  /** The folder that a command starts in. */
  readonly folder?: string;
  /** The one for OAuth settings, which only an HTTP entry reads. */
  readonly login?: string;
  /** Those that supply `Authorization` in place of the plain header. `Dialect.override` reads them. */
  readonly overrides?: readonly string[];
  /** Those whose values are the names of variables, and so no secrets. */
  readonly variableNames?: readonly string[];
  readonly others?: readonly string[];
  /** Not for connecting: the author's own time limits, which `--deep` copies because they cannot name a command. */
  readonly timeouts?: readonly string[];
}

/** How one client spells an entry. */
export interface Dialect {
  readonly keys: EntryKeys;
  /** Which transport the client would choose. */
  readonly transport: (raw: JsonObject) => Transport | InvalidEntry;
  /** What the client demands of each key that it knows. A key that fails makes the entry invalid. */
  readonly fields: Fields;
  /** The same for keys that it looks at in an HTTP entry alone. */
  readonly httpFields?: Fields;
  /** Whether the client starts no server of this name. */
  readonly refusesName?: (name: string) => boolean;
  readonly request?: RequestHabits;
  /** Whether the client refuses its whole config over this invalid entry. */
  readonly isFatal?: (raw: JsonObject, problem: InvalidEntry) => boolean;
  /** Why the client may refuse an entry that it is read here to accept. That was not confirmed, so it only warns. */
  readonly doubt?: (raw: JsonObject) => InvalidEntry | undefined;
  readonly variables?: VariableSyntax;
  /** A credential that beats the plain header. */
  readonly override?: (raw: JsonObject, around: Surroundings) => Credential | undefined;
  /** The key with which the entry switches itself off, given its layers from the weakest to the strongest. */
  readonly switchedOff?: (...entries: readonly JsonObject[]) => string | undefined;
  /** Whether this is no entry of its own, but only switches a weaker one on or off. */
  readonly isSwitch?: (raw: JsonObject) => boolean;
  /** A new entry, less its headers. Absent when the client cannot speak HTTP. */
  readonly http?: (url: string) => JsonObject;
  /** Its HTTP entry is less certain than its command, so a new entry is the bridge where Studio's program is found. */
  readonly prefersBridge?: boolean;
  readonly stdio: (command: string, args: readonly string[]) => JsonObject;
}

export const STRINGS = v.array(v.string());
export const TABLE = v.custom<JsonObject>(isObject);
export const STRING_MAP = v.pipe(
  TABLE,
  v.check((table) => Object.values(table).every((value) => typeof value === 'string')),
);
export const MILLISECONDS = v.pipe(v.number(), v.integer(), v.minValue(1));

/** For clients whose type key is optional: it goes by `types` when there is one, and else by the keys present. */
export function transportByType(
  keys: EntryKeys & { readonly type: string },
  raw: JsonObject,
  types: Readonly<Record<string, Transport['kind']>>,
): Transport | InvalidEntry {
  const type = raw[keys.type];
  if (type === undefined) return transportOf(keys, raw, raw[keys.command] === undefined ? 'http' : 'stdio');
  const kind = typeof type === 'string' && Object.hasOwn(types, type) ? types[type] : undefined;
  return kind ? transportOf(keys, raw, kind) : invalid('unknown-type', keys.type);
}

/** That transport, provided that the entry has the key it needs. */
export function transportOf(
  keys: EntryKeys,
  raw: JsonObject,
  kind: Transport['kind'],
  urlKey = keys.address[0],
): Transport | InvalidEntry {
  const key = kind === 'stdio' ? keys.command : urlKey;
  if (raw[key] === undefined) return invalid('no-address', key);
  return kind === 'stdio' ? { kind } : { kind, urlKey };
}

/** The keys whose values the client would refuse in an entry of that transport or, with none given, of either. */
export function refusedKeys(
  { keys, fields, httpFields }: Dialect,
  raw: JsonObject,
  kind?: Transport['kind'],
): string[] {
  // A client does not even look at the keys of the other transport.
  const unread = kind === 'stdio' ? [...keys.address, keys.headers, keys.login] : [keys.command, keys.args, keys.env];
  return Object.entries({ ...fields, ...(kind !== 'stdio' && httpFields) })
    .filter(([key, schema]) => raw[key] !== undefined && !(kind && unread.includes(key)) && !v.is(schema, raw[key]))
    .map(([key]) => key);
}
