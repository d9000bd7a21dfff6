import * as v from 'valibot';
import { objectAt, stringsAt, valueAt, type JsonObject } from '../../../model/json.ts';
import { STRICT_JSON } from '../../../model/syntax.ts';
import { inHome, isSamePath, pathsOf } from '../../../platform/paths.ts';
import { defineClient } from '../../define-client.ts';
import {
  authorizationIn,
  COMMON_FIELDS,
  COMMON_KEYS,
  COMMON_TYPES,
  disabledWhen,
  typedStdio,
} from '../../dialects/common.ts';
import { invalid, type InvalidEntry } from '../../entry.ts';
import { skillsIn, sourceMaker } from '../../places.ts';
import { bearerFromVariable } from '../../reading/credential.ts';
import {
  MILLISECONDS,
  STRING_MAP,
  STRINGS,
  transportByType,
  transportOf,
  type Transport,
} from '../../reading/dialect.ts';
import type { Reader } from '../../reading/reader.ts';
import { BRACED } from '../../reading/variables.ts';
import { approvesProjectServer } from '../../settings/server-lists.ts';
import type { Block, Source } from '../../source.ts';

const TOKEN_VARIABLE_KEY = 'bearer_token_env';
const TIMEOUT_KEY = 'operation_timeout_ms';
const REJECTED_KEY = 'disabledMcpjsonServers';
const KEYS = {
  ...COMMON_KEYS,
  overrides: [TOKEN_VARIABLE_KEY],
  variableNames: [TOKEN_VARIABLE_KEY],
  others: ['environment'],
  timeouts: [TIMEOUT_KEY, 'startup_timeout_ms'],
};
const TYPES = { ...COMMON_TYPES, local: 'stdio' } as const;

const source = sourceMaker('fx', STRICT_JSON, ['mcpServers']);

/**
 * The fx coding agent. We do not search PATH for it, because a JSON viewer is also named `fx`. We never configure it
 * for HTTP, because it rejects a token written in its user-level config.
 */
export const fx = defineClient({
  id: 'fx',
  name: 'fx',
  knownFrom: { read: 'source' },
  publicNames: { projectFolders: ['.fx'], keys: ['workspaces', 'enableAllProjectMcpServers'] },
  installPaths: (host) => [inHome(host, '.fx')],
  logName: /^fx\b/i,
  dialect: {
    keys: KEYS,
    transport(raw) {
      const found = transport(raw);
      const isRequest = found.kind === 'http' || found.kind === 'sse';
      return isRequest && authorizationIn(raw, KEYS.headers) ? invalid('token-in-file', KEYS.headers) : found;
    },
    fields: {
      ...COMMON_FIELDS,
      command: v.union([v.string(), v.pipe(STRINGS, v.nonEmpty())]),
      environment: STRING_MAP,
      enabled: v.boolean(),
      required: v.boolean(),
      startup_timeout_ms: MILLISECONDS,
      [TIMEOUT_KEY]: MILLISECONDS,
    },
    variables: BRACED,
    override: (raw, { host }) => bearerFromVariable(raw, TOKEN_VARIABLE_KEY, host),
    http: undefined,
    switchedOff: disabledWhen('enabled', false),
    // fx accepts `command` as a list, but we write `command` and `args`, which other readers of `.mcp.json` need.
    stdio: typedStdio,
  },
  // In fx, a server in the user-level config overrides a project's server of the same name.
  sources: (reader, folder) => [...(folder === undefined ? [] : [projectSource(reader, folder)]), userSource(reader)],
  destinations: (reader) => ({ user: userSource(reader), project: projectSource(reader, reader.host.cwd) }),
  unreadFiles: ({ host }) => [source('user', inHome(host, '.fx', 'settings.json'))],
  toolUse: {
    callLimit: { defaults: 60_000, setting: { key: TIMEOUT_KEY, unitMs: 1 }, knownBy: 'read' },
    skillFolders: ({ host }, folder) => skillsIn(host, ['.agents', '.fx', '.claude'], folder),
  },
});

/** fx assumes that a server's entry with no `type` runs a command, so an entry with only a `url` is invalid. */
function transport(raw: JsonObject): Transport | InvalidEntry {
  if (raw.type !== undefined) return transportByType(KEYS, raw, TYPES);
  return raw.command === undefined && raw.url !== undefined
    ? invalid('no-type', KEYS.type)
    : transportOf(KEYS, raw, 'stdio');
}

/**
 * fx's user-level config. fx ignores `mcpServers` if the file has an `mcp` key. So in a file with only `mcpServers` we
 * use that key, because adding `mcp` would hide the user's other servers.
 */
function userSource({ host, settings }: Reader): Source {
  const file = inHome(host, '.fx', 'mcp.json');
  const root = settings(file);
  const key = root.mcp === undefined && root.mcpServers !== undefined ? 'mcpServers' : 'mcp';
  return source('user', file, { key: [key] });
}

/** A project's `.mcp.json`, which fx shares with Claude Code. Only in this file does fx accept an inline token. */
function projectSource(reader: Reader, folder: string): Source {
  return source('project', pathsOf(reader.host).join(folder, '.mcp.json'), {
    folder,
    borrowed: true,
    optional: true,
    dialect: { transport },
    // A project's server needs the user's approval, unless a user-level server of the same name overrides it.
    ignores: (name) => (userHasEntry(reader, name) ? undefined : projectBlock(reader, folder, name)),
  });
}

function userHasEntry(reader: Reader, name: string): boolean {
  const { target, key } = userSource(reader);
  return valueAt(reader.settings(target.file), [...key, name]) !== undefined;
}

function projectBlock({ host, settings }: Reader, folder: string, name: string): Block | undefined {
  const file = inHome(host, '.fx', 'settings.json');
  const records = Object.entries(objectAt(settings(file), ['workspaces']));
  const [, choices] = records.find(([key]) => isSamePath(host, key, host.files.realPath(folder))) ?? [];
  if (stringsAt(choices, [REJECTED_KEY]).includes(name)) return { reason: 'listed', file, key: REJECTED_KEY };
  return approvesProjectServer(objectAt(choices, []), name) ? undefined : { reason: 'unapproved' };
}
