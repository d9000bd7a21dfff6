import * as v from 'valibot';
import { isObject } from '../../../../model/json.ts';
import type { Host } from '../../../../platform/host.ts';
import { inAppData, inHome, pathsOf } from '../../../../platform/paths.ts';
import { isOnWindowsDrive } from '../../../../platform/windows/wsl.ts';
import { keptByRepairs } from '../../../client-files.ts';
import { defineClient } from '../../../define-client.ts';
import { COMMON_FIELDS, COMMON_KEYS, typedHttp, typedStdio } from '../../../dialects/common.ts';
import { editorLog } from '../../../logs/editor-log.ts';
import { isProjectFolder, pathFromVariable, skillsIn, sourceMaker } from '../../../places.ts';
import { TABLE, transportOf } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { BRACED, EDITOR_VARIABLES } from '../../../reading/variables.ts';
import type { Source, UnreadFile } from '../../../source.ts';
import { allProfiles, currentProfile, wslMcpFile, SYNTAX, userDirs } from './profiles.ts';

const KEYS = { ...COMMON_KEYS, others: ['envFile'] };

/**
 * Options for the config files that VS Code shares with other clients: a project's `.mcp.json` (read since VS Code
 * 1.118) and Copilot CLI's config.
 */
const BORROWED = { key: ['mcpServers'], variables: BRACED, borrowed: true, optional: true };

const source = sourceMaker('vscode', SYNTAX, ['servers']);

export const vscode = defineClient({
  id: 'vscode',
  name: 'VS Code',
  knownFrom: { ran: '1.139.1' },
  publicNames: {
    projectFolders: ['.vscode'],
    pathNames: [
      'Code',
      'Code - Insiders',
      'VSCodium',
      '.vscode-server',
      '.vscode-server-insiders',
      'data',
      'profiles',
      'globalStorage',
    ],
    keys: ['servers', 'chat', 'access'],
  },
  program: 'code',
  installPaths: (host) => (wslMcpFile(host) === undefined ? userDirs(host) : [inHome(host, '.vscode-server')]),
  logName: /^(?:visual studio code|vscodium|vscode)/i,
  log: editorLog({
    knownBy: 'read',
    appDirs: (host) => userDirs(host).map((dir) => pathsOf(host).dirname(dir)),
    windowFile: (name) => `mcpServer.mcp.config.usrlocal.${name}.log`,
    // We ignore VS Code's log line "Connection state: Running": it precedes the handshake, and varies by UI language.
    wording: {
      starting: /^Starting server /,
      connected: /^Discovered \d+ tools/,
      stopping: /^Stopping server /,
      failed: /^(?:Server exited before responding to `initialize`|Connection state: Error )/,
    },
  }),
  noCallCauses: ['chat-mode', 'tool-switches'],
  dialect: {
    keys: KEYS,
    // Treat every entry as stdio or HTTP: VS Code ignores an unknown `type`, and tries HTTP first even for `sse`.
    transport(raw) {
      const isCommand = raw.type === 'stdio' || (raw.type !== 'http' && Boolean(raw.command));
      return transportOf(KEYS, raw, isCommand ? 'stdio' : 'http');
    },
    fields: {
      ...COMMON_FIELDS,
      env: v.pipe(TABLE, v.record(v.string(), v.nullable(v.union([v.string(), v.number()])))),
    },
    variables: EDITOR_VARIABLES,
    http: typedHttp,
    stdio: typedStdio,
  },
  toolUse: {
    callLimit: { defaults: { http: 300_000 }, knownBy: 'measured' },
    cap: { tools: 128, shared: true },
    skillFolders: ({ host }, folder) =>
      skillsIn(host, ['.agents', '.copilot', '.claude'], folder, ['.agents', '.github', '.claude']),
  },
  sources,
  destinations(reader) {
    const { host } = reader;
    const user = source('user', wslMcpFile(host) ?? currentProfile(reader).mcpFile);
    return { user, project: projectSource(host, host.cwd) };
  },
  unreadFiles,
  block(reader) {
    const file = currentProfile(reader).settingsFile;
    const access = reader.settings(file, SYNTAX)['chat.mcp.access'];
    return access === 'none' || access === 'registry' ? { reason: 'policy', file, key: 'chat.mcp.access' } : undefined;
  },
});

function projectSource(host: Host, folder: string): Source {
  return source('project', pathsOf(host).join(folder, '.vscode', 'mcp.json'), { folder, optional: true });
}

function sources(reader: Reader, folder?: string): Source[] {
  const { host } = reader;
  const user = [...copilotSources(reader), ...userSources(reader)];
  if (!isProjectFolder(host, folder)) return user;
  const shared = source('project', pathsOf(host).join(folder, '.mcp.json'), { ...BORROWED, folder });
  return [...user, shared, projectSource(host, folder)];
}

function userSources(reader: Reader): Source[] {
  const { mcpFile } = currentProfile(reader);
  const inWsl = wslMcpFile(reader.host);
  if (inWsl === undefined) return [source('user', mcpFile)];
  const onWindows = isOnWindowsDrive(reader.host, mcpFile) ? [source('user', mcpFile, { runsOnWindows: true })] : [];
  return [...onWindows, source('user', inWsl)];
}

/** Returns Copilot CLI's MCP config if VS Code is set to read it. VS Code after 1.139 reads it by default. */
function copilotSources(reader: Reader): Source[] {
  const { host } = reader;
  const discovery = reader.settings(currentProfile(reader).settingsFile, SYNTAX)['chat.mcp.discovery.enabled'];
  const isOn = isObject(discovery) ? discovery.copilot : discovery;
  if (isOn !== true) return [];
  const folder = pathFromVariable(host, 'COPILOT_HOME') ?? inHome(host, '.copilot');
  const file = pathsOf(host).join(folder, 'mcp-config.json');
  return [source('user', file, BORROWED)];
}

/** Lists the files whose MCP servers VS Code ignores, such as `settings.json`, where older versions kept servers. */
function unreadFiles(reader: Reader): UnreadFile[] {
  const { host } = reader;
  const paths = pathsOf(host);
  const projectSettings = paths.join(host.cwd, '.vscode', 'settings.json');
  const defaultFile = inAppData(host, 'Code', 'User', 'mcp.json');
  const profileFiles = new Set([...allProfiles(reader).map(({ mcpFile }) => mcpFile), defaultFile]);
  return [
    source('user', inHome(host, '.vscode', 'mcp.json')),
    source('user', currentProfile(reader).settingsFile),
    // We take any file in this list as proof that VS Code is installed. Many projects have a .vscode/settings.json, so
    // list that file only if it has an `mcp` key.
    ...(reader.settings(projectSettings).mcp === undefined ? [] : [source('project', projectSettings)]),
    ...[...profileFiles].map((file) => keptByRepairs(source('user', file))),
  ];
}
