import { filterKeys, isList, stringsAt, type Json, type JsonObject } from '../model/json.ts';
import type { HttpEntry } from './entry.ts';
import type { Dialect } from './reading/dialect.ts';
import { fieldsOf } from './resolving/definitions.ts';
import type { Server } from './resolving/server.ts';

// Builds the server entries with which a real client is tested in a temporary home. Only known keys are copied from the
// author's entry, since an unknown key might name a command to run.

/** Copies an HTTP entry for a connection test, with variables expanded and the real `Authorization` header. */
export function httpTrialEntry(dialect: Dialect, server: Server, entry: HttpEntry): JsonObject {
  const { credential } = entry;
  const { login } = dialect.keys;
  // `localhost` may resolve to ::1, where Studio does not listen and another program could.
  const url = Object.assign(new URL(entry.url), { hostname: '127.0.0.1' });
  const authorization = credential.kind === 'header' && { Authorization: credential.value.reveal() };
  return {
    ...typeAndTimeouts(dialect, server),
    ...(login !== undefined && fieldsOf(server)[login] === false && { [login]: false }),
    [entry.urlKey]: url.href,
    [dialect.keys.headers]: { ...Object.fromEntries(entry.headers), ...authorization },
  };
}

/** Builds a server entry for a connection test. It runs `program`, and omits the `env` of the user's own entry. */
export function bridgeTrialEntry(
  dialect: Dialect,
  server: Server,
  program: string,
  args: readonly string[],
): JsonObject {
  return { ...dialect.stdio(program, args), ...typeAndTimeouts(dialect, server) };
}

/** Copies the given `keys` from a server's config entry, keeping only lists (of tool names) and booleans. */
export function filtersOf(server: Server, keys: readonly string[] = []): JsonObject {
  return Object.fromEntries(
    Object.entries(fieldsOf(server))
      .filter(([key, value]) => keys.includes(key) && (isList(value) || typeof value === 'boolean'))
      .map(([key, value]) => [key, isList(value) ? stringsAt(value, []) : value]),
  );
}

function typeAndTimeouts({ keys }: Dialect, server: Server): JsonObject {
  const isPlain = (value: Json): boolean =>
    typeof value === 'number' || (typeof value === 'string' && /^[\w-]*$/.test(value));
  const copied = [keys.type, ...(keys.timeouts ?? [])];
  return filterKeys(fieldsOf(server), (key, value) => copied.includes(key) && isPlain(value));
}
