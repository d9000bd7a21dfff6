import type { Edit } from '../../../model/edit.ts';
import { objectAt, stringsAt, valueAt } from '../../../model/json.ts';
import { JSONC, type Syntax } from '../../../model/syntax.ts';
import { variable, type Host } from '../../../platform/host.ts';
import { inAppData, inHome, pathsOf } from '../../../platform/paths.ts';
import { clientFiles, keptByRepairs } from '../../client-files.ts';
import { defineClient } from '../../define-client.ts';
import { typedHttp, typedStdio } from '../../dialects/common.ts';
import { skillsIn } from '../../places.ts';
import type { Reader } from '../../reading/reader.ts';
import { FETCH_TIMEOUT_MS } from '../../reading/request.ts';
import { pathOf } from '../../resolving/definitions.ts';
import type { Server } from '../../resolving/server.ts';
import { joinedListAt, layeredSettings, readLayer, strongestAt, variablesIn } from '../../settings/layers.ts';
import { accessByLists, preApprovalIn, permissionLists, prefixedRules } from '../../settings/rule-lists.ts';
import { approvesProjectServer, listedBlock } from '../../settings/server-lists.ts';
import { isWritable, type Block, type Source } from '../../source.ts';
import type { AccessByTool } from '../../tool-use.ts';

const SYNTAX: Syntax = { ...JSONC, invalidUtf8: true };
const FILE_NAMES = ['.mcp.json', 'mcp.json'];
/** The application data folders of CodeBuddy's IDE. We inferred the names from how other VS Code forks name theirs. */
const IDE_FOLDERS = ['CodeBuddy', 'CodeBuddy CN'];
const SHARED_SETTINGS = '.codebuddy/settings.json';
const LOCAL_SETTINGS = '.codebuddy/settings.local.json';
const MAX_TIMEOUT_MS = 100_000_000;
const DEFER_KEY = 'defer_loading';
const DEFER_VARIABLE = 'CODEBUDDY_DEFER_TOOL_LOADING';

const {
  userDir,
  source,
  userPath,
  userSource: userSettings,
  projectSource,
} = clientFiles('codebuddy', {
  syntax: SYNTAX,
  userDir: '.codebuddy',
  dirVariable: 'CODEBUDDY_CONFIG_DIR',
  userFile: 'settings.json',
});
const settingsOf = layeredSettings(({ host }, folder) => [
  userSettings(host),
  ...(folder === undefined ? [] : [SHARED_SETTINGS, LOCAL_SETTINGS].map((name) => projectSource(host, folder, name))),
]);

export const codebuddy = defineClient({
  id: 'codebuddy',
  name: 'CodeBuddy Code',
  knownFrom: { ran: '2.117.0' },
  publicNames: {
    projectFolders: ['.codebuddy'],
    pathNames: ['codebuddy', '.codebuddy.json', ...FILE_NAMES],
    keys: [DEFER_KEY],
    variables: ['CODEBUDDY_CONFIG_DIR', 'MCP_TOOL_TIMEOUT'],
  },
  program: 'codebuddy',
  installPaths: (host) => [userDir(host)],
  // CodeBuddy gives the MCP server's name, `narraleaf`, as its own client name when it connects.
  logName: /^(?:codebuddy|narraleaf(?:$|[ /]))/i,
  dialect: {
    types: { http: 'http', remote: 'http', sse: 'sse', stdio: 'stdio' },
    variables: { pattern: /\$\{(?<name>[A-Z_][A-Z\d_]*)(?::-(?<fallback>[^}]*))?\}/g, unset: 'literal' },
    http: typedHttp,
    stdio: typedStdio,
  },
  toolUse: {
    passedJob: ['relay'],
    resultLimit: { characters: 80_000, tokens: 20_000, rest: 'in-file', knownBy: 'measured' },
    dropsInstructions: true,
    callLimit: {
      defaults: MAX_TIMEOUT_MS,
      ceilings: { http: FETCH_TIMEOUT_MS },
      configured: (reader, _, folder) =>
        Number.parseInt(variableOf(reader, 'MCP_TOOL_TIMEOUT', folder), 10) || undefined,
      knownBy: 'measured',
    },
    access,
    preApproval,
    skillFolders: ({ host }, folder) => skillsIn(host, [userDir(host)], folder, ['.codebuddy']),
  },
  sources: ({ host }, folder) => [
    firstUserSource(host),
    ...(folder === undefined ? [] : [firstProjectSource(host, folder), localSource(host, folder)]),
  ],
  destinations: ({ host }) => ({
    user: firstUserSource(host),
    project: firstProjectSource(host, host.cwd),
    local: localSource(host, host.cwd),
  }),
  // The user-level files from which CodeBuddy's CLI reads no servers. Repairs leave the entries in the unused MCP files
  // alone, because CodeBuddy's IDE reads one of them, `mcp.json`.
  unreadFiles: ({ host }) => [
    ...userFiles(host)
      .filter((file) => file !== firstUserSource(host).target.file)
      .map((file) => keptByRepairs(source('user', file))),
    userSettings(host),
  ],
  ideSource: (host) =>
    IDE_FOLDERS.some((name) => host.files.info(inAppData(host, name)))
      ? source('user', inHome(host, '.codebuddy', 'mcp.json'))
      : undefined,
  folderRecordsKey: 'projects',
  localSources: ({ host, settings }) =>
    Object.keys(objectAt(settings(folderRecordsFile(host), SYNTAX), ['projects'])).map((folder) =>
      localSource(host, folder),
    ),
  block,
  connectionTest: {
    args: ['mcp', 'list'],
    env: (home) => ({ CODEBUDDY_CONFIG_DIR: home, DISABLE_TELEMETRY: '1', DISABLE_AUTOUPDATER: '1' }),
    connects: (stdout) => /^narraleaf: .* - (.+)\r?\n/m.exec(stdout)?.[1]?.startsWith('✓'),
  },
});

/** The file in which CodeBuddy keeps per-folder MCP servers, even when user-level servers are in another file. */
function folderRecordsFile(host: Host): string {
  return inHome(host, '.codebuddy.json');
}

function userFiles(host: Host): string[] {
  return [...FILE_NAMES.map((name) => userPath(host, name)), folderRecordsFile(host)];
}

/**
 * Returns the user-level MCP file that CodeBuddy's CLI reads: the first of `userFiles` that exists. Creating another
 * could hide the user's servers. The default is `mcp.json`, the only one that CodeBuddy's IDE reads.
 */
function firstUserSource(host: Host): Source {
  return source('user', userFiles(host).find((file) => host.files.info(file)) ?? userPath(host, 'mcp.json'));
}

function firstProjectSource(host: Host, folder: string): Source {
  const at = (name: string): string => pathsOf(host).join(folder, name);
  const name = FILE_NAMES.find((each) => host.files.info(at(each))) ?? '.mcp.json';
  return source('project', at(name), { folder, borrowed: true, optional: true });
}

function localSource(host: Host, folder: string): Source {
  return source('local', folderRecordsFile(host), { key: ['projects', folder, 'mcpServers'], folder, optional: true });
}

/**
 * Reports a server that is disabled or not yet approved in CodeBuddy. A project's server overrides the user-level
 * server of the same name even before it is approved.
 */
function block(reader: Reader, { name, top }: Server, folder?: string): Block | undefined {
  const { host, settings } = reader;
  if (folder === undefined) return undefined;
  const key = 'disabledMcpServers';
  const isFromProject = top.source.target.scope === 'project';
  const file = isFromProject ? top.source.target.file : folderRecordsFile(host);
  const disabled = stringsAt(settings(file, SYNTAX), isFromProject ? [key] : ['projects', folder, key]);
  if (disabled.includes(name)) return { reason: 'listed', file, key };
  if (!isFromProject) return undefined;

  const choices = readLayer(reader, projectSource(host, folder, LOCAL_SETTINGS));
  const isApproved = Boolean(choices.config.enableAllProjectMcpServers) || approvesProjectServer(choices.config, name);
  return (
    listedBlock([choices], 'disabledMcpjsonServers', name) ?? (isApproved ? undefined : { reason: 'unapproved', file })
  );
}

/**
 * Reads an environment variable as CodeBuddy sees it, including variables from the `env` key of its settings. Do not
 * use this to expand `${NAME}` in a server's entry, because CodeBuddy does not consult the settings' `env` for that.
 */
function variableOf(reader: Reader, name: string, folder?: string): string {
  const env = { ...reader.host.env, ...variablesIn(settingsOf(reader, folder)) };
  return variable({ ...reader.host, env }, name) ?? '';
}

function access(reader: Reader, server: Server, folder?: string): AccessByTool {
  const layers = settingsOf(reader, folder);
  const { matches, isOursAlone } = prefixedRules(server.name);
  // The only wildcard that CodeBuddy accepts in a permission rule is `mcp__SERVER__*`.
  const isUnderstood = (rule: string): boolean => !rule.includes('*') || rule === `mcp__${server.name}__*`;
  const spelling = { isOursAlone, matches: (rule: string, tool: string) => isUnderstood(rule) && matches(rule, tool) };
  const asksNothing = strongestAt(layers, 'permissions.defaultMode')?.value === 'bypassPermissions';
  const ruled = accessByLists(permissionLists(layers), spelling);
  const isAsked = !asksNothing && asksAboutDeferredCalls(reader, server, folder);
  return ({ name }) => {
    const result = ruled(name) ?? { verdict: asksNothing ? 'allowed' : 'asks' };
    return result.verdict === 'allowed' && isAsked ? { verdict: 'asks' } : result;
  };
}

/**
 * Whether CodeBuddy asks before calling a tool that the user has allowed. By default it does, because it routes MCP
 * calls through a wrapper tool, `DeferExecuteTool`, which needs its own permission.
 */
function asksAboutDeferredCalls(reader: Reader, server: Server, folder?: string): boolean {
  const layers = settingsOf(reader, folder);
  const fromVariable = variableOf(reader, DEFER_VARIABLE, folder).trim();
  const isDeferred =
    valueAt(server.raw, [DEFER_KEY]) ??
    (/^(?:true|false|[01])$/i.test(fromVariable) ? /^(?:true|1)$/i.test(fromVariable) : undefined) ??
    strongestAt(layers, 'deferToolLoading')?.value ??
    true;
  const covering = ['DeferExecuteTool', `DeferExecuteTool(mcp__${server.name}__*)`];
  return Boolean(isDeferred) && !joinedListAt(layers, 'permissions.allow').some((rule) => covering.includes(rule));
}

/**
 * Returns the edits that let CodeBuddy call Studio's tools without asking. They turn off `DeferExecuteTool`, a wrapper
 * that asks before each MCP call. Allowing the wrapper instead would let even denied tools run.
 */
function preApproval(reader: Reader, server: Server, folder?: string): Edit[] {
  const allowing = preApprovalIn(userSettings)(reader, server);
  if (!asksAboutDeferredCalls(reader, server, folder)) return allowing;
  const { source } = server.top;
  if (!isWritable(source)) return [];
  return [...allowing, { kind: 'set', target: source.target, path: [...pathOf(server.top), DEFER_KEY], value: false }];
}
