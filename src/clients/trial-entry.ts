import { filterKeys, isList, stringsAt, type Json, type JsonObject } from '../model/json.ts';
import type { HttpEntry } from './entry.ts';
import type { Dialect } from './reading/dialect.ts';
import { fieldsOf } from './resolving/definitions.ts';
import type { Server } from './resolving/server.ts';

// `doctor --deep` tests a real client in a temporary home folder. This file builds the server entry for that test. Only
// known keys are copied from the user's entry, because an unknown key might name a command to run.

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

export function bridgeTrialEntry(
  dialect: Dialect,
  server: Server,
  program: string,
  args: readonly string[],
): JsonObject {
  return { ...dialect.stdio(program, args), ...typeAndTimeouts(dialect, server) };
}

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
