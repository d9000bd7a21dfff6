import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { FAULTS } from './stand-in/faults.js';
import { installExecutable } from './stand-in/install.js';
import { launchStudio } from './stand-in/launch.js';
import { freePort, writeSettings } from './stand-in/profile.js';

export { chineseRows } from './stand-in/filler.js';
export { freePort };

/** Skips tests that must find Studio's process. On Windows the fake Studio runs as node.exe, so it is not found. */
export const noProcessList = process.platform === 'win32';

const SETTINGS = new Set(
  'schemaVersion enabled allowWrites fullAccess port token url allowedImportRoots blockedPluginTools'.split(' '),
);

/** The id and tool names of Studio's built-in Gallery plugin. Use it as the `plugins` option of a test project. */
export const GALLERY = {
  'narraleaf.gallery': ['list', 'add_entries', 'update_entries', 'remove_entries', 'set_groups', 'set_settings'],
};

/**
 * Starts a fake Studio that stops when the test ends. By default, agents may connect and edit, and the project
 * ~/novels/garden is open. The options and the returned functions are documented in stand-in/launch.js.
 * The options may include fields of Studio's settings file (agent-mcp.json), such as `port`. If they include none, an
 * existing settings file is kept.
 */
export async function startStudio(
  home,
  { profileDir = home.profileDir, projects = [{ name: 'garden' }], ...given } = {},
) {
  const pick = (wanted) => Object.entries(given).filter(([key]) => SETTINGS.has(key) === wanted);
  const placed = (list) => list.map((project) => ({ path: path.join(home.dir, 'novels', project.name), ...project }));
  const studio = await launchStudio(profileDir, {
    ...Object.fromEntries(pick(false)),
    settings: pick(true).length > 0 ? Object.fromEntries(pick(true)) : undefined,
    projects: placed(projects),
    env: home.env,
  });
  onTestFinished(() => studio.crash());
  const { setProjects } = studio;
  return Object.assign(studio, { setProjects: (list) => setProjects(placed(list)) });
}

/**
 * Writes the settings of a Studio that is not running, with agent access and writes enabled. Returns `{file, port, url,
 * token}`.
 */
export function writeProfile(home, { profileDir = home.profileDir, ...settings } = {}) {
  return writeSettings(profileDir, settings);
}

/**
 * Installs a fake Studio in the test's home folder and returns its executable's path. See stand-in/install.js for the
 * options and the limits on Windows.
 */
export function installStudio(home, options = {}) {
  return installExecutable(home.dir, options);
}

const STRANGERS = {
  ...FAULTS,
  'mcp-server': (response) =>
    response.writeHead(200, { 'content-type': 'application/json' }).end(
      JSON.stringify({
        jsonrpc: '2.0',
        id: 1,
        result: { protocolVersion: '2025-06-18', capabilities: {}, serverInfo: { name: 'other', version: '1.0.0' } },
      }),
    ),
  'guarded-mcp-server': (response) =>
    response.writeHead(401, { 'www-authenticate': 'Bearer' }).end('{"error":"Unauthorized"}'),
  'look-alike': (response) =>
    response
      .writeHead(401, { 'www-authenticate': 'Bearer' })
      .end('{"error":"Missing or wrong bearer token. Copy it from Settings > Agent access."}'),
  'endless-refusal': (response) => FAULTS.endless(response, 401),
  upgrades: (response) => response.writeHead(101, { connection: 'upgrade', upgrade: 'websocket' }).end(),
  redirects: (response) => response.writeHead(307, { location: '/elsewhere' }).end(),
};

export const LISTENER_KINDS = Object.keys(STRANGERS);

/** Starts an in-process HTTP server that is not Studio. The result's `received()` returns all bytes sent to it. */
export async function startListener(kind, { port = 0 } = {}) {
  let received = '';
  const server = http.createServer((request, response) => request.resume().on('end', () => STRANGERS[kind](response)));
  server.on('connection', (socket) => socket.on('data', (chunk) => (received += chunk.toString('latin1'))));
  await once(server.listen(port || (await freePort()), '127.0.0.1'), 'listening');
  const close = () =>
    new Promise((resolve) => {
      server.close(resolve);
      server.closeAllConnections();
    });
  onTestFinished(close);
  return { port: server.address().port, pid: process.pid, received: () => received, close };
}

/**
 * Starts a server that answers with Studio's 401 text and then closes the connection. The CLI must not send the token
 * on a new connection, since another program could have taken the port. The result's `authorizations` lists the
 * `Authorization` header of each request.
 */
export async function startOneRequestStudio() {
  const authorizations = [];
  const server = http.createServer((request, response) => {
    authorizations.push(request.headers.authorization);
    const error = "Missing or wrong bearer token. Copy the configuration from Studio's Settings > Agent access.";
    response.writeHead(401, { connection: 'close' }).end(JSON.stringify({ error }));
  });
  await once(server.listen(await freePort(), '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { port: server.address().port, authorizations };
}
