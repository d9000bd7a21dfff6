import { isObject, objectAt, valueAt, type Json, type JsonObject } from '../../../../model/json.ts';
import { appDataDir, inHome, pathsOf } from '../../../../platform/paths.ts';
import type { Client } from '../../../client.ts';
import { COMMON_KEYS } from '../../../dialects/common.ts';
import { invalid } from '../../../entry.ts';
import { MILLISECONDS, STRING_MAP, STRINGS, TABLE, transportByType } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { fieldsOf } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import type { Source } from '../../../source.ts';
import { refusedSetting } from './permissions.ts';
import { connectionTest } from './connection-test.ts';
import {
  configFiles,
  configFolders,
  configLayers,
  isOn,
  projectFolders,
  source,
  strongestIn,
  userDir,
} from './files.ts';
import { toolAccess } from './tool-access.ts';
import * as v from 'valibot';

const KEYS = { ...COMMON_KEYS, args: undefined, env: 'environment' };

const PHASE_LIMITS = v.pipe(
  TABLE,
  v.object({
    startup: v.optional(MILLISECONDS),
    catalog: v.optional(MILLISECONDS),
    execution: v.optional(MILLISECONDS),
  }),
);

export const opencode: Client = {
  id: 'opencode',
  name: 'opencode',
  knownFrom: { ran: '1.19.5' },
  words: {
    projectFolders: ['.opencode'],
    pathNames: [
      'opencode',
      'opencode.json',
      'opencode.jsonc',
      '.opencode.json',
      'config.json',
      'mcp.json',
      'agent',
      'agents',
    ],
    keys: ['mcp', 'servers', 'disabled', 'tools', 'permission', 'permissions', 'agent', 'mode', 'build'],
    variables: ['OPENCODE_CONFIG', 'OPENCODE_CONFIG_CONTENT', 'OPENCODE_CONFIG_DIR', 'OPENCODE_PERMISSION'],
  },
  managedByCcSwitch: true,
  program: 'opencode',
  versions: { package: 'opencode-ai' },
  traces: (host) => [userDir(host), inHome(host, '.opencode')],
  logName: /^opencode/i,
  merge: 'deep-valid',
  dialect: {
    keys: KEYS,
    transport: (raw) =>
      raw.type === undefined
        ? invalid('no-type', 'type')
        : transportByType(KEYS, raw, { remote: 'http', local: 'stdio' }),
    fields: {
      url: v.string(),
      headers: STRING_MAP,
      command: STRINGS,
      environment: STRING_MAP,
      enabled: v.boolean(),
      timeout: v.union([MILLISECONDS, PHASE_LIMITS]),
      oauth: v.union([v.literal(false), v.object({})]),
    },
    // Anything with `enabled` passes for a mere switch, and is then dropped in silence.
    isFatal: (raw) => typeof raw.enabled !== 'boolean',
    request: { sendsHost: true, dropsUserinfo: true },
    variables: { pattern: /\{(?:env:(?<name>[^}]+)|file:(?<file>[^}]+))\}/g, unset: 'empty' },
    switchedOff(...layers) {
      const last = layers.findLast((raw) => typeof raw.enabled === 'boolean' || raw.disabled === true);
      if (last?.enabled === undefined) return last && 'disabled';
      return last.enabled === false ? 'enabled' : undefined;
    },
    // Without `oauth: false`, a wrong token ends in a failed login with no message.
    http: (url) => ({ type: 'remote', url, oauth: false }),
    stdio: (command, args) => ({ type: 'local', command: [command, ...args] }),
  },
  sources: (reader, folder) => configFiles(reader.host, folder).flatMap((each) => withNestedKey(reader, each)),
  destinations: ({ host }) => ({
    user: strongestIn(host, 'user', userDir(host)),
    project: { ...strongestIn(host, 'project', host.cwd), folder: host.cwd },
  }),
  unreadFiles: ({ host }) =>
    [
      inHome(host, '.opencode.json'),
      pathsOf(host).join(userDir(host), 'mcp.json'),
      pathsOf(host).join(appDataDir(host), 'opencode', 'opencode.json'),
      inHome(host, '.config', 'opencode', 'opencode.json'),
    ].map((file) => ({ ...source('user', file), keep: true })),
  toolUse: {
    callLimit: {
      defaults: { http: 60_000, stdio: 60_000 },
      ceilings: { http: 350_000 },
      setting: { key: 'timeout', unitMs: 1 },
      configured: configuredLimit,
      knownBy: 'measured',
    },
    access: toolAccess,
    skillFolders,
  },
  refusedSetting,
  proxy: {
    variables: ['http_proxy', 'HTTP_PROXY', 'all_proxy', 'ALL_PROXY'],
    exemptions: ['no_proxy', 'NO_PROXY'],
    understands: ['networks', 'ports', 'spaces', 'star', 'listed-star'],
  },
  connectionTest,
};

/** `mcp.servers.NAME` works too, but within one file `mcp.NAME` replaces it. */
function withNestedKey(reader: Reader, flat: Source): Source[] {
  const document = reader.source(flat);
  const mcp = document.kind === 'parsed' ? objectAt(document.value, ['mcp']) : {};
  if (!isObject(mcp.servers) || isEntry(mcp.servers)) return [flat];
  const nested = { ...flat, key: ['mcp', 'servers'], hides: (name: string) => Object.hasOwn(mcp, name) };
  return [nested, { ...flat, hides: (name) => name === 'servers' }];
}

function isEntry(value: JsonObject): boolean {
  return typeof value.type === 'string' || typeof value.enabled === 'boolean';
}

/** The entry's own limit, or else the one for all servers. */
function configuredLimit(reader: Reader, server: Server, folder?: string): number | undefined {
  const shared = configLayers(reader, folder).map(
    ({ config }) =>
      limitIn(valueAt(config, ['experimental', 'mcp_timeout'])) ?? limitIn(objectAt(config, ['mcp', 'timeout'])),
  );
  const own = server.layers.map((layer) => limitIn(fieldsOf(layer).timeout));
  return [...shared, ...own].findLast((limit) => limit !== undefined);
}

/** Limits for each phase count only when they amount to one number. */
function limitIn(value: Json | undefined): number | undefined {
  const isOne = isObject(value) && value.startup === undefined && value.catalog === value.execution;
  const limit = isOne ? value.execution : value;
  return typeof limit === 'number' ? limit : undefined;
}

function skillFolders({ host }: Reader, folder?: string): string[] {
  const paths = pathsOf(host);
  const readsClaude = !isOn(host, 'OPENCODE_DISABLE_CLAUDE_CODE') && !isOn(host, 'OPENCODE_DISABLE_CLAUDE_CODE_SKILLS');
  const shared = isOn(host, 'OPENCODE_DISABLE_EXTERNAL_SKILLS') ? [] : ['.agents', ...(readsClaude ? ['.claude'] : [])];
  const all = [
    ...[host.home, ...projectFolders(host, folder)].flatMap((each) =>
      shared.map((name) => paths.join(each, name, 'skills')),
    ),
    ...configFolders(host, folder).flatMap((each) => [paths.join(each, 'skills'), paths.join(each, 'skill')]),
  ];
  return [...new Set(all)];
}
