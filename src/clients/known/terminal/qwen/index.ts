import { isList, objectAt, stringsAt, valueAt, type Json, type JsonObject } from '../../../../model/json.ts';
import type { StudioTool } from '../../../../model/of-studio/tools.ts';
import { STRICT_JSON, type Syntax } from '../../../../model/syntax.ts';
import { variable, type Env, type Host } from '../../../../platform/host.ts';
import { ancestors, inHome, isSamePath, isWithin, pathsOf } from '../../../../platform/paths.ts';
import type { Client } from '../../../client.ts';
import { COMMON_FIELDS, COMMON_KEYS } from '../../../dialects/common.ts';
import { GEMINI_FILTER, hiddenByEntry } from '../../../tools/entry-filter.ts';
import type { InvalidEntry } from '../../../entry.ts';
import { foldersHolding, homePathFromVariable, pathFromVariable, sourceMaker, systemDir } from '../../../places.ts';
import { transportOf, type Transport } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { accessByLists, addingRule, listsIn, prefixedRules, valuesIn } from '../../../reading/rule-lists.ts';
import { matchesWildcard } from '../../../reading/wildcard.ts';
import { fieldsOf } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import type { Block, Source } from '../../../source.ts';
import type { OuterLimit, ToolAccess } from '../../../tool-use.ts';

const SHARED_SYNTAX: Syntax = { ...STRICT_JSON, comments: true, invalidUtf8: true };
const SETTINGS = '.qwen/settings.json';
const KEYS = { ...COMMON_KEYS, address: ['url', 'httpUrl'], timeouts: ['timeout', 'discoveryTimeoutMs'] } as const;
const IDLE_KEY = ['mcp', 'toolIdleTimeoutMs'];
const IDLE_VARIABLE = 'QWEN_CODE_MCP_TOOL_IDLE_TIMEOUT_MS';
const IDLE_MS = 300_000;

const source = sourceMaker('qwen', { ...SHARED_SYNTAX, bom: true }, ['mcpServers']);
const shared = sourceMaker('qwen', SHARED_SYNTAX, ['mcpServers']);

export const qwen: Client = {
  id: 'qwen',
  name: 'Qwen Code',
  knownFrom: { ran: '0.24.4' },
  words: {
    projectFolders: ['.qwen', '.agents'],
    pathNames: [
      'qwen',
      'qwen-code',
      'QwenCode',
      'settings.json',
      'system-defaults.json',
      'mcp.json',
      '.mcp.json',
      'mcpApprovals.json',
      'trustedFolders.json',
      'skills',
    ],
    keys: [
      'mcpServers',
      'mcp',
      'allowed',
      'excluded',
      'toolIdleTimeoutMs',
      'includeTools',
      'excludeTools',
      'trust',
      'description',
      'tools',
      'disabled',
      'exclude',
      'permissions',
      'allow',
      'ask',
      'deny',
    ],
    variables: ['QWEN_HOME', IDLE_VARIABLE],
  },
  program: 'qwen',
  traces: (host) => [userPath(host, '')],
  logName: /^qwen/i,
  merge: 'whole',
  dialect: {
    keys: KEYS,
    transport,
    fields: { ...COMMON_FIELDS, httpUrl: COMMON_FIELDS.url },
    variables: { pattern: /\$(?:(?<bare>\w+)|\{(?<name>[^}]+)\})/g, unset: 'literal' },
    http: (url) => ({ httpUrl: url }),
    stdio: (command, args) => ({ command, args }),
  },
  toolUse: {
    callLimit: {
      defaults: { http: IDLE_MS, stdio: IDLE_MS },
      setting: { key: 'timeout', unitMs: 1 },
      configured: (_, server) => Number(fieldsOf(server).timeout) || 600_000,
      outer: idleLimit,
      knownBy: 'measured',
    },
    access,
    preApproval: (reader, { name }) =>
      addingRule(reader, userSource(reader.host).target, ['permissions', 'allow'], `mcp__${name}`),
    skillFolders: ({ host }, folder) => [
      userPath(host, 'skills'),
      inHome(host, '.agents', 'skills'),
      ...(folder === undefined ? [] : ['.qwen', '.agents'].map((name) => pathsOf(host).join(folder, name, 'skills'))),
    ],
  },
  sources,
  destinations: ({ host }) => ({ user: userSource(host), project: projectSource(host, host.cwd) }),
  unreadFiles: ({ host }) => [
    { ...source('user', inHome(host, SETTINGS)), keep: true },
    source('user', userPath(host, 'mcp.json')),
  ],
  folders: (reader) => foldersHolding(reader.host, Object.keys(approvals(reader)), [SETTINGS, '.mcp.json']),
  block,
  environment,
  proxy: {
    variables: ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'],
    exemptions: ['no_proxy', 'NO_PROXY'],
    emptyCounts: ['no_proxy'],
    understands: ['ports', 'spaces', 'star'],
  },
  connectionTest: {
    args: ['mcp', 'list'],
    env: (home) => ({ QWEN_HOME: home, QWEN_CODE_NO_RELAUNCH: 'true', QWEN_USAGE_STATISTICS_ENABLED: 'false' }),
    // It would otherwise load the first `.env` above, which on Windows may be the real home's.
    files: { '.env': '' },
    connects: (stdout, stderr) => / narraleaf: .* - (\w+)\r?\n/.exec(stdout + stderr)?.[1]?.startsWith('Connected'),
  },
};

/** In its settings a plain `url` is SSE, whatever `type` says. */
function transport(raw: JsonObject): Transport | InvalidEntry {
  if (raw.httpUrl) return transportOf(KEYS, raw, 'http', 'httpUrl');
  if (raw.url) return transportOf(KEYS, raw, 'sse');
  return raw.command === undefined ? transportOf(KEYS, raw, 'http', 'httpUrl') : transportOf(KEYS, raw, 'stdio');
}

function userPath(host: Host, name: string): string {
  return pathsOf(host).join(homePathFromVariable(host, 'QWEN_HOME') ?? inHome(host, '.qwen'), name);
}

function userSource(host: Host): Source {
  return source('user', userPath(host, 'settings.json'));
}

function projectSource(host: Host, folder: string): Source {
  return source('project', pathsOf(host).join(folder, SETTINGS), { folder });
}

/** In Claude Code's file it does follow `type`, and fills in no variables. */
function sharedSource(host: Host, folder: string): Source {
  return shared('project', pathsOf(host).join(folder, '.mcp.json'), {
    folder,
    borrowed: true,
    optional: true,
    variables: { pattern: /(?!)/g, unset: 'literal' },
    dialect: {
      transport: (raw) =>
        raw.type === 'http' && !raw.httpUrl && !raw.command ? transportOf(KEYS, raw, 'http') : transport(raw),
    },
  });
}

/** Only the working folder's own files are read, never a parent's. */
function sources({ host }: Reader, folder?: string): Source[] {
  const paths = pathsOf(host);
  const dirs = { linux: '/etc/qwen-code', darwin: '/Library/Application Support/QwenCode', win32: 'qwen-code' };
  const system =
    pathFromVariable(host, 'QWEN_CODE_SYSTEM_SETTINGS_PATH') ?? paths.join(systemDir(host, dirs), 'settings.json');
  const defaults =
    pathFromVariable(host, 'QWEN_CODE_SYSTEM_DEFAULTS_PATH') ?? paths.resolve(system, '..', 'system-defaults.json');
  const hasOwn = folder !== undefined && !isSamePath(host, folder, host.home);
  return [
    source('system', defaults),
    userSource(host),
    ...(folder === undefined ? [] : [sharedSource(host, folder)]),
    ...(hasOwn ? [{ ...projectSource(host, folder), optional: true }] : []),
    source('system', system),
  ];
}

function settingsFiles(reader: Reader, folder?: string): Source['target'][] {
  return reader.remembered(sources, folder).flatMap(({ target, borrowed }) => (borrowed ? [] : [target]));
}

function strongest(reader: Reader, path: readonly string[], folder?: string): Json | undefined {
  return valuesIn(reader, settingsFiles(reader, folder), path).at(-1)?.value;
}

function approvals({ host, settings }: Reader): JsonObject {
  return settings(pathFromVariable(host, 'QWEN_CODE_MCP_APPROVALS_PATH') ?? userPath(host, 'mcpApprovals.json'));
}

/** The lists of all files count together. A project's entry hides the user's even while it waits for approval. */
function block(reader: Reader, { name, top }: Server, folder?: string): Block | undefined {
  if (folder !== undefined && isDistrusted(reader, folder)) return { reason: 'untrusted' };
  const listsAt = (key: string): ReturnType<typeof valuesIn> =>
    valuesIn(reader, settingsFiles(reader, folder), ['mcp', key]).filter(({ value }) => isList(value));
  const namesIt = ({ value }: { value: Json }): boolean =>
    stringsAt(value, []).some((pattern) => matchesServer(pattern, name));
  const excluding = listsAt('excluded').find(namesIt);
  if (excluding) return { reason: 'listed', file: excluding.target.file, key: 'mcp.excluded' };
  const allowing = listsAt('allowed');
  if (allowing[0] && !allowing.some(namesIt))
    return { reason: 'policy', file: allowing[0].target.file, key: 'mcp.allowed' };

  if (folder === undefined || top.source.target.scope !== 'project') return undefined;
  const [, record] = Object.entries(approvals(reader)).find(([path]) => isSamePath(reader.host, path, folder)) ?? [];
  const isApproved = valueAt(record, [name, 'status']) === 'approved';
  const isSkipped = strongest(reader, ['tools', 'approvalMode'], folder) === 'yolo';
  return isApproved || isSkipped ? undefined : { reason: 'unapproved', file: top.source.target.file };
}

/** `*` stands for any characters, and `?` for one. */
function matchesServer(pattern: string, name: string): boolean {
  if (pattern.includes('*')) return matchesWildcard(pattern.replaceAll('?', '*'), name);
  return pattern.length === name.length && pattern.split('').every((each, at) => each === '?' || each === name[at]);
}

/** It asks about trust only when its settings say so. The nearest rule wins. */
function isDistrusted(reader: Reader, folder: string): boolean {
  const { host } = reader;
  if (strongest(reader, ['security', 'folderTrust', 'enabled']) !== true) return false;
  const file = pathFromVariable(host, 'QWEN_CODE_TRUSTED_FOLDERS_PATH') ?? userPath(host, 'trustedFolders.json');
  const [nearest] = Object.entries(reader.settings(file))
    .map(([path, level]) => ({ level, covered: level === 'TRUST_PARENT' ? pathsOf(host).dirname(path) : path }))
    .filter(({ covered }) => isWithin(host, covered, host.files.realPath(folder)))
    .sort((a, b) => b.covered.length - a.covered.length);
  return nearest === undefined || nearest.level === 'DO_NOT_TRUST';
}

/** The nearest `.env`, those of the home and its settings add variables, in that order. Its `proxy` beats them all. */
function environment(reader: Reader, folder?: string): Env {
  const { host } = reader;
  const paths = pathsOf(host);
  const nearest = (folder === undefined ? [] : ancestors(host, folder))
    .filter((each) => !isWithin(host, host.home, folder ?? '') || !isWithin(host, each, host.home))
    .flatMap((each) => [paths.join(each, '.qwen', '.env'), paths.join(each, '.env')])
    .find((each) => host.files.info(each));
  const files = [inHome(host, '.env'), inHome(host, '.qwen', '.env'), userPath(host, '.env'), nearest ?? []].flat();
  const added = [
    ...valuesIn(reader, settingsFiles(reader, folder), ['env']).map(({ value }) => objectAt(value, [])),
    ...files.map((file) => reader.dotenv(file)),
  ].flatMap((table) =>
    Object.entries(table).flatMap(([name, value]) => (typeof value === 'string' ? [[name, value] as const] : [])),
  );
  const proxy = strongest(reader, ['proxy'], folder);
  return {
    ...Object.fromEntries(added),
    ...host.env,
    ...(typeof proxy === 'string' && proxy && { HTTPS_PROXY: proxy }),
  };
}

/** It also gives up on a call that sends no progress, as Studio's never do. */
function idleLimit(reader: Reader, folder?: string): OuterLimit {
  const setting = valuesIn(reader, settingsFiles(reader, folder), IDLE_KEY).at(-1);
  const asked = Number(setting?.value ?? variable({ ...reader.host, env: environment(reader, folder) }, IDLE_VARIABLE));
  const ms = asked >= 0 ? asked || Infinity : IDLE_MS;
  return { http: ms, stdio: ms };
}

function access(reader: Reader, server: Server, folder?: string): (tool: StudioTool) => ToolAccess {
  const files = settingsFiles(reader, folder);
  const spelling = prefixedRules(server.name);
  const byName = { ...spelling, matches: (rule: string, tool: string) => rule === `mcp__${server.name}__${tool}` };
  const lists = [
    ...['permissions.deny', 'tools.exclude'].flatMap((key) => listsIn(files, key, 'refused')),
    ...listsIn(files, 'permissions.ask', 'asks'),
    ...['permissions.allow', 'tools.allowed'].flatMap((key) => listsIn(files, key, 'allowed')),
  ];
  const isApproved = fieldsOf(server).trust === true || strongest(reader, ['tools', 'approvalMode'], folder) === 'yolo';
  const disabled = accessByLists(reader, listsIn(files, 'tools.disabled', 'hidden'), byName);
  const ruled = accessByLists(reader, lists, spelling);
  return ({ name }) =>
    hiddenByEntry(server, GEMINI_FILTER, name) ??
    disabled(name) ??
    ruled(name) ?? { verdict: isApproved ? 'allowed' : 'asks' };
}
