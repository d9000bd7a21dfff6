import * as v from 'valibot';
import type { JsonObject } from '../../../../model/json.ts';
import { inHome } from '../../../../platform/paths.ts';
import { keptByRepairs } from '../../../client-files.ts';
import { defineClient } from '../../../define-client.ts';
import { authorizationIn, COMMON_FIELDS, COMMON_KEYS, disabledWhen, WHOLE_SECONDS } from '../../../dialects/common.ts';
import type { Credential } from '../../../entry.ts';
import { foldersHolding, repositoryFolders, skillsIn } from '../../../places.ts';
import { bearerFromVariable } from '../../../reading/credential.ts';
import { transportOf } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { BRACED_OR_BARE, type ExpansionContext } from '../../../reading/variables.ts';
import { definitionsIn } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import { readLayer } from '../../../settings/layers.ts';
import { addRuleEdits } from '../../../settings/rule-lists.ts';
import { listedBlock } from '../../../settings/server-lists.ts';
import type { Block } from '../../../source.ts';
import {
  files,
  isTrusted,
  PROJECT_FILE,
  readsOtherApp,
  source,
  sources,
  trustRecords,
  userDir,
  userPath,
  userSource,
} from './files.ts';
import { access } from './tool-access.ts';

const KEYS = {
  ...COMMON_KEYS,
  overrides: ['bearer_token_env_var'],
  variableNames: ['bearer_token_env_var'],
  timeouts: ['startup_timeout_sec'],
} as const;

export const grok = defineClient({
  id: 'grok',
  name: 'Grok Build',
  knownFrom: { ran: '1.0.41' },
  files,
  publicNames: {
    pathNames: ['grok', 'managed_config.toml', 'trusted_folders.toml'],
    keys: ['mcp_servers', 'disabled_mcp_servers', 'disabled_mcp_tools', 'tool_timeouts', 'permission', 'rules'],
  },
  program: 'grok',
  // An unrelated program also creates `~/.grok`, so we detect Grok Build by the files inside that folder.
  installPaths: (host) => ['config.toml', 'docs'].map((name) => userPath(host, name)),
  merge: 'first-valid',
  dialect: {
    keys: KEYS,
    // Grok uses Streamable HTTP for any server with a URL, whatever `type` the server's entry has.
    transport: (raw) => transportOf(KEYS, raw, raw.command === undefined ? 'http' : 'stdio'),
    fields: {
      ...COMMON_FIELDS,
      enabled: v.boolean(),
      startup_timeout_sec: WHOLE_SECONDS,
      tool_timeout_sec: WHOLE_SECONDS,
    },
    request: { native: true, dropsBadHeaders: true },
    variables: BRACED_OR_BARE,
    override,
    refusesName: (name) => !/^[A-Za-z_][\w-]*$/.test(name) || /__|_$/.test(name),
    switchedOff: disabledWhen('enabled', false),
  },
  toolUse: {
    passedJob: ['relay'],
    resultLimit: { bytes: 20_000, rest: 'in-file', knownBy: 'measured' },
    callLimit: {
      // This tool-call timeout is from Grok's docs. We saw Grok complete a 20-minute call over both HTTP and stdio.
      defaults: 6_000_000,
      setting: { key: 'tool_timeout_sec', unitMs: 1000 },
      knownBy: 'read',
    },
    access,
    preApproval: (reader, { name }) =>
      addRuleEdits(reader, userSource(reader.host).target, ['permission', 'allow'], `MCPTool(${name}__*)`),
    // Grok renames each tool to `SERVER__TOOL`, and drops it if that has a second `__` or an unusual symbol.
    dropsTool: (name) => /^_|__|[^\w-]/.test(name),
    skillFolders,
  },
  sources,
  unreadFiles: ({ host }) => [keptByRepairs(source('user', inHome(host, PROJECT_FILE)))],
  folders: (reader) => foldersHolding(reader.host, Object.keys(trustRecords(reader)), [PROJECT_FILE, '.mcp.json']),
  block,
  proxy: {
    variables: ['HTTP_PROXY', 'http_proxy', 'ALL_PROXY', 'all_proxy'],
    exemptions: ['NO_PROXY', 'no_proxy'],
    emptyCounts: ['HTTP_PROXY', 'ALL_PROXY', 'NO_PROXY'],
    understands: ['networks'],
  },
  connectionTest: {
    args: ['mcp', 'doctor', 'narraleaf', '--json'],
    env: (home) => ({
      GROK_HOME: home,
      GROK_DISABLE_AUTOUPDATER: '1',
      GROK_CLAUDE_MCPS_ENABLED: 'false',
      GROK_CURSOR_MCPS_ENABLED: 'false',
    }),
    // Grok reports `healthy: false` whenever it drops a tool, so success is read from its "handshake OK" message.
    connects: (stdout) => (stdout.includes('"healthy"') ? stdout.includes('"handshake OK"') : undefined),
  },
});

/**
 * Returns why Grok will not start a server: it is disabled, or an untrusted project defines a server of that name. An
 * untrusted project's server also blocks a user-level server with the same name.
 */
function block(reader: Reader, { name }: Server, folder?: string): Block | undefined {
  const listed = listedBlock([readLayer(reader, userSource(reader.host))], 'disabled_mcp_servers', name);
  if (listed || folder === undefined || isTrusted(reader, folder)) return listed;
  const defining = sources(reader, folder).findLast(
    (each) => each.folder !== undefined && definitionsIn(reader, each).some((definition) => definition.name === name),
  );
  return defining && { reason: 'untrusted', file: defining.target.file };
}

function override(raw: JsonObject, { host }: ExpansionContext): Credential | undefined {
  const bearer = bearerFromVariable(raw, 'bearer_token_env_var', host);
  return bearer?.kind === 'unset' && authorizationIn(raw, KEYS.headers) ? undefined : bearer;
}

function skillFolders(reader: Reader, folder?: string): string[] {
  const { host } = reader;
  const apps = ['claude', 'cursor'].filter((app) => readsOtherApp(reader, app, 'skills'));
  const others = ['.agents', ...apps.map((app) => `.${app}`)];
  const trusted = folder !== undefined && isTrusted(reader, folder) ? repositoryFolders(host, folder) : [];
  return skillsIn(host, [userDir(host), ...others], trusted, ['.grok', ...others]);
}
