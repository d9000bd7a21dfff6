import { variable } from '../../../../platform/host.ts';
import { inHome } from '../../../../platform/paths.ts';
import { keptByRepairs } from '../../../client-files.ts';
import { defineClient } from '../../../define-client.ts';
import { COMMON_FIELDS } from '../../../dialects/common.ts';
import { foldersHolding, skillsIn } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { fieldsOf } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import { strongestAt } from '../../../settings/layers.ts';
import { accessByLists, preApprovalIn, listsAt, permissionLists, prefixedRules } from '../../../settings/rule-lists.ts';
import type { AccessByTool, TimeoutByTransport } from '../../../tool-use.ts';
import { GEMINI_FILTER, hiddenByEntry } from '../../../tools/entry-filter.ts';
import { approvals, block } from './blocks.ts';
import {
  environment,
  files,
  KEYS,
  SETTINGS,
  settingsOf,
  source,
  sources,
  transport,
  userDir,
  userSource,
} from './files.ts';

const IDLE_VARIABLE = 'QWEN_CODE_MCP_TOOL_IDLE_TIMEOUT_MS';
const IDLE_MS = 300_000;

export const qwen = defineClient({
  id: 'qwen',
  name: 'Qwen Code',
  knownFrom: { ran: '0.24.4' },
  files,
  publicNames: {
    pathNames: ['qwen', 'qwen-code', 'QwenCode', 'system-defaults.json', 'mcpApprovals.json', 'trustedFolders.json'],
    keys: ['toolIdleTimeoutMs', 'exclude'],
    variables: ['QWEN_HOME', IDLE_VARIABLE],
  },
  program: 'qwen',
  dialect: {
    keys: KEYS,
    transport,
    fields: { ...COMMON_FIELDS, httpUrl: COMMON_FIELDS.url },
    variables: { pattern: /\$(?:(?<bare>\w+)|\{(?<name>[^}]+)\})/g, unset: 'literal' },
    http: (url) => ({ httpUrl: url }),
  },
  toolUse: {
    passedJob: ['relay'],
    resultLimit: { characters: 27_000, rest: 'in-file', shows: 'preview', knownBy: 'measured' },
    callLimit: {
      defaults: IDLE_MS,
      setting: { key: 'timeout', unitMs: 1 },
      configured: (_, server) => Number(fieldsOf(server).timeout) || 600_000,
      outer: idleTimeout,
      knownBy: 'measured',
    },
    access,
    preApproval: preApprovalIn(userSource),
    skillFolders: ({ host }, folder) => skillsIn(host, [userDir(host), '.agents'], folder, ['.qwen', '.agents']),
  },
  sources,
  unreadFiles: ({ host }) => [keptByRepairs(source('user', inHome(host, SETTINGS))), userSource(host, 'mcp.json')],
  folders: (reader) => foldersHolding(reader.host, Object.keys(approvals(reader)), [SETTINGS, '.mcp.json']),
  block,
  environment,
  proxy: {
    variables: ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'],
    emptyCounts: ['no_proxy'],
    understands: ['ports', 'spaces', 'star'],
  },
  connectionTest: {
    args: ['mcp', 'list'],
    env: (home) => ({ QWEN_HOME: home, QWEN_CODE_NO_RELAUNCH: 'true', QWEN_USAGE_STATISTICS_ENABLED: 'false' }),
    // An empty `.env` stops Qwen from loading one from a parent folder, which on Windows may be the user's real home.
    files: { '.env': '' },
    connects: (stdout, stderr) => / narraleaf: .* - (\w+)\r?\n/.exec(stdout + stderr)?.[1]?.startsWith('Connected'),
  },
});

/** How long Qwen waits for a tool call that reports no progress. Studio never reports progress. */
function idleTimeout(reader: Reader, folder?: string): TimeoutByTransport {
  const setting = strongestAt(settingsOf(reader, folder), 'mcp.toolIdleTimeoutMs');
  const asked = Number(setting?.value ?? variable({ ...reader.host, env: environment(reader, folder) }, IDLE_VARIABLE));
  const ms = asked >= 0 ? asked || Infinity : IDLE_MS;
  return { http: ms, stdio: ms };
}

function access(reader: Reader, server: Server, folder?: string): AccessByTool {
  const layers = settingsOf(reader, folder);
  const spelling = prefixedRules(server.name);
  const byName = { ...spelling, matches: (rule: string, tool: string) => rule === `mcp__${server.name}__${tool}` };
  const lists = permissionLists(layers, {
    deny: ['permissions.deny', 'tools.exclude'],
    allow: ['permissions.allow', 'tools.allowed'],
  });
  const isApproved = fieldsOf(server).trust === true || strongestAt(layers, 'tools.approvalMode')?.value === 'yolo';
  const disabled = accessByLists(listsAt(layers, 'tools.disabled', 'hidden'), byName);
  const ruled = accessByLists(lists, spelling);
  return ({ name }) =>
    hiddenByEntry(server, GEMINI_FILTER, name) ??
    disabled(name) ??
    ruled(name) ?? { verdict: isApproved ? 'allowed' : 'asks' };
}
