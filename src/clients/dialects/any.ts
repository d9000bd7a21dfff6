import type { EditObject } from '../../model/edit.ts';
import { isObject, objectAt, type Json, type JsonObject } from '../../model/json.ts';
import { CLIENTS } from '../index.ts';
import type { EntryKeys } from '../reading/dialect.ts';
import { FOREIGN_KEYS } from './common.ts';

// A server entry that was pasted from elsewhere may use any client's key names. The functions here recognise the keys
// of all clients, in any letter case and with or without underscores.

type Role = Exclude<keyof EntryKeys, 'timeouts'>;

const ROLES: readonly Role[] = [
  'address',
  'headers',
  'command',
  'args',
  'env',
  'type',
  'folder',
  'login',
  'overrides',
  'variableNames',
  'others',
];

const ALL_KEYS: readonly EntryKeys[] = [FOREIGN_KEYS, ...CLIENTS.map(({ dialect }) => dialect.keys)];
const KEYS_BY_ROLE = new Map(
  ROLES.map((role) => [role, new Set(ALL_KEYS.flatMap((keys) => keys[role] ?? []).map(normalKey))]),
);

/** Whether any client uses the config key `key` for the purpose `role`. For example, Goose's `uri` is an `address`. */
export function isKeyFor(role: Role, key: string): boolean {
  return KEYS_BY_ROLE.get(role)?.has(normalKey(key)) ?? false;
}

export function isConnectionKey(key: string): boolean {
  return ROLES.some((role) => isKeyFor(role, key));
}

export function isFilterKey(key: string): boolean {
  return /^(?:enabled|disabled|include|exclude|allowed|blocked|available)?tools$/.test(normalKey(key));
}

/**
 * Whether any client uses this key of a server's entry to let tools run without asking, as with `autoApprove`. A
 * `tools` table counts too, because Codex keeps an approval mode for each tool there.
 */
export function isApproval(key: string, value: Json): boolean {
  const name = normalKey(key);
  return /^(?:autoapprove|alwaysallow|trust)$|approvalmode$/.test(name) || (name === 'tools' && isObject(value));
}

export function looksLikeEntry(value: Json | undefined): boolean {
  return isObject(value) && (hasCommand(value) || valuesWithRole('address', value).some((field) => !isObject(field)));
}

export function hasCommand(raw: EditObject): boolean {
  return Object.entries(raw).some(([key, field]) => isKeyFor('command', key) && !isObject(field));
}

export function valuesWithRole(role: Role, raw: JsonObject): Json[] {
  return Object.entries(raw).flatMap(([key, value]) => (isKeyFor(role, key) ? [value] : []));
}

export function headersOf(raw: JsonObject): [string, Json][] {
  return valuesWithRole('headers', raw).flatMap((table) => Object.entries(objectAt(table, [])));
}

export function commandWords(raw: JsonObject): string[] {
  return [...valuesWithRole('command', raw), ...valuesWithRole('args', raw)]
    .flat()
    .filter((word) => typeof word === 'string');
}

function normalKey(key: string): string {
  return key.toLowerCase().replaceAll('_', '');
}
