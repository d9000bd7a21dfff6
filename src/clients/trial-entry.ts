import { filterKeys, isList, stringsAt, type Json, type JsonObject } from '../model/json.ts';
import type { HttpEntry } from './entry.ts';
import type { Dialect } from './reading/dialect.ts';
import { fieldsOf } from './resolving/definitions.ts';
import type { Server } from './resolving/server.ts';

// Copies of an entry for a throw-away home. Only known keys are copied, since an unknown key might name a command.

/** The entry with its variables resolved, and the header that it would really send. */
export function httpTrialEntry(dialect: Dialect, server: Server, entry: HttpEntry): JsonObject {
  const { credential } = entry;
  const { login } = dialect.keys;
  // `localhost` may resolve to ::1, where Studio does not listen and another program could.
  const url = Object.assign(new URL(entry.url), { hostname: '127.0.0.1' });
  const authorization = credential.kind === 'header' && { Authorization: credential.value.reveal() };
  return {
    ...harmlessKeys(dialect, server),
    ...(login !== undefined && fieldsOf(server)[login] === false && { [login]: false }),
    [entry.urlKey]: url.href,
    [dialect.keys.headers]: { ...Object.fromEntries(entry.headers), ...authorization },
  };
}

/** The entry with this command in place of its own, and none of its variables. */
export function bridgeTrialEntry(
  dialect: Dialect,
  server: Server,
  program: string,
  args: readonly string[],
): JsonObject {
  return { ...dialect.stdio(program, args), ...harmlessKeys(dialect, server) };
}

/** Copies the entry's tool lists and on/off values that stand under `keys`. */
export function filtersOf(server: Server, keys: readonly string[] = []): JsonObject {
  return Object.fromEntries(
    Object.entries(fieldsOf(server))
      .filter(([key, value]) => keys.includes(key) && (isList(value) || typeof value === 'boolean'))
      .map(([key, value]) => [key, isList(value) ? stringsAt(value, []) : value]),
  );
}

function harmlessKeys({ keys }: Dialect, server: Server): JsonObject {
  const isPlain = (value: Json): boolean =>
    typeof value === 'number' || (typeof value === 'string' && /^[\w-]*$/.test(value));
  const copied = [keys.type, ...(keys.timeouts ?? [])];
  return filterKeys(fieldsOf(server), (key, value) => copied.includes(key) && isPlain(value));
}
