import fs from 'node:fs';
import path from 'node:path';

// Log lines in the form in which each app writes them. Those of Claude Code, opencode, Kilo Code and Cline follow real
// runs, and the others follow users' reports.

const utc = (at) => new Date(at).toISOString();
const local = (at) =>
  utc(at - new Date(at).getTimezoneOffset() * 60_000)
    .replace('T', ' ')
    .slice(0, -1);
const LAUNCH = 'logs/20261201T090000';

const family = (id) => ({
  file: () => `.local/share/${id}/log/opencode.log`,
  line: (at, text, name) => `timestamp=${utc(at)} level=WARN run=5d180823 ${text.replace('NAME', name)}`,
  failed: [
    'message="creating instance" directory=/work',
    'message="server unavailable" key=NAME type=local status=failed',
  ],
  reason: 'unknown',
});
const trae = (folder) => ({
  file: ({ appData }) => `${appData}/${folder}/${LAUNCH}/window1/exthost/mcp-servers-host.log`,
  line: (at, text, name) =>
    `${utc(at + 8 * 3_600_000).replace('Z', '+08:00')} [error]  [mcp.config.usrlocalmcp.${name}] ${text}`,
  failed: ['MCPServerManager#start Connecting with config...', 'ExtHostMCPService#$start Fail to start'],
  reason: 'unknown',
  connected: ['MCPServerManager#start Connected.'],
  harmless: ['MCPClient#onClose Disconnected.', 'MCPClient#onStderr [Server Internal Log] Fail to start'],
});

/**
 * Each agent app's log file, line format and sample log messages:
 * - `failed`: messages for a failed connection to an MCP server.
 * - `reason`: the cause that our log parser should find in the `failed` messages.
 * - `connected`: messages for a successful connection.
 * - `harmless`: messages that look like a failure or a success, but are neither.
 */
export const APP_LOGS = {
  'claude-desktop': {
    file: ({ platform, appData }) =>
      `${{ darwin: 'Library/Logs/Claude', win32: 'AppData/Local/Claude/Logs' }[platform] ?? `${appData}/Claude/logs`}/mcp-server-narraleaf.log`,
    line: (at, text, name) => `${utc(at)} [${name}] [info] ${text} { metadata: undefined }`,
    failed: [
      'Initializing server...',
      'Server started and connected successfully',
      'Server transport closed unexpectedly, this is likely due to the process exiting early.',
      'Server disconnected. For troubleshooting guidance, please visit our debugging documentation',
    ],
    reason: 'closed',
    connected: [
      'Initializing server...',
      'Message from server: id=0 result',
      'Message from server: id=1 result(2 keys)',
    ],
    harmless: [
      'Server started and connected successfully',
      "Couldn't start narraleaf for Cowork and Code sessions: Request timed out",
      'Message from client: {"params":{"text":"Server disconnected"}}',
    ],
  },
  'claude-code': {
    file: ({ platform }) =>
      `${{ darwin: 'Library/Caches/claude-cli-nodejs', win32: 'AppData/Local/claude-cli-nodejs/Cache' }[platform] ?? '.cache/claude-cli-nodejs'}/-novels---/mcp-logs-narraleaf/2026-12-01T09-00-00-000Z.jsonl`,
    line: (at, text) => JSON.stringify({ error: text, timestamp: utc(at), sessionId: '1', cwd: '/novels/庭園' }),
    namesServerInFile: true,
    failed: ['Starting connection with timeout of 30000ms', 'Connection failed (CONNECT_TIMEOUT): no answer'],
    reason: 'timed-out',
    connected: ['Successfully connected (transport: stdio) in 270ms'],
    harmless: ['Server stderr: Connection failed (ENOENT)', 'STDIO connection closed after 9s (cleanly)'],
  },
  opencode: family('opencode'),
  kilo: { ...family('kilo'), harmless: ['message="mcp stderr" key=NAME output="server unavailable"'] },
  cline: {
    file: () => '.cline/data/logs/cline.log',
    line: (at, text, name) => JSON.stringify({ level: 30, time: utc(at), msg: text.replaceAll('NAME', name) }),
    failed: [
      'CLI run started',
      '[mcp] Failed to load tools from MCP server "NAME", skipping: MCP process exited for "NAME"',
    ],
    reason: 'closed',
    harmless: ['The prompt says [mcp] Failed to load tools from MCP server "NAME", skipping'],
  },
  cursor: {
    file: ({ appData }) => `${appData}/Cursor/${LAUNCH}/mcp-server-user-narraleaf.log`,
    line: (at, text) => `${local(at)} [warning] ${text}`,
    namesServerInFile: true,
    failed: [
      'Connection failed: spawn node ENOENT',
      '[V2 FSM] connection:connect_failure: conn=connecting,auth=unknown -> conn=failed,auth=unknown',
    ],
    reason: 'not-found',
    connected: ['[V2 FSM] connection:connect_success: conn=connecting -> conn=connected'],
    harmless: [
      'Successfully connected to streamableHttp server',
      '[V2 FSM] connection:connect_start: conn=failed,auth=unknown -> conn=connecting',
    ],
  },
  trae: trae('Trae'),
  'trae-cn': trae('Trae CN'),
  'trae-work': trae('TRAE SOLO'),
  'trae-work-cn': trae('TRAE SOLO CN'),
  vscode: {
    file: ({ appData }) => `${appData}/Code/${LAUNCH}/window10/mcpServer.mcp.config.usrlocal.narraleaf.log`,
    line: (at, text) => `${local(at)} [info] ${text}`,
    namesServerInFile: true,
    failed: ['Starting server narraleaf', 'Server exited before responding to `initialize` request.'],
    reason: 'closed',
    connected: ['Discovered 83 tools'],
    harmless: [
      'Connection state: Running',
      '接続状態: 実行中',
      'Waiting for server to respond to `initialize` request...',
    ],
  },
  kiro: {
    file: ({ appData }) => `${appData}/Kiro/${LAUNCH}/window1/exthost/kiro.kiroAgent/Kiro - MCP Logs.log`,
    line: (at, text, name) => `${local(at)} [error] [${name}] ${text}`,
    failed: ['Error connecting to MCP server: Unauthorized'],
    reason: 'token-refused',
    connected: ['Successfully connected and synced tools and resources for MCP server'],
    harmless: ['MCP connection closed successfully'],
  },
  'lm-studio': {
    file: () => '.lmstudio/server-logs/2026-12/2026-12-01.1.log',
    line: (at, text, name) => `[${local(at).slice(0, 19)}][ERROR]${text.replace('NAME', name)}`,
    failed: [
      '[Plugin(mcp/NAME)] stderr: Error in LM Studio MCP bridge process: McpError: MCP error -32000: Connection closed',
    ],
    reason: 'closed',
    connected: [
      '[LMSAuthenticator][Client=plugin:installed:mcp/NAME][Endpoint=setToolsProvider] Registering tools provider.',
    ],
    harmless: ['[Plugin(mcp/NAME)] stderr: [mcp-stdio] Bridging to the endpoint'],
  },
  'cherry-studio': {
    file: ({ appData }) => `${appData}/CherryStudio/logs/app-error.2026-12-01.log`,
    line: (at, text, name) =>
      JSON.stringify({ level: 'error', message: text.replace('NAME', name), timestamp: local(at).slice(0, 19) }),
    failed: ['Error activating server NAME net::ERR_CONNECTION_REFUSED'],
    reason: 'unreachable',
    harmless: ['Error calling tool build on NAME: Request timed out'],
  },
};

/** Formats `messages` as lines of the app's log, dated `at`. `name` is the MCP server that they are about. */
export function appLogText(app, messages, at, name = 'narraleaf') {
  return messages.map((text) => `${APP_LOGS[app].line(at, text, name)}\n`).join('');
}

/** Appends `messages`, dated `minutes` ago, to an app's log file in a test home folder. Returns the file's path. */
export function addToAppLog(home, app, messages, minutes = 5) {
  const file = home.at(APP_LOGS[app].file({ platform: process.platform, appData: home.appData }));
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.appendFileSync(file, appLogText(app, messages, Date.now() - minutes * 60_000));
  return file;
}

/** Sets a file's modification time to `minutes` ago. */
export function backdate(file, minutes) {
  const time = new Date(Date.now() - minutes * 60_000);
  fs.utimesSync(file, time, time);
  return file;
}
