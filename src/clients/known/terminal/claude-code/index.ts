import * as v from 'valibot';
import { stringsAt } from '../../../../model/json.ts';
import type { Host } from '../../../../platform/host.ts';
import { ancestors, inHome, pathsOf } from '../../../../platform/paths.ts';
import { findProgram } from '../../../../platform/processes/programs.ts';
import { keptByRepairs } from '../../../client-files.ts';
import { defineClient } from '../../../define-client.ts';
import { COMMON_FIELDS, COMMON_KEYS, COMMON_TYPES, typedHttp, typedStdio } from '../../../dialects/common.ts';
import { invalid } from '../../../entry.ts';
import { foldersHolding } from '../../../places.ts';
import { MILLISECONDS, TABLE, transportByType } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { BRACED } from '../../../reading/variables.ts';
import type { Block, Source, UnreadFile } from '../../../source.ts';
import { isBefore } from '../../../version.ts';
import { isClaudeDesktop } from '../../claude-process.ts';
import { approvalBlock, block, clearNeedsAuth } from './blocks.ts';
import { connectionTest } from './connection-test.ts';
import {
  configDir,
  folderRecords,
  managedDir,
  otherDriveCase,
  projectKey,
  projectSettingsFiles,
  projectsOf,
  source,
  userFile,
} from './files.ts';
import { claudeCodeLog } from './log.ts';
import { pluginSources } from './plugins.ts';
import { environment, POLICY_KEYS, settingsFiles } from './settings.ts';
import { claudeCodeToolUse } from './tool-use.ts';

const KEYS = { ...COMMON_KEYS, overrides: ['headersHelper'] } as const;

export const claudeCode = defineClient({
  id: 'claude-code',
  name: 'Claude Code',
  knownFrom: { ran: '2.1.358' },
  publicNames: {
    projectFolders: ['.claude'],
    pathNames: [
      'claude',
      'ClaudeCode',
      'claude-code',
      '.claude.json',
      '.claude.json.backup',
      '.claude.json.backup.#',
      '.config.json',
      'managed-mcp.json',
      'managed-settings.d',
      'managed-settings.json',
      'mcp-needs-auth-cache.json',
      'mcp_settings.json',
      'plugins',
      'cache',
      '.claude-plugin',
      'plugin.json',
    ],
    keys: ['defaultMode', 'model', 'cleanupPeriodDays'],
    variables: ['CLAUDE_CONFIG_DIR', 'CLAUDE_CODE_SAFE_MODE', 'CLAUDE_CODE_SIMPLE'],
  },
  managedByCcSwitch: true,
  program: 'claude',
  versions: { package: '@anthropic-ai/claude-code' },
  installPaths: (host) => [userFile(host), configDir(host)],
  logName: /^claude[- ]code/i,
  log: claudeCodeLog,
  process: { name: /^claude(?:\.exe)?$/, isIt: (running) => !isClaudeDesktop(running) },
  merge: 'first-valid',
  dialect: {
    keys: KEYS,
    transport: (raw) =>
      raw.type === undefined && raw.command === undefined && raw.url !== undefined
        ? invalid('no-type', 'type')
        : transportByType(KEYS, raw, COMMON_TYPES),
    fields: { ...COMMON_FIELDS, timeout: MILLISECONDS, alwaysLoad: v.boolean() },
    // Like Claude Code, these schemas reject Copilot CLI's `tools: ["*"]` and opencode's `oauth: false`.
    httpFields: { headersHelper: v.string(), oauth: TABLE, tools: v.array(TABLE) },
    refusesName: (name) => name === 'workspace',
    request: { sendsHost: true, dropsUserinfo: true },
    variables: BRACED,
    override: (raw) => (raw.headersHelper ? { kind: 'computed' } : undefined),
    http: typedHttp,
    stdio: typedStdio,
  },
  toolUse: claudeCodeToolUse,
  sources,
  destinations: ({ host }) => ({
    user: lockedUserSource(host),
    project: source('project', pathsOf(host).join(host.cwd, '.mcp.json'), { folder: host.cwd }),
    local: localSource(host, projectKey(host, host.cwd)),
  }),
  unreadFiles,
  folders(reader) {
    const { keys, withDisabledServers } = reader.remembered(folderRecords);
    return [...withDisabledServers, ...foldersHolding(reader.host, keys, ['.mcp.json'])];
  },
  folderRecordsKey: 'projects',
  localSources(reader) {
    const user = lockedUserSource(reader.host);
    return reader.remembered(folderRecords).withServers.map((key) => localSource(reader.host, key, user));
  },
  block,
  sideFiles: settingsFiles,
  registryKeys: POLICY_KEYS,
  environment,
  proxy: {
    variables: ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY', 'all_proxy', 'ALL_PROXY'],
    ignoresExemptions,
  },
  backups(host, file) {
    const paths = pathsOf(host);
    const folder = paths.join(configDir(host), 'backups');
    const names = host.files.list(folder).filter((name) => name.startsWith(`${paths.basename(file)}.backup.`));
    // Claude Code ends a backup's name with a time in milliseconds, so the largest number is the newest backup.
    const newestFirst = names.sort((a, b) => b.length - a.length || (a < b ? 1 : -1));
    return [...newestFirst.map((name) => paths.join(folder, name)), `${file}.backup`];
  },
  afterRewrite: clearNeedsAuth,
  connectionTest,
});

/**
 * Whether this Claude Code ignores `NO_PROXY`. Its native builds did so from 2.1.23 until the fix in 2.1.38, because of
 * a bug in their Bun runtime (anthropics/claude-code#22752). The npm build runs on Node.js and was not affected.
 */
function ignoresExemptions(host: Host, version: string): boolean {
  if (isBefore(version, '2.1.23') || !isBefore(version, '2.1.38')) return false;
  return !/\.(?:js|cmd)$/i.test(host.files.realPath(findProgram(host, 'claude') ?? ''));
}

function lockedUserSource(host: Host): Source {
  const { target, key } = source('user', userFile(host));
  return { target: { ...target, lock: `${target.file}.lock` }, key };
}

function localSource(host: Host, key: string, user = lockedUserSource(host)): Source {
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

/**
 * Returns the MCP server lists in `.claude.json` for the folder whose path is `key`. On Windows, `C:/…` and `c:/…` may
 * each have a list. Claude Code loads both lists' enabled servers, but tracks approval and trust separately.
 */
function localSourcesFor(reader: Reader, key: string): Source[] {
  const own = localSource(reader.host, key);
  const other = otherDriveCase(reader.host, key);
  if (other === undefined) return [own];
  const switchedOff = stringsAt(projectsOf(reader), [other, 'disabledMcpServers']);
  return [{ ...localSource(reader.host, other), hides: (name) => switchedOff.includes(name) }, own];
}

function sources(reader: Reader, folder?: string): Source[] {
  const { host } = reader;
  const own = [...pluginSources(reader, folder), lockedUserSource(host)];
  if (folder !== undefined) {
    // Claude Code reads `.mcp.json` here and in all parent folders, even above the git root. The nearest file wins.
    for (const above of ancestors(host, folder).reverse()) {
      const ignores = (name: string): Block | undefined => approvalBlock(reader, folder, name);
      own.push(source('project', pathsOf(host).join(above, '.mcp.json'), { folder: above, optional: true, ignores }));
    }
    own.push(...localSourcesFor(reader, projectKey(host, folder)));
  }
  const managed = pathsOf(host).join(managedDir(host), 'managed-mcp.json');
  if (!host.files.info(managed)) return own;
  const replaced: Block = { reason: 'policy', file: managed };
  return [...own.map((each) => ({ ...each, ignores: () => replaced })), source('system', managed)];
}

function unreadFiles({ host }: Reader): UnreadFile[] {
  const paths = pathsOf(host);
  const names = ['settings.json', 'settings.local.json', 'mcp.json', '.mcp.json', '.claude.json', 'mcp_settings.json'];
  const inProject = [
    ...projectSettingsFiles(host, host.cwd),
    ...['mcp.json', '.mcp.json', 'mcp_settings.json'].map((name) => paths.join(host.cwd, '.claude', name)),
  ];
  return [
    keptByRepairs(source('user', inHome(host, '.claude.json'))),
    ...names.map((name) => source('user', paths.join(configDir(host), name))),
    ...inProject.map((file) => source('project', file)),
  ];
}
