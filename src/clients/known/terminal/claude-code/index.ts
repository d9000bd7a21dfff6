import type { Edit } from '../../../../model/edit.ts';
import { isList, objectAt, stringsAt, valueAt } from '../../../../model/json.ts';
import type { Host } from '../../../../platform/host.ts';
import { ancestors, inHome, pathsOf } from '../../../../platform/paths.ts';
import type { Client } from '../../../client.ts';
import { COMMON_FIELDS, COMMON_KEYS } from '../../../dialects/common.ts';
import { invalid, type Entry } from '../../../entry.ts';
import { foldersHolding, sourceMaker } from '../../../places.ts';
import { MILLISECONDS, TABLE, transportByType } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { namesServer } from '../../../reading/server-rule.ts';
import { BRACED } from '../../../reading/variables.ts';
import type { Block, Source, UnreadFile } from '../../../source.ts';
import { connectionTest } from './connection-test.ts';
import {
  configDir,
  folderRecords,
  isTrustedInside,
  managedDir,
  projectKey,
  projectRecord,
  projectSettingsFiles,
  SYNTAX,
  userFile,
} from './files.ts';
import { pluginSources } from './plugins.ts';
import { environment, POLICY_KEYS, settingsFiles, settingsOf, type Settings } from './settings.ts';
import { claudeCodeToolUse } from './tool-use.ts';
import * as v from 'valibot';

const KEYS = { ...COMMON_KEYS, overrides: ['headersHelper'] } as const;

const NEEDS_AUTH_MS = 15 * 60_000;
const source = sourceMaker('claude-code', SYNTAX, ['mcpServers']);

export const claudeCode: Client = {
  id: 'claude-code',
  name: 'Claude Code',
  knownFrom: { ran: '2.1.358' },
  words: {
    projectFolders: ['.claude'],
    pathNames: [
      'claude',
      'ClaudeCode',
      'claude-code',
      '.claude.json',
      '.claude.json.backup',
      '.claude.json.backup.#',
      '.config.json',
      '.mcp.json',
      'managed-mcp.json',
      'managed-settings.d',
      'managed-settings.json',
      'mcp-needs-auth-cache.json',
      'mcp_settings.json',
      'settings.json',
      'settings.local.json',
      'mcp.json',
      'plugins',
      'cache',
      'skills',
      '.claude-plugin',
      'plugin.json',
    ],
    keys: [
      'mcpServers',
      'projects',
      'allowedMcpServers',
      'deniedMcpServers',
      'disabledMcpServers',
      'disabledMcpjsonServers',
      'enabledMcpjsonServers',
      'permissions',
      'allow',
      'ask',
      'deny',
      'defaultMode',
      'model',
      'cleanupPeriodDays',
    ],
    variables: ['CLAUDE_CONFIG_DIR', 'CLAUDE_CODE_SAFE_MODE', 'CLAUDE_CODE_SIMPLE'],
  },
  managedByCcSwitch: true,
  program: 'claude',
  versions: { package: '@anthropic-ai/claude-code' },
  traces: (host) => [userFile(host), configDir(host)],
  logName: /^claude[- ]code/i,
  merge: 'first-valid',
  dialect: {
    keys: KEYS,
    transport: (raw) =>
      raw.type === undefined && raw.command === undefined && raw.url !== undefined
        ? invalid('no-type', 'type')
        : transportByType(KEYS, raw, { http: 'http', 'streamable-http': 'http', sse: 'sse', stdio: 'stdio' }),
    fields: { ...COMMON_FIELDS, timeout: MILLISECONDS, alwaysLoad: v.boolean() },
    // Copilot CLI writes `tools: ["*"]` into the `.mcp.json` that both read, and opencode's entries have `oauth: false`.
    httpFields: { headersHelper: v.string(), oauth: TABLE, tools: v.array(TABLE) },
    refusesName: (name) => name === 'workspace',
    request: { sendsHost: true, dropsUserinfo: true },
    variables: BRACED,
    override: (raw) => (raw.headersHelper ? { kind: 'computed' } : undefined),
    http: (url) => ({ type: 'http', url }),
    stdio: (command, args) => ({ type: 'stdio', command, args }),
  },
  toolUse: claudeCodeToolUse,
  sources,
  destinations: ({ host }) => ({
    user: userSource(host),
    project: source('project', pathsOf(host).join(host.cwd, '.mcp.json'), { folder: host.cwd }),
    local: localSource(host, projectKey(host, host.cwd)),
  }),
  unreadFiles,
  folders(reader) {
    const { keys, switchingOff } = reader.remembered(folderRecords);
    return [...switchingOff, ...foldersHolding(reader.host, keys, ['.mcp.json'])];
  },
  folderRecordsKey: 'projects',
  localSources(reader) {
    const user = userSource(reader.host);
    return reader.remembered(folderRecords).withServers.map((key) => localSource(reader.host, key, user));
  },
  block,
  sideFiles: settingsFiles,
  registryKeys: POLICY_KEYS,
  environment,
  proxy: {
    variables: ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY', 'all_proxy', 'ALL_PROXY'],
    exemptions: ['no_proxy', 'NO_PROXY'],
    understands: ['networks', 'ports', 'spaces', 'star', 'listed-star'],
  },
  backups(host, file) {
    const paths = pathsOf(host);
    const folder = paths.join(configDir(host), 'backups');
    const names = host.files.list(folder).filter((name) => name.startsWith(`${paths.basename(file)}.backup.`));
    // The names end in a time in milliseconds.
    const newestFirst = names.sort((a, b) => b.length - a.length || (a < b ? 1 : -1));
    return [...newestFirst.map((name) => paths.join(folder, name)), `${file}.backup`];
  },
  afterRewrite: forgetNeedsAuth,
  connectionTest,
};

function userSource(host: Host): Source {
  const { target, key } = source('user', userFile(host));
  return { target: { ...target, lock: `${target.file}.lock` }, key };
}

function localSource(host: Host, key: string, user = userSource(host)): Source {
  return {
    target: { ...user.target, scope: 'local' },
    key: ['projects', key, 'mcpServers'],
    folder: key,
    remover: (name) =>
      projectKey(host, key) === key
        ? { program: 'claude', args: ['mcp', 'remove', name, '-s', 'local'], folder: key }
        : undefined,
  };
}

function sources(reader: Reader, folder?: string): Source[] {
  const { host } = reader;
  const own = [...pluginSources(reader, folder), userSource(host)];
  if (folder !== undefined) {
    // `.mcp.json` is read in every folder above, even past the repository's root, and the nearest wins.
    for (const above of ancestors(host, folder).reverse()) {
      const ignores = (name: string): Block | undefined => approvalBlock(reader, folder, name);
      own.push(source('project', pathsOf(host).join(above, '.mcp.json'), { folder: above, optional: true, ignores }));
    }
    own.push(localSource(host, projectKey(host, folder)));
  }
  const managed = pathsOf(host).join(managedDir(host), 'managed-mcp.json');
  if (!host.files.info(managed)) return own;
  const replaced: Block = { reason: 'policy', file: managed };
  return [...own.map((each) => ({ ...each, ignores: () => replaced })), source('system', managed)];
}

/** A server in `.mcp.json` needs the author's approval, which a project can give itself only once it is trusted. */
function approvalBlock(reader: Reader, folder: string, name: string): Block | undefined {
  const record = projectRecord(reader, folder);
  const all = [...settingsOf(reader, folder), { file: userFile(reader.host), value: record, inProject: true }];
  const refusal = all.find(({ value }) => stringsAt(value, ['disabledMcpjsonServers']).includes(name));
  if (refusal) return { reason: 'listed', file: refusal.file, key: 'disabledMcpjsonServers' };
  const isApproved = all
    .filter(
      ({ file, inProject }) =>
        !inProject ||
        record.hasTrustDialogAccepted === true ||
        (file.endsWith('.local.json') && isTrustedInside(reader, folder)),
    )
    .some(
      ({ value }) =>
        value.enableAllProjectMcpServers === true || stringsAt(value, ['enabledMcpjsonServers']).includes(name),
    );
  return isApproved ? undefined : { reason: 'unapproved' };
}

function block(reader: Reader, { name, entry }: { name: string; entry: Entry }, folder?: string): Block | undefined {
  const settings = settingsOf(reader, folder);
  const lists = (key: string, { value }: Settings): boolean => {
    const rules = value[key];
    return isList(rules) && rules.some((rule) => namesServer(rule, name, entry));
  };
  const denying = settings.find((each) => lists('deniedMcpServers', each));
  if (denying) return { reason: 'policy', file: denying.file, key: 'deniedMcpServers' };
  const allowing = settings.filter(({ value }) => isList(value.allowedMcpServers));
  if (allowing[0] && !allowing.some((each) => lists('allowedMcpServers', each))) {
    return { reason: 'policy', file: allowing[0].file, key: 'allowedMcpServers' };
  }
  if (folder === undefined || !stringsAt(projectRecord(reader, folder), ['disabledMcpServers']).includes(name)) {
    return entry.kind === 'http' && !entry.wrapper ? needsAuthBlock(reader, name) : undefined;
  }
  return { reason: 'listed', file: userFile(reader.host), key: 'disabledMcpServers' };
}

function unreadFiles({ host }: Reader): UnreadFile[] {
  const paths = pathsOf(host);
  const names = ['settings.json', 'settings.local.json', 'mcp.json', '.mcp.json', '.claude.json', 'mcp_settings.json'];
  const inProject = [
    ...projectSettingsFiles(host, host.cwd),
    ...['mcp.json', '.mcp.json', 'mcp_settings.json'].map((name) => paths.join(host.cwd, '.claude', name)),
  ];
  return [
    { ...source('user', inHome(host, '.claude.json')), keep: true },
    ...names.map((name) => source('user', paths.join(configDir(host), name))),
    ...inProject.map((file) => source('project', file)),
  ];
}

/** After a 401, Claude Code notes that the server needs a login, and for a while does not try it again. */
function needsAuthBlock(reader: Reader, name: string): Block | undefined {
  const { file } = needsAuthCache(reader.host);
  const { timestamp, ttlMs } = objectAt(reader.settings(file, SYNTAX), [name]);
  const age = reader.host.now().getTime() - Number(timestamp);
  const isFresh = age >= 0 && age < (typeof ttlMs === 'number' ? ttlMs : NEEDS_AUTH_MS);
  return isFresh ? { reason: 'needs-auth', file, clear: forgetNeedsAuth(reader, name) } : undefined;
}

function forgetNeedsAuth(reader: Reader, name: string): Edit[] {
  const target = needsAuthCache(reader.host);
  const isNoted = valueAt(reader.settings(target.file, SYNTAX), [name]) !== undefined;
  return isNoted ? [{ kind: 'remove', target, path: [name] }] : [];
}

function needsAuthCache(host: Host): Source['target'] {
  return source('user', pathsOf(host).join(configDir(host), 'mcp-needs-auth-cache.json')).target;
}
