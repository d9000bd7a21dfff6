import { stringsAt, type Json, type JsonObject } from '../../../../model/json.ts';
import type { StudioTool } from '../../../../model/of-studio/tools.ts';
import { STRICT_JSON, type Syntax } from '../../../../model/syntax.ts';
import { variable, type Host } from '../../../../platform/host.ts';
import { inHome, isSamePath, isWithin, pathsOf } from '../../../../platform/paths.ts';
import { findProgram } from '../../../../platform/processes/programs.ts';
import type { Client } from '../../../client.ts';
import { COMMON_FIELDS, COMMON_KEYS } from '../../../dialects/common.ts';
import { GEMINI_FILTER, hiddenByEntry } from '../../../tools/entry-filter.ts';
import { invalid, type InvalidEntry } from '../../../entry.ts';
import { foldersHolding, pathFromVariable, sourceMaker } from '../../../places.ts';
import { transportByType, transportOf, type Transport } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { accessByLists, addingRule, listsIn, prefixedRules, valuesIn } from '../../../reading/rule-lists.ts';
import { definitionsIn, fieldsOf } from '../../../resolving/definitions.ts';
import type { Server } from '../../../resolving/server.ts';
import type { Block, Source, UnreadFile } from '../../../source.ts';
import type { ToolAccess } from '../../../tool-use.ts';

// A session needs a login, so only `mcp list` was run. What holds in a session alone was read in its code, and is
// marked as unconfirmed.

const SHARED_SYNTAX: Syntax = { ...STRICT_JSON, comments: true, invalidUtf8: true };
const PROGRAM = 'qodercli';
const SETTINGS = '.qoder/settings.json';
const LOCAL_SETTINGS = '.qoder/settings.local.json';
const KEYS = { ...COMMON_KEYS, overrides: ['headersHelper'] } as const;
/** How long it waits for a call that sends no progress, as Studio's never do. */
const IDLE_LIMITS = { http: 300_000, stdio: 1_800_000 };

const source = sourceMaker('qoder', { ...SHARED_SYNTAX, bom: true }, ['mcpServers']);
const shared = sourceMaker('qoder', SHARED_SYNTAX, ['mcpServers']);

export const qoder: Client = {
  id: 'qoder',
  name: 'Qoder CLI',
  knownFrom: { ran: '1.1.52' },
  words: {
    projectFolders: ['.qoder', '.agents'],
    pathNames: [
      PROGRAM,
      '.qoder-cn',
      '.qodercli',
      '.qoder.json',
      'settings.json',
      'settings.local.json',
      'mcp.json',
      '.mcp.json',
      'skills',
    ],
    keys: [
      'mcpServers',
      'mcp',
      'allowed',
      'excluded',
      'disabledProjectMcpServers',
      'disabled',
      'includeTools',
      'excludeTools',
      'alwaysAllow',
      'trust',
      'description',
      'permissions',
      'allow',
      'ask',
      'deny',
    ],
    variables: ['QODER_CONFIG_DIR', 'QODERCN_CONFIG_DIR', 'QODER_CLI_HOME', 'MCP_TOOL_TIMEOUT'],
  },
  program: PROGRAM,
  // Qoder's IDE has the same folder.
  traces: (host) => [userPath(host, 'settings.json')],
  logName: /^qodercli/i,
  merge: 'whole',
  dialect: {
    keys: KEYS,
    transport,
    fields: COMMON_FIELDS,
    variables: {
      pattern: /\$(?:(?<bare>\w+)|\{(?<name>\w+)(?::-(?<fallback>[^}]*))?\})/g,
      unset: 'empty',
      fallsBackWhenEmpty: true,
    },
    override: (raw) => (raw.headersHelper === undefined ? undefined : { kind: 'computed' }),
    switchedOff: (...layers) => (layers.at(-1)?.disabled === true ? 'disabled' : undefined),
    http: (url) => ({ type: 'http', url }),
    stdio: (command, args) => ({ type: 'stdio', command, args }),
  },
  toolUse: {
    callLimit: { defaults: IDLE_LIMITS, setting: { key: 'timeout', unitMs: 1 }, configured, knownBy: 'read' },
    access,
    preApproval: (reader, { name }) =>
      addingRule(reader, userSource(reader.host).target, ['permissions', 'allow'], `mcp__${name}`),
    skillFolders: ({ host }, folder) => [
      userPath(host, 'skills'),
      inHome(host, '.agents', 'skills'),
      ...(folder === undefined ? [] : ['.qoder', '.agents'].map((name) => pathsOf(host).join(folder, name, 'skills'))),
    ],
  },
  sources,
  destinations: ({ host }) => ({ user: userSource(host), project: projectSource(host, host.cwd, SETTINGS) }),
  unreadFiles,
  folders: (reader) => foldersHolding(reader.host, trustedFolders(reader), [SETTINGS, LOCAL_SETTINGS, '.mcp.json']),
  block,
  connectionTest: {
    args: ['mcp', 'list'],
    env: (home) => ({ QODER_CONFIG_DIR: home }),
    // The folder that this trusts is the empty one made for the question.
    settings: (_, folder) => ({ permissions: { trustDirectories: [folder] } }),
    files: { '.env': '' },
    connects: (stdout) => / narraleaf: .* - (.+)\r?\n/.exec(stdout)?.[1]?.startsWith('Connected'),
  },
};

function transport(raw: JsonObject): Transport | InvalidEntry {
  if (raw.type === undefined && raw.url !== undefined) return transportOf(KEYS, raw, 'http');
  if (raw.type === 'ws') return invalid('unknown-type', 'type');
  return transportByType(KEYS, raw, { http: 'http', 'streamable-http': 'http', sse: 'sse', stdio: 'stdio' });
}

/** The build for China has a folder of its own, which is taken when only that one holds settings. */
function userPath(host: Host, name: string): string {
  const paths = pathsOf(host);
  const home = pathFromVariable(host, 'QODER_CLI_HOME') ?? pathFromVariable(host, 'GEMINI_CLI_HOME') ?? host.home;
  const usual = pathFromVariable(host, 'QODER_CONFIG_DIR') ?? paths.join(home, '.qoder');
  const chinese = pathFromVariable(host, 'QODERCN_CONFIG_DIR') ?? inHome(host, '.qoder-cn');
  const candidates = variable(host, 'QODER_CONFIG_DIR') ? [] : [usual, chinese];
  return paths.join(candidates.find((each) => host.files.info(paths.join(each, 'settings.json'))) ?? usual, name);
}

function userSource(host: Host): Source {
  return source('user', userPath(host, 'settings.json'));
}

function projectSource(host: Host, folder: string, name: string): Source {
  return source('project', pathsOf(host).join(folder, name), { folder, optional: true });
}

/** Only the working folder's own files are read, never a parent's. */
function sources({ host }: Reader, folder?: string): Source[] {
  const user = userSource(host);
  if (folder === undefined) return [user];
  const projects = [
    projectSource(host, folder, SETTINGS),
    shared('project', pathsOf(host).join(folder, '.mcp.json'), { folder, borrowed: true, optional: true }),
    projectSource(host, folder, LOCAL_SETTINGS),
  ];
  return [user, ...projects.filter(({ target }) => !isSamePath(host, target.file, user.target.file))];
}

/** Installers write these. Qoder's IDE may read them, so they say nothing where the CLI has left no sign of its own. */
function unreadFiles({ host, mayHaveProgram }: Reader): UnreadFile[] {
  if (!host.files.info(userPath(host, 'settings.json')) && !(mayHaveProgram(PROGRAM) && findProgram(host, PROGRAM)))
    return [];
  const names = [SETTINGS, '.qoder.json', '.qoder/mcp.json', '.qodercli/settings.json'];
  return names.map((name) => ({ ...source('user', inHome(host, name)), keep: true }));
}

function settingsFiles(reader: Reader, folder?: string): Source['target'][] {
  return sources(reader, folder).flatMap(({ target, borrowed }) => (borrowed ? [] : [target]));
}

function trustedFolders(reader: Reader): string[] {
  return ['trustDirectories', 'additionalDirectories'].flatMap((key) =>
    valuesIn(reader, settingsFiles(reader), ['permissions', key]).flatMap(({ value }) => stringsAt(value, [])),
  );
}

function block(reader: Reader, { name, entry, top }: Server, folder?: string): Block | undefined {
  const { host } = reader;
  const settingsAt = (...path: string[]): ReturnType<typeof valuesIn> =>
    valuesIn(reader, settingsFiles(reader, folder), path);
  const namesIt = ({ value }: { value: Json }): boolean =>
    stringsAt(value, []).some((each) => each.trim().toLowerCase() === name.toLowerCase());
  const excluding = settingsAt('mcp', 'excluded').slice(-1).find(namesIt);
  if (excluding) return { reason: 'listed', file: excluding.target.file, key: 'mcp.excluded' };
  const allowing = settingsAt('mcp', 'allowed').at(-1);
  if (allowing && stringsAt(allowing.value, []).length > 0 && !namesIt(allowing)) {
    return { reason: 'policy', file: allowing.target.file, key: 'mcp.allowed' };
  }
  if (folder === undefined) return undefined;

  // A session asks about trust as it starts. Only of a command was it seen that it is not started without.
  const isTrusted =
    settingsAt('security', 'folderTrust', 'enabled').at(-1)?.value === false ||
    trustedFolders(reader).some((each) => isWithin(host, host.files.realPath(each), host.files.realPath(folder)));
  if (!isTrusted && entry.kind === 'stdio') return { reason: 'untrusted', unconfirmed: true };

  // A project's server needs no approval when the user has one of that name.
  if (definitionsIn(reader, userSource(host)).some((each) => each.name === name)) return undefined;
  const rejecting = settingsAt('mcp', 'disabledProjectMcpServers').find(namesIt);
  if (rejecting)
    return { reason: 'listed', file: rejecting.target.file, key: 'mcp.disabledProjectMcpServers', unconfirmed: true };
  const isApproved =
    settingsAt('mcp', 'enableAllProjectMcpServers').at(-1)?.value === true ||
    settingsAt('mcp', 'enabledProjectMcpServers').some(namesIt);
  return isApproved ? undefined : { reason: 'unapproved', file: top.source.target.file, unconfirmed: true };
}

/** The entry's own limit beats both variables, unless it is under a second: then it is ignored. */
function configured({ host }: Reader, server: Server): number {
  const own = fieldsOf(server).timeout;
  if (typeof own === 'number' && own >= 1000) return own;
  const whole = Number(variable(host, 'MCP_TOOL_TIMEOUT'));
  const idle = Number(variable(host, 'QODER_MCP_TOOL_IDLE_TIMEOUT'));
  const usual = server.entry.kind === 'http' && !server.entry.wrapper ? IDLE_LIMITS.http : IDLE_LIMITS.stdio;
  return Math.min(whole > 0 ? whole : Infinity, idle >= 0 ? idle || Infinity : usual);
}

function access(reader: Reader, server: Server, folder?: string): (tool: StudioTool) => ToolAccess {
  const files = settingsFiles(reader, folder);
  const lists = [
    ...listsIn(files, 'permissions.deny', 'refused'),
    ...listsIn(files, 'permissions.ask', 'asks'),
    ...listsIn(files, 'permissions.allow', 'allowed'),
  ];
  const ruled = accessByLists(reader, lists, prefixedRules(server.name));
  const approved = stringsAt(server.raw, ['alwaysAllow']);
  return ({ name }) => {
    const found = hiddenByEntry(server, GEMINI_FILTER, name) ?? ruled(name);
    if (found) return 'rule' in found ? { ...found, rule: { ...found.rule, unconfirmed: true } } : found;
    return { verdict: approved.includes(name) ? 'allowed' : 'asks' };
  };
}
