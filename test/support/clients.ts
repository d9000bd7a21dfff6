import path from 'node:path';
import { expect } from 'vitest';
import { makeHome } from './home.ts';
import { startStudio } from './studio.ts';

export const OLD_TOKEN = 'oldToken0123456789-abcdefghijklmnopqrstuvwx';
export const HTTP_CLIENTS = ['claude-code', 'codex', 'opencode', 'cursor', 'gemini', 'vscode', 'copilot'];

/** Flags that keep `setup` and `--fix` from replacing an HTTP config entry with one that runs `narraleaf relay`. */
export const KEEP_HTTP = ['--transport', 'http'];

export const bearer = (token) => ({ Authorization: `Bearer ${token}` });

/** The config entry that Studio's settings screen offers for a client. It sets no tool call timeout. */
export function studioSnippet(client, { url, token }) {
  const headers = bearer(token);
  if (client === 'codex') return { url, http_headers: headers };
  if (client === 'gemini') return { httpUrl: url, headers };
  return { type: client === 'opencode' ? 'remote' : 'http', url, headers };
}

const RAISED = { timeout: 1_260_000 };
/** The timeout settings that `setup` adds for each client, so that a call can take as long as Studio allows. */
export const HTTP_LIMITS = {
  'claude-code': RAISED,
  codex: { tool_timeout_sec: 1260 },
  opencode: RAISED,
  gemini: RAISED,
  copilot: RAISED,
};

/** The config entry that Studio offers for a client, plus the timeout settings that `setup` adds. */
export function httpEntry(client, studio) {
  return { ...studioSnippet(client, studio), ...HTTP_LIMITS[client] };
}

export function bridgeEntry(client, command, args = ['--mcp-stdio']) {
  const limit = client === 'claude-code' ? {} : HTTP_LIMITS[client];
  return { ...(client === 'opencode' ? { type: 'local', command: [command, ...args] } : { command, args }), ...limit };
}

/** Makes an agent app look installed, by creating its settings folder. */
export function install(home, folder) {
  home.write(path.join(folder, 'first-run'), '');
}

/** Whether a finding id is about the config entry itself, and not about the client's limits or a missing skill. */
export const aboutTheEntry = (id) => !['client.call-limit', 'client.result-limit', 'client.skill-missing'].includes(id);

export function userFile(home, client) {
  return home.at(
    {
      'claude-code': '.claude.json',
      'claude-desktop': path.join(home.appData, 'Claude/claude_desktop_config.json'),
      codex: '.codex/config.toml',
      opencode: '.config/opencode/opencode.json',
      cursor: '.cursor/mcp.json',
      gemini: '.gemini/settings.json',
      vscode: path.join(home.appData, 'Code/User/mcp.json'),
      copilot: '.copilot/mcp-config.json',
    }[client],
  );
}

/** A config that holds these servers, in the client's own format. */
export function configOf(client, servers) {
  if (client !== 'codex') return { [{ opencode: 'mcp', vscode: 'servers' }[client] ?? 'mcpServers']: servers };
  const table = ([name, entry]) => [`[mcp_servers.${JSON.stringify(name)}]`, ...Object.entries(entry).map(pair)];
  return `${Object.entries(servers).flatMap(table).join('\n')}\n`;
}

/**
 * Writes a client's user-level config, with `entry` as the server `narraleaf` unless `servers` is given. For Gemini
 * CLI, it also marks the test's home folder as trusted.
 */
export function configure(home, client, entry, servers = { narraleaf: entry }) {
  if (client === 'gemini') home.write('.gemini/trustedFolders.json', { [home.dir]: 'TRUST_FOLDER' });
  return home.write(userFile(home, client), configOf(client, servers));
}

/** A throw-away home with the stand-in Studio running in it. */
export async function homeWithStudio(options) {
  const home = makeHome();
  return { home, studio: await startStudio(home, options) };
}

/** Runs `doctor --json`. Adds `failures` and `warnings` (lists of finding ids) and `finding(id)` to the result. */
export async function diagnose(home, args = [], options = {}) {
  return withFindings(await home.run(['doctor', '--json', ...args], options));
}

export function withFindings(run) {
  const withStatus = (wanted) => run.json.findings.filter(({ status }) => status === wanted).map(({ id }) => id);
  expect(run.json.findings.filter(({ id }) => id === 'check.crashed')).toEqual([]);
  return {
    ...run,
    failures: withStatus('fail'),
    warnings: withStatus('warn'),
    finding: (wanted) => run.json.findings.find(({ id }) => id === wanted),
  };
}

function pair([key, value]) {
  const isTable = typeof value === 'object' && !Array.isArray(value);
  return `${key} = ${isTable ? `{ ${Object.entries(value).map(pair).join(', ')} }` : JSON.stringify(value)}`;
}
