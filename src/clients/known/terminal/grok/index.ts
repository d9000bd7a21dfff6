import * as v from 'valibot';
import { isList, objectAt, stringsAt, valueAt, type JsonObject } from '../../../../model/json.ts';
import type { StudioTool } from '../../../../model/of-studio/tools.ts';
import { STRICT_JSON, TOML } from '../../../../model/syntax.ts';
import { repositoryOf } from '../../../../platform/git.ts';
import { variable, type Host } from '../../../../platform/host.ts';
import { inHome, isSamePath, pathsOf } from '../../../../platform/paths.ts';
import type { Client } from '../../../client.ts';
import { COMMON_FIELDS, COMMON_KEYS } from '../../../dialects/common.ts';
import type { Credential } from '../../../entry.ts';
import { foldersDownFrom, foldersHolding, pathFromVariable, sourceMaker } from '../../../places.ts';
import { isAuthorization, sentHeader } from '../../../reading/credential.ts';
import { transportOf } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { accessByLists, addingRule, listsIn, type RuleList, type RuleSpelling } from '../../../reading/rule-lists.ts';
import { readVariable, type Surroundings } from '../../../reading/variables.ts';
import { matchesWildcard } from '../../../reading/wildcard.ts';
import { definitionsIn } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import type { Block, Source } from '../../../source.ts';
import type { ToolAccess } from '../../../tool-use.ts';

const PROJECT_FILE = '.grok/config.toml';
const SECONDS = v.pipe(v.number(), v.integer(), v.minValue(0));
const OFF = /^(?:0|false|off|no)$/i;
const KEYS = {
  ...COMMON_KEYS,
  overrides: ['bearer_token_env_var'],
  variableNames: ['bearer_token_env_var'],
  timeouts: ['startup_timeout_sec'],
} as const;

const source = sourceMaker('grok', TOML, ['mcp_servers']);
const foreign = sourceMaker('grok', STRICT_JSON, ['mcpServers']);

export const grok: Client = {
  id: 'grok',
  name: 'Grok Build',
  knownFrom: { ran: '1.0.41' },
  words: {
    projectFolders: ['.grok', '.agents'],
    pathNames: [
      'grok',
      'config.toml',
      'managed_config.toml',
      'trusted_folders.toml',
      'mcp.json',
      '.mcp.json',
      'skills',
    ],
    keys: [
      'mcp_servers',
      'disabled_mcp_servers',
      'disabled_mcp_tools',
      'tool_timeouts',
      'permission',
      'allow',
      'ask',
      'deny',
      'rules',
    ],
    variables: ['GROK_HOME'],
  },
  program: 'grok',
  // Another program of the same name also has a folder `.grok`.
  traces: (host) => ['config.toml', 'docs'].map((name) => userPath(host, name)),
  logName: /^grok/i,
  merge: 'first-valid',
  dialect: {
    keys: KEYS,
    // It speaks Streamable HTTP whatever `type` says.
    transport: (raw) => transportOf(KEYS, raw, raw.command === undefined ? 'http' : 'stdio'),
    fields: { ...COMMON_FIELDS, enabled: v.boolean(), startup_timeout_sec: SECONDS, tool_timeout_sec: SECONDS },
    request: { native: true, dropsBadHeaders: true },
    variables: { pattern: /\$(?:(?<bare>\w+)|\{(?<name>\w+)(?::-(?<fallback>[^}]*))?\})/g, unset: 'literal' },
    override,
    refusesName: (name) => !/^[A-Za-z_][\w-]*$/.test(name) || /__|_$/.test(name),
    switchedOff: (...layers) => (layers.at(-1)?.enabled === false ? 'enabled' : undefined),
    http: (url) => ({ url }),
    stdio: (command, args) => ({ command, args }),
  },
  toolUse: {
    callLimit: {
      // It was seen to wait out Studio's longest call, 20 minutes, over both transports. The figure is its documents'.
      defaults: { http: 6_000_000, stdio: 6_000_000 },
      setting: { key: 'tool_timeout_sec', unitMs: 1000 },
      knownBy: 'read',
    },
    access,
    preApproval: (reader, { name }) =>
      addingRule(reader, userSource(reader.host).target, ['permission', 'allow'], `MCPTool(${name}__*)`),
    // It puts `__` between the server's name and the tool's, and takes no second one.
    dropsTool: (name) => /^_|__|[^\w-]/.test(name),
    skillFolders(reader, folder) {
      const { host } = reader;
      const others = [
        '.agents',
        ...['claude', 'cursor'].flatMap((app) => (reads(reader, app, 'skills') ? [`.${app}`] : [])),
      ];
      const skillsIn = (top: string, names: string[]): string[] =>
        names.map((name) => pathsOf(host).join(top, name, 'skills'));
      const trusted = folder !== undefined && isTrusted(reader, folder) ? projectFolders(host, folder) : [];
      return [
        userPath(host, 'skills'),
        ...skillsIn(host.home, others),
        ...trusted.flatMap((each) => skillsIn(each, ['.grok', ...others])),
      ];
    },
  },
  sources,
  destinations: ({ host }) => ({ user: userSource(host), project: projectSource(host, host.cwd) }),
  unreadFiles: ({ host }) => [{ ...source('user', inHome(host, PROJECT_FILE)), keep: true }],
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
    // Not `healthy`, which any tool that it drops makes false.
    connects: (stdout) => (stdout.includes('"healthy"') ? stdout.includes('"handshake OK"') : undefined),
  },
};

function userPath(host: Host, name: string): string {
  return pathsOf(host).join(pathFromVariable(host, 'GROK_HOME') ?? inHome(host, '.grok'), name);
}

function userSource(host: Host): Source {
  return source('user', userPath(host, 'config.toml'));
}

function projectSource(host: Host, folder: string): Source {
  return source('project', pathsOf(host).join(folder, PROJECT_FILE), { folder, optional: true });
}

function userConfig({ host, settings }: Reader): JsonObject {
  return settings(userPath(host, 'config.toml'), TOML);
}

function projectFolders(host: Host, folder: string): string[] {
  return foldersDownFrom(host, repositoryOf(host, folder)?.root ?? folder, folder);
}

/** Whether it reads that part of another app's setup. */
function reads(reader: Reader, app: string, part: 'mcps' | 'skills'): boolean {
  const override = variable(reader.host, `GROK_${app}_${part}_ENABLED`.toUpperCase());
  return override ? !OFF.test(override) : valueAt(userConfig(reader), ['compat', app, part]) !== false;
}

/** It stops reading Claude Code's files once it has offered to import them. */
function hasImported(reader: Reader): boolean {
  return valueAt(userConfig(reader), ['claude_compat', 'imported']) === true;
}

function sources(reader: Reader, folder?: string): Source[] {
  const { host } = reader;
  const paths = pathsOf(host);
  const user = userSource(host);
  const chain = folder === undefined ? [] : projectFolders(host, folder);
  const here = chain.slice(-1).filter((each) => !isSamePath(host, each, host.home));
  const claudeFile = inHome(host, '.claude.json');
  const shared = chain.map((each) => foreign('project', paths.join(each, '.mcp.json'), { folder: each }));
  const cursor = [
    foreign('user', inHome(host, '.cursor', 'mcp.json')),
    ...here.map((each) => foreign('project', paths.join(each, '.cursor', 'mcp.json'), { folder: each })),
  ];
  const claude = [
    foreign('user', claudeFile),
    ...chain
      .slice(-1)
      .map((each) => foreign('local', claudeFile, { key: ['projects', each, 'mcpServers'], folder: each })),
  ];
  const others = [
    ...(hasImported(reader) ? [] : shared),
    ...(reads(reader, 'cursor', 'mcps') ? cursor : []),
    ...(reads(reader, 'claude', 'mcps') && !hasImported(reader) ? claude : []),
  ];
  return [
    ...others.map((each) => ({ ...each, borrowed: true, imported: true, optional: true })),
    source('system', userPath(host, 'managed_config.toml')),
    user,
    ...chain
      .map((each) => projectSource(host, each))
      .filter(({ target }) => !isSamePath(host, target.file, user.target.file)),
  ];
}

function trustRecords({ host, settings }: Reader): JsonObject {
  return objectAt(settings(userPath(host, 'trusted_folders.toml'), TOML), ['folders']);
}

/** Trust reaches down through one repository, and no further. It never asks about the home folder. */
function isTrusted(reader: Reader, folder: string): boolean {
  const { host } = reader;
  const override = variable(host, 'GROK_FOLDER_TRUST');
  if (override ? OFF.test(override) : valueAt(userConfig(reader), ['folder_trust', 'enabled']) === false) return true;
  const real = host.files.realPath(folder);
  const covering = [repositoryOf(host, real)?.mainRoot ?? real, ...projectFolders(host, real)];
  const trusted = Object.entries(trustRecords(reader)).filter(([, record]) => valueAt(record, ['trusted']) === true);
  return (
    isSamePath(host, folder, host.home) ||
    trusted.some(([path]) => covering.some((each) => isSamePath(host, path.replace(/^\\\\\?\\/, ''), each)))
  );
}

/** In a folder that it does not trust, it drops every name that the folder defines, and the user's entry with it. */
function block(reader: Reader, { name }: Server, folder?: string): Block | undefined {
  const key = 'disabled_mcp_servers';
  if (stringsAt(userConfig(reader), [key]).includes(name)) {
    return { reason: 'listed', file: userPath(reader.host, 'config.toml'), key };
  }
  if (folder === undefined || isTrusted(reader, folder)) return undefined;
  const defining = sources(reader, folder).findLast(
    (each) => each.folder !== undefined && definitionsIn(reader, each).some((definition) => definition.name === name),
  );
  return defining && { reason: 'untrusted', file: defining.target.file };
}

/** An unset variable is passed over, which leaves the plain header if there is one. */
function override(raw: JsonObject, { host }: Surroundings): Credential | undefined {
  if (typeof raw.bearer_token_env_var !== 'string') return undefined;
  const via = ['bearer_token_env_var'];
  const { source: from, value } = readVariable(raw.bearer_token_env_var, host);
  if (value) return sentHeader(`Bearer ${value}`, from, via);
  return Object.keys(objectAt(raw, ['headers'])).some(isAuthorization) ? undefined : { kind: 'unset', from, via };
}

/** `MCPTool(PATTERN)`, or Claude Code's `mcp__SERVER__TOOL`, as a pattern for `SERVER__TOOL`. */
function patternOf(rule: string): string | undefined {
  if (rule === '*' || rule === 'MCPTool') return '*';
  if (!rule.startsWith('mcp__')) return /^MCPTool\((.*)\)$/.exec(rule)?.[1];
  const rest = rule.slice('mcp__'.length);
  return rest === '*' || rest.includes('__') ? rest : `${rest}__*`;
}

/** Its own rules and Claude Code's count together: a deny beats an ask, and an ask beats an allow. */
function access(reader: Reader, server: Server, folder?: string): (tool: StudioTool) => ToolAccess {
  const { host } = reader;
  const within = folder !== undefined && isTrusted(reader, folder) ? folder : undefined;
  const own = sources(reader, within).flatMap(({ target, borrowed }) => (borrowed ? [] : [target]));
  const claude = (hasImported(reader) ? [] : [host.home, ...(within === undefined ? [] : projectFolders(host, within))])
    .flatMap((each) =>
      ['settings.json', 'settings.local.json'].map((name) => pathsOf(host).join(each, '.claude', name)),
    )
    // They are Claude Code's, and so not changed for this client.
    .map((file) => foreign('system', file).target);
  const lists = (key: string, verdict: RuleList['verdict']): RuleList[] => [
    ...listsIn(own, `permission.${key}`, verdict),
    ...listsIn(claude, `permissions.${key}`, verdict),
  ];
  const matchesPattern = (pattern: string | undefined, tool: string): boolean =>
    pattern !== undefined && matchesWildcard(pattern, `${server.name}__${tool}`);
  const spelling: RuleSpelling = {
    matches: (rule, tool) => matchesPattern(patternOf(rule), tool),
    isOursAlone: (rule) => patternOf(rule)?.startsWith(`${server.name}__`) ?? false,
  };
  const tables = own.flatMap(({ file }) => {
    const rules = valueAt(reader.settings(file, TOML), ['permission', 'rules']);
    return (isList(rules) ? rules : []).map((rule) => ({ file, rule: objectAt(rule, []) }));
  });
  const byTable = (action: string, tool: string): string | undefined =>
    tables.find(
      ({ rule }) =>
        rule.action === action &&
        rule.tool === 'mcp' &&
        matchesPattern(typeof rule.pattern === 'string' ? rule.pattern : '*', tool),
    )?.file;
  const disabled = accessByLists(
    reader,
    [{ target: userSource(host).target, path: ['disabled_mcp_tools', server.name], verdict: 'hidden' }],
    { matches: (item, tool) => item === tool, isOursAlone: () => true },
  );
  const ruled = accessByLists(
    reader,
    [...lists('deny', 'refused'), ...lists('ask', 'asks'), ...lists('allow', 'allowed')],
    spelling,
  );
  const asksNothing = valueAt(userConfig(reader), ['ui', 'permission_mode']) === 'always-approve';

  return ({ name }) => {
    const denying = byTable('deny', name);
    return (
      disabled(name) ??
      (denying === undefined ? undefined : { verdict: 'refused', rule: { file: denying, key: 'permission.rules' } }) ??
      ruled(name) ?? { verdict: asksNothing || byTable('allow', name) !== undefined ? 'allowed' : 'asks' }
    );
  };
}
