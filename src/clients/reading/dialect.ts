import * as v from 'valibot';
import { isObject, type JsonObject } from '../../model/json.ts';
import { invalid, type Credential, type InvalidEntry } from '../entry.ts';
import type { RequestHabits } from './request.ts';
import type { Surroundings, VariableSyntax } from './variables.ts';

export type Transport = { readonly kind: 'http' | 'sse'; readonly urlKey: string } | { readonly kind: 'stdio' };

type Fields = Readonly<Record<string, v.GenericSchema>>;

/** The keys with which one client's entry says how to connect. Any other key is the author's own setting. */
export interface EntryKeys {
  /** The keys that can hold the address. */
  readonly address: readonly [string, ...string[]];
  readonly headers: string;
  readonly command: string;
  /** The key for a command's arguments. Absent when `command` is a list of the program and its arguments. */
  readonly args?: string;
  readonly env: string;
  /** The key that names the transport. */
  readonly type?: string;
  /** The key for the folder that a command starts in. */
  readonly folder?: string;
  /** The key for OAuth settings, which only an HTTP entry uses. */
  readonly login?: string;
  /** The keys that supply `Authorization` in place of the plain header. `Dialect.override` reads them. */
  readonly overrides?: readonly string[];
  /** The keys whose values are the names of variables, and so no secrets. */
  readonly variableNames?: readonly string[];
  readonly others?: readonly string[];
  /** The keys of the author's time limits. `--deep` copies them, because they cannot name a command. */
  readonly timeouts?: readonly string[];
}

/** How one client spells an entry. */
export interface Dialect {
  readonly keys: EntryKeys;
  /** Which transport the client would choose. */
  readonly transport: (raw: JsonObject) => Transport | InvalidEntry;
  /** What the client demands of each key that it knows. A key that fails makes the entry invalid. */
  readonly fields: Fields;
  /** Like `fields`, for the keys that the client checks only in an HTTP entry. */
  readonly httpFields?: Fields;
  /** Whether the client starts no server of this name. */
  readonly refusesName?: (name: string) => boolean;
  readonly request?: RequestHabits;
  /** Whether the client refuses its whole config over this invalid entry. */
  readonly isFatal?: (raw: JsonObject, problem: InvalidEntry) => boolean;
  /** The key with which an entry says that the client must not start without this server. */
  readonly requiredKey?: string;
  /** Why the client may refuse an entry that this dialect accepts. The refusal is unconfirmed, so it only warns. */
  readonly doubt?: (raw: JsonObject) => InvalidEntry | undefined;
  readonly variables?: VariableSyntax;
  /** A credential that beats the plain header. */
  readonly override?: (raw: JsonObject, around: Surroundings) => Credential | undefined;
  /** The key with which the entry switches itself off, given each file's entry from the weakest to the strongest. */
  readonly switchedOff?: (...entries: readonly JsonObject[]) => string | undefined;
  /** Whether `raw` only switches a weaker file's entry on or off, and is no server itself. */
  readonly isSwitch?: (raw: JsonObject) => boolean;
  /** Builds a new HTTP entry, without headers. Absent when the client cannot be given one. */
  readonly http?: (url: string) => JsonObject;
  /** We are less sure of the client's HTTP form, so the bridge is preferred where the relay is not used. */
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

/** Picks the transport by the entry's type. An entry with no type is a command if it has one, and else HTTP. */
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

/** The transport `kind`, or an invalid entry when `raw` lacks the command or address that `kind` needs. */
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
