import * as v from 'valibot';
import { objectAt, type Json, type JsonObject } from '../../model/json.ts';
import type { PublicNames } from '../client.ts';
import { isAuthorization } from '../reading/credential.ts';
import { STRING_MAP, STRINGS, type Dialect, type EntryKeys } from '../reading/dialect.ts';

// This file describes the usual format of an MCP server's entry. Most clients copied it from Claude Desktop.

export const COMMON_KEYS = {
  address: ['url'],
  headers: 'headers',
  command: 'command',
  args: 'args',
  env: 'env',
  type: 'type',
  folder: 'cwd',
  login: 'oauth',
  timeouts: ['timeout'],
} as const satisfies EntryKeys;

export const COMMON_FIELDS = {
  url: v.string(),
  headers: STRING_MAP,
  command: v.string(),
  args: STRINGS,
  env: STRING_MAP,
};

export const WHOLE_SECONDS = v.pipe(v.number(), v.integer(), v.minValue(0));

/** Server entry keys that users copy from the docs of unsupported apps, or of a client's older versions. */
export const FOREIGN_KEYS = {
  ...COMMON_KEYS,
  address: ['serverUrl', 'baseUrl'],
  type: 'transport',
  others: ['authorization'],
} as const satisfies EntryKeys;

export const USUAL_FILE_NAMES = [
  'mcp.json',
  '.mcp.json',
  'mcp_settings.json',
  'mcp_config.json',
  'mcp-config.json',
  'mcp_servers.json',
];

export const COMMON_PUBLIC_NAMES: PublicNames = {
  projectFolders: ['.agents'],
  pathNames: [
    ...USUAL_FILE_NAMES,
    'settings.json',
    'settings.local.json',
    'config.json',
    'config.toml',
    'skills',
    'User',
  ],
  keys: [
    'mcpServers',
    'mcp',
    'projects',
    'description',
    'tools',
    'permissions',
    'allow',
    'ask',
    'deny',
    'allowed',
    'excluded',
    'includeTools',
    'excludeTools',
    'trust',
    'enabled',
    'disabled',
    'enabledTools',
    'disabledTools',
    'disabledMcpServers',
    'allowedMcpServers',
    'deniedMcpServers',
    'enabledMcpjsonServers',
    'disabledMcpjsonServers',
  ],
};

/** The default map from a server entry's `type` to its transport. These are the types that Claude Code accepts. */
export const COMMON_TYPES = { http: 'http', 'streamable-http': 'http', sse: 'sse', stdio: 'stdio' } as const;

export function authorizationIn(raw: JsonObject, key: string): [string, Json] | undefined {
  return Object.entries(objectAt(raw, [key])).find(([name]) => isAuthorization(name));
}

export function typedHttp(url: string): JsonObject {
  return { type: 'http', url };
}

export function typedStdio(command: string, args: readonly string[]): JsonObject {
  return { type: 'stdio', command, args };
}

/**
 * Makes a function that checks whether a server is disabled by `key` having `value`, as in `enabled: false`. If several
 * config files set the key, the highest-priority file decides.
 */
export function disabledWhen(key: string, value: boolean): Dialect['switchedOff'] {
  return (...entries) => (entries.findLast((raw) => key in raw)?.[key] === value ? key : undefined);
}
