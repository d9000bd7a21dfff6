import { isObject, objectAt, valueAt, type Json, type JsonObject } from '../../../../model/json.ts';
import type { TextLimit } from '../../../../model/relay-options.ts';
import { inAppData, inHome, pathsOf } from '../../../../platform/paths.ts';
import { keptByRepairs } from '../../../client-files.ts';
import { defineClient } from '../../../define-client.ts';
import { skillsIn } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { fieldsOf } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import { strongestAt } from '../../../settings/layers.ts';
import type { Source } from '../../../source.ts';
import { DIALECT } from '../opencode-family/dialect.ts';
import { settingWithMissingFile } from '../opencode-family/file-references.ts';
import {
  configFiles,
  configSource,
  destinationsOf,
  externalSkillDirs,
  projectFolders,
  userDir,
} from '../opencode-family/files.ts';
import { familyLog } from '../opencode-family/log.ts';
import { toolAccess } from '../opencode-family/tool-access.ts';
import { connectionTest } from './connection-test.ts';
import { configFolders, NAMES, settingsOf } from './files.ts';
import { PERMISSIONS, refusedSetting } from './permissions.ts';

export const opencode = defineClient({
  id: 'opencode',
  name: 'opencode',
  knownFrom: { ran: '1.19.5' },
  publicNames: {
    projectFolders: ['.opencode'],
    pathNames: ['opencode', 'opencode.json', 'opencode.jsonc', '.opencode.json', 'agent', 'agents'],
    keys: ['provider', 'servers', 'permission', 'agent', 'mode', 'build'],
    variables: ['OPENCODE_CONFIG', 'OPENCODE_CONFIG_CONTENT', 'OPENCODE_CONFIG_DIR', 'OPENCODE_PERMISSION'],
  },
  managedByCcSwitch: true,
  program: 'opencode',
  versions: { package: 'opencode-ai' },
  installPaths: (host) => [userDir(NAMES, host), inHome(host, '.opencode')],
  log: familyLog(NAMES),
  process: { name: /^opencode(?:\.exe)?$/ },
  noCallCauses: ['model'],
  merge: 'deep-valid',
  dialect: DIALECT,
  sources: (reader, folder) => configFiles(NAMES, reader.host, folder).flatMap((each) => withNestedKey(reader, each)),
  destinations: ({ host }) => destinationsOf(NAMES, host),
  unreadFiles: ({ host }) =>
    [
      inHome(host, '.opencode.json'),
      pathsOf(host).join(userDir(NAMES, host), 'mcp.json'),
      inAppData(host, 'opencode', 'opencode.json'),
      inHome(host, '.config', 'opencode', 'opencode.json'),
    ].map((file) => keptByRepairs(configSource(NAMES, 'user', file))),
  toolUse: {
    passedJob: ['relay'],
    resultLimit: {
      bytes: 51_200,
      lines: 2000,
      configured: configuredResultLimit,
      rest: 'in-file',
      shows: 'head',
      knownBy: 'measured',
    },
    callLimit: {
      defaults: 60_000,
      ceilings: { http: 350_000 },
      setting: { key: 'timeout', unitMs: 1 },
      configured: configuredTimeout,
      knownBy: 'measured',
    },
    access: (reader, server, folder) => toolAccess(reader, server, folder, PERMISSIONS),
    skillFolders,
  },
  refusedSetting: (reader, folder) =>
    settingWithMissingFile(reader, settingsOf(reader, folder)) ?? refusedSetting(reader, folder),
  proxy: { variables: ['http_proxy', 'HTTP_PROXY', 'all_proxy', 'ALL_PROXY'] },
  connectionTest,
});

/** opencode also reads servers under `mcp.servers.NAME`. If the same file has `mcp.NAME`, that entry wins. */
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

function configuredTimeout(reader: Reader, server: Server, folder?: string): number | undefined {
  const shared = settingsOf(reader, folder).map(
    ({ config }) =>
      timeoutIn(valueAt(config, ['experimental', 'mcp_timeout'])) ?? timeoutIn(objectAt(config, ['mcp', 'timeout'])),
  );
  const own = server.definitions.map((each) => timeoutIn(fieldsOf(each).timeout));
  return [...shared, ...own].findLast((limit) => limit !== undefined);
}

function configuredResultLimit(reader: Reader, folder?: string): TextLimit {
  const [bytes, lines] = ['max_bytes', 'max_lines'].map((key) => {
    const value = strongestAt(settingsOf(reader, folder), ['tool_output', key])?.value;
    return typeof value === 'number' ? value : undefined;
  });
  return { bytes, lines };
}

function timeoutIn(value: Json | undefined): number | undefined {
  const isSingleValue = isObject(value) && value.startup === undefined && value.catalog === value.execution;
  const limit = isSingleValue ? value.execution : value;
  return typeof limit === 'number' ? limit : undefined;
}

function skillFolders({ host }: Reader, folder?: string): string[] {
  const own = configFolders(host, folder).flatMap((dir) =>
    ['skills', 'skill'].map((name) => pathsOf(host).join(dir, name)),
  );
  return [...new Set([...skillsIn(host, externalSkillDirs(NAMES, host), projectFolders(NAMES, host, folder)), ...own])];
}
