import type { EditObject } from '../model/edit.ts';
import {
  filterKeys,
  isList,
  isObject,
  objectAt,
  stringsAt,
  type Json,
  type JsonObject,
  type KeyPath,
} from '../model/json.ts';
import { Secret } from '../model/secret.ts';
import { headersOf, isApproval, isConnectionKey, isFilterKey, isKeyFor } from './dialects/any.ts';
import type { HttpEntry } from './entry.ts';
import { isAuthorization } from './reading/credential.ts';
import { refusedKeys, type Dialect } from './reading/dialect.ts';
import { addressIndex } from './reading/mcp-remote.ts';
import { headerBreaksRequest } from './reading/request.ts';

export interface Command {
  readonly program: string;
  readonly args: readonly string[];
}

export function hasConnection(raw: Json): boolean {
  return !isObject(raw) || Object.keys(raw).some(isConnectionKey);
}

export function withoutConnection(raw: JsonObject): JsonObject {
  return filterKeys(raw, (key) => !isConnectionKey(key));
}

export function asHttp(dialect: Dialect, raw: JsonObject, url: string): JsonObject | undefined {
  const { http, keys, request = {} } = dialect;
  if (!http) return undefined;
  const found = headersOf(raw);
  const headers = Object.fromEntries(
    found.filter(([name, value]) => typeof value === 'string' && !headerBreaksRequest(name, value, url, request)),
  );
  const valid = withoutRefusedKeys(dialect, raw);
  const overrides = filterKeys(valid, (key) => keys.overrides?.includes(key) ?? false);
  const connection = { ...http(url), ...(found.length > 0 && { [keys.headers]: headers }), ...overrides };
  return { ...connection, ...withoutConnection(valid) };
}

export function asCommand(
  dialect: Dialect,
  raw: JsonObject,
  command: Command & { readonly keepEnv: boolean },
): JsonObject {
  const valid = withoutRefusedKeys(dialect, raw);
  const env = filterKeys(valid, (key) => command.keepEnv && (key === dialect.keys.env || key === dialect.keys.folder));
  return { ...dialect.stdio(command.program, command.args), ...env, ...withoutConnection(valid) };
}

export function withUrl(raw: JsonObject, entry: HttpEntry, url: string): JsonObject {
  const key = entry.urlKey;
  if (!entry.wrapper) return { ...raw, [key]: url };
  const words = stringsAt(raw, [key]);
  const index = addressIndex(words);
  return { ...raw, [key]: index === -1 ? [...words, url] : words.with(index, url) };
}

/**
 * Writes Studio's token into the `Authorization` header of a server's entry. Headers under a key that this client does
 * not read are moved to the right key, and any other `Authorization` value is removed.
 */
export function withToken(dialect: Dialect, raw: JsonObject, token: Secret): EditObject {
  const headers = objectAt(raw, [dialect.keys.headers]);
  const name = Object.keys(headers).find(isAuthorization) ?? 'Authorization';
  const misplaced = Object.keys(raw).filter((key) => key !== dialect.keys.headers && isKeyFor('headers', key));
  const carried = Object.fromEntries(misplaced.flatMap((key) => Object.entries(objectAt(raw, [key]))));
  const others = filterKeys({ ...carried, ...headers }, (key) => key === name || !isAuthorization(key));
  const value = new Secret(`Bearer ${token.reveal()}`);
  const kept = filterKeys(raw, (key) => !misplaced.includes(key) && !isAuthorization(key));
  return { ...kept, [dialect.keys.headers]: { ...others, [name]: value } };
}

export function withoutHeader(dialect: Dialect, raw: JsonObject, header: string): JsonObject {
  const headers = objectAt(raw, [dialect.keys.headers]);
  const names = Object.keys(headers).filter((name) => name.toLowerCase() === header);
  return names.reduce((result, name) => withoutKey(result, [dialect.keys.headers, name]), raw);
}

export function withoutKey(raw: JsonObject, [key, ...rest]: KeyPath): JsonObject {
  if (key === undefined) return raw;
  const inner = rest.length > 0 ? withoutKey(objectAt(raw, [key]), rest) : {};
  return Object.keys(inner).length > 0 ? { ...raw, [key]: inner } : filterKeys(raw, (each) => each !== key);
}

export function withoutApprovals(raw: JsonObject): JsonObject {
  return filterKeys(raw, (key, value) => !isApproval(key, value));
}

export function toolFiltersOf(raw: JsonObject): JsonObject {
  return filterKeys(raw, (key, value) => isFilterKey(key) && isList(value));
}

/**
 * Drops the keys of a server's entry whose values the client rejects. A tool filter that was written as a string, such
 * as `"a, b"`, is converted to a list instead of being dropped.
 */
function withoutRefusedKeys(dialect: Dialect, raw: JsonObject): JsonObject {
  const lists = refusedKeys(dialect, raw).flatMap((key) => {
    const value = raw[key];
    return isFilterKey(key) && typeof value === 'string' ? [[key, value.match(/[^\s,]+/g) ?? []] as const] : [];
  });
  const mended = { ...raw, ...Object.fromEntries(lists) };
  const refused = refusedKeys(dialect, mended);
  return filterKeys(mended, (key) => !refused.includes(key));
}
