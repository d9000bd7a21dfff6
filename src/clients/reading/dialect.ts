import * as v from 'valibot';
import { isObject, type JsonObject } from '../../model/json.ts';
import { invalid, type Credential, type InvalidEntry } from '../entry.ts';
import type { HttpBehaviour } from './request.ts';
import type { ExpansionContext, VariableSyntax } from './variables.ts';

export type Transport = { readonly kind: 'http' | 'sse'; readonly urlKey: string } | { readonly kind: 'stdio' };

type Fields = Readonly<Record<string, v.GenericSchema>>;

/** The key names that one client uses, in an MCP server's config entry, to say how to connect. */
export interface EntryKeys {
  readonly address: readonly [string, ...string[]];
  readonly headers: string;
  readonly command: string;
  /** The key for a command's arguments. Absent when `command` is a list of the program and its arguments. */
  readonly args?: string;
  readonly env: string;
  readonly type?: string;
  readonly folder?: string;
  readonly login?: string;
  /** The keys that supply a token in place of the `Authorization` header, such as `bearer_token_env_var`. */
  readonly overrides?: readonly string[];
  /** The keys whose values are names of environment variables. Those values are not secret. */
  readonly variableNames?: readonly string[];
  readonly others?: readonly string[];
  /** The keys that hold timeouts, which are safe for `doctor --deep` to copy into its test config. */
  readonly timeouts?: readonly string[];
}

/** The format of an MCP server's entry in one client's config, and how that client interprets it. */
export interface Dialect {
  readonly keys: EntryKeys;
  readonly transport: (raw: JsonObject) => Transport | InvalidEntry;
  readonly fields: Fields;
  readonly httpFields?: Fields;
  readonly refusesName?: (name: string) => boolean;
  readonly request?: HttpBehaviour;
  /** Whether this invalid server entry makes the client reject its whole config, with all other servers in it. */
  readonly isFatal?: (raw: JsonObject, problem: InvalidEntry) => boolean;
  /** The key that marks a server as required, as Codex's `required` does. If that server fails, the client stops. */
  readonly requiredKey?: string;
  /** Finds a reason why the client might reject a server's entry. It is a guess, so `doctor` only warns about it. */
  readonly possibleProblem?: (raw: JsonObject) => InvalidEntry | undefined;
  readonly variables?: VariableSyntax;
  readonly override?: (raw: JsonObject, around: ExpansionContext) => Credential | undefined;
  /** Returns the key, if any, that disables a server, given its entries in all config files, lowest priority first. */
  readonly switchedOff?: (...entries: readonly JsonObject[]) => string | undefined;
  /** Whether a server's entry, such as `{"enabled": false}`, only turns on or off a server from another config file. */
  readonly isSwitch?: (raw: JsonObject) => boolean;
  /** Builds a config entry for an HTTP server, without headers. Absent if we cannot set this client up for HTTP. */
  readonly http?: (url: string) => JsonObject;
  /** True to prefer Studio's stdio server, because we are unsure of this client's config format for HTTP servers. */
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

export function refusedKeys(
  { keys, fields, httpFields }: Dialect,
  raw: JsonObject,
  kind?: Transport['kind'],
): string[] {
  // Do not validate the keys of the other transport (such as `url` on a stdio server), because clients ignore them.
  const unread = kind === 'stdio' ? [...keys.address, keys.headers, keys.login] : [keys.command, keys.args, keys.env];
  return Object.entries({ ...fields, ...(kind !== 'stdio' && httpFields) })
    .filter(([key, schema]) => raw[key] !== undefined && !(kind && unread.includes(key)) && !v.is(schema, raw[key]))
    .map(([key]) => key);
}
