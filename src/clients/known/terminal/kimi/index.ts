import * as v from 'valibot';
import { createHash } from 'node:crypto';
import { valueAt } from '../../../../model/json.ts';
import { STRICT_JSON, TOML } from '../../../../model/syntax.ts';
import { variable, type Host } from '../../../../platform/host.ts';
import { inHome, isSamePath, pathsOf } from '../../../../platform/paths.ts';
import { clientFiles, keptByRepairs } from '../../../client-files.ts';
import { defineClient } from '../../../define-client.ts';
import { COMMON_FIELDS, COMMON_KEYS, disabledWhen, typedHttp } from '../../../dialects/common.ts';
import { projectRoot, skillsIn } from '../../../places.ts';
import { bearerFromVariable } from '../../../reading/credential.ts';
import { MILLISECONDS, STRINGS } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { FETCH_TIMEOUT_MS } from '../../../reading/request.ts';
import { matchesWildcard } from '../../../reading/wildcard.ts';
import { fieldsOf } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import { joinedListAt, readLayer } from '../../../settings/layers.ts';
import { accessByLists, addRuleEdits, listsAt, prefixedRules } from '../../../settings/rule-lists.ts';
import type { Block, Source } from '../../../source.ts';
import type { AccessByTool } from '../../../tool-use.ts';
import { hiddenByEntry } from '../../../tools/entry-filter.ts';
import { isPythonKimi, runsKimiCode } from './python-cli.ts';

const PROJECT_FILE = '.kimi-code/mcp.json';
const PYTHON_FILE = '.kimi/mcp.json';
const TIMEOUT = v.pipe(MILLISECONDS, v.maxValue(2 ** 31 - 1));
const KEYS = {
  ...COMMON_KEYS,
  type: 'transport',
  login: 'auth',
  overrides: ['bearerTokenEnvVar'],
  variableNames: ['bearerTokenEnvVar'],
  timeouts: ['startupTimeoutMs'],
} as const;
const FILTER = { include: 'enabledTools', exclude: 'disabledTools' };

const files = clientFiles('kimi', {
  syntax: { ...STRICT_JSON, empty: true, invalidUtf8: true },
  userDir: '.kimi-code',
  dirVariable: 'KIMI_CODE_HOME',
  projectFile: PROJECT_FILE,
  stopsOnDamagedProject: true,
});
const { userPath } = files;

export const kimi = defineClient({
  id: 'kimi',
  name: 'Kimi Code',
  knownFrom: { ran: '2.1.0' },
  files,
  publicNames: { pathNames: ['kimi', '.kimi'], variables: ['KIMI_CODE_HOME', 'KIMI_MCP_TOOL_TIMEOUT_MS'] },
  program: 'kimi',
  ownsProgram: (host, path) => !isPythonKimi(host, path),
  logName: /^kimi(?![- ]cli)/i,
  dialect: {
    keys: KEYS,
    types: { http: 'http', sse: 'sse', stdio: 'stdio' },
    fields: {
      ...COMMON_FIELDS,
      url: v.pipe(v.string(), v.url()),
      command: v.pipe(v.string(), v.nonEmpty()),
      enabled: v.boolean(),
      deferred: v.boolean(),
      startupTimeoutMs: TIMEOUT,
      toolTimeoutMs: TIMEOUT,
      enabledTools: STRINGS,
      disabledTools: STRINGS,
    },
    httpFields: { auth: v.literal('oauth'), bearerTokenEnvVar: v.pipe(v.string(), v.nonEmpty()) },
    isFatal: () => true,
    override: (raw, { host }) => bearerFromVariable(raw, 'bearerTokenEnvVar', host),
    switchedOff: disabledWhen('enabled', false),
    // Kimi ignores an entry's `type`. We write it because Claude Code reads the same `.mcp.json` and requires it.
    http: typedHttp,
  },
  toolUse: {
    passedJob: ['relay'],
    resultLimit: { characters: 50_000, rest: 'in-file', shows: 'both-ends', knownBy: 'measured' },
    dropsInstructions: true,
    callLimit: {
      defaults: 60_000,
      ceilings: { http: FETCH_TIMEOUT_MS },
      setting: { key: 'toolTimeoutMs', unitMs: 1 },
      configured: configuredTimeout,
      knownBy: 'measured',
    },
    access,
    skillFolders: ({ host }, folder) =>
      skillsIn(host, [files.userDir(host), '.agents'], folder && projectRoot(host, folder), ['.kimi-code', '.agents']),
  },
  sources,
  // Config files that Kimi Code ignores. `~/.kimi/mcp.json` is listed only if the installed `kimi` command is Kimi
  // Code, because the older Python-based Kimi CLI does read that file.
  unreadFiles: ({ host }) =>
    [PROJECT_FILE, ...(host.files.info(inHome(host, PYTHON_FILE)) && runsKimiCode(host) ? [PYTHON_FILE] : [])].map(
      (file) => keptByRepairs(files.source('user', inHome(host, file))),
    ),
  connectionTest: {
    args: ['-p', 'hi'],
    env: (home, fakeModelUrl) => ({
      KIMI_CODE_HOME: home,
      KIMI_CODE_NO_AUTO_UPDATE: '1',
      KIMI_DISABLE_TELEMETRY: '1',
      KIMI_MODEL_NAME: 'none',
      KIMI_MODEL_API_KEY: 'none',
      KIMI_MODEL_PROVIDER_TYPE: 'openai',
      KIMI_MODEL_BASE_URL: `${fakeModelUrl}/v1`,
    }),
    toolPrefix,
    filterKeys: [FILTER.include, FILTER.exclude],
  },
});

/** Lists Kimi's MCP config files. Kimi ignores a project's files, even if damaged, until `folder` is trusted. */
function sources({ host }: Reader, folder?: string): Source[] {
  const user = files.userSource(host);
  if (folder === undefined) return [user];
  const root = projectRoot(host, folder);
  const untrusted: Block = { reason: 'untrusted' };
  const isTrusted =
    host.files.info(userPath(host, 'workspace-trust')) && host.files.info(trustMarkerFile(host, folder));
  const trust = isTrusted ? {} : { optional: true, ignores: () => untrusted };
  const projects = [
    files.source('project', pathsOf(host).join(root, '.mcp.json'), { folder: root, borrowed: true }),
    files.projectSource(host, folder),
  ].filter(({ target }) => !isSamePath(host, target.file, user.target.file));
  return [user, ...projects.map((each) => ({ ...each, ...trust }))];
}

function trustMarkerFile(host: Host, folder: string): string {
  const slashed = folder.replaceAll('\\', '/').replace(/\/$/, '');
  const path = host.platform === 'win32' ? slashed.toLowerCase() : slashed;
  const trimmed = (text: string): string => text.replace(/^-+|-+$/g, '');
  const name = pathsOf(host).basename(path).toLowerCase();
  const slug = trimmed(trimmed(name.replace(/[^\w.-]+/g, '-')).slice(0, 40)) || 'workspace';
  return userPath(host, `workspace-trust/wd_${slug}_${createHash('sha256').update(path).digest('hex').slice(0, 12)}`);
}

function configuredTimeout({ host, settings }: Reader, server: Server): number | undefined {
  const inConfig = valueAt(settings(userPath(host, 'config.toml'), TOML), ['mcp', 'tool_timeout_ms']);
  const candidates = [fieldsOf(server).toolTimeoutMs, Number(variable(host, 'KIMI_MCP_TOOL_TIMEOUT_MS')), inConfig];
  return candidates.find((each): each is number => v.is(TIMEOUT, each));
}

function sanitized(name: string): string {
  return name.replace(/[^A-Za-z0-9-]+/g, '_');
}

function toolPrefix(server: string): string {
  return `mcp__${sanitized(server)}__`;
}

/** Decides which tools Kimi hides. We skip the permission rules in config.toml, because Kimi 2.1.0 ignores them. */
function access(reader: Reader, server: Server): AccessByTool {
  const file = userPath(reader.host, 'config.toml');
  const target = { file, syntax: TOML, owner: 'kimi', scope: 'user' } as const;
  const layers = [readLayer(reader, { target })];
  const prefix = toolPrefix(server.name);
  const matches = (rule: string, tool: string): boolean =>
    rule.startsWith('mcp__') && matchesWildcard(rule, prefix + sanitized(tool));
  const spelling = { ...prefixedRules(sanitized(server.name)), matches };
  const enabled = joinedListAt(layers, 'tools.enabled');
  const lift = addRuleEdits(reader, target, ['tools', 'enabled'], `${prefix}*`);
  // Kimi accepts globs with `?`, `[`, `{` and `(`, but we do not evaluate them, so our verdict is then unconfirmed.
  const unconfirmed = enabled.some((rule) => /[?[{(]/.test(rule));
  const leftOut = { verdict: 'hidden', rule: { file, key: 'tools.enabled', lift, unconfirmed } } as const;
  const disabled = accessByLists(listsAt(layers, 'tools.disabled', 'hidden'), spelling);
  return ({ name }) =>
    hiddenByEntry(server, FILTER, name) ??
    disabled(name) ??
    (enabled.length > 0 && !enabled.some((rule) => matches(rule, name)) ? leftOut : { verdict: 'asks' });
}
