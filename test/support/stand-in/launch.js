import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { freePort, writeSettings } from './profile.js';

export const MAIN = fileURLToPath(new URL('main.js', import.meta.url));

/**
 * @typedef {object} Project
 * @property {string} name
 * @property {string} path
 * @property {boolean} [paused]
 * @property {boolean} [untrusted]
 * @property {boolean} [notAnswering]
 * @property {boolean} [follow]
 * @property {boolean} [frozen]
 * @property {boolean} [liveSession]
 * @property {Record<string, string[]>} [plugins] Tools by plugin id: `{'narraleaf.gallery': ['list']}`.
 *
 * @typedef {object} Options
 * @property {import('./profile.js').Settings} [settings] Written before the start. Without it, a file that is there stays.
 * @property {Project[]} [projects]
 * @property {'A' | 'B' | 'C' | 'D'} [generation] See access.js. D is the current Studio.
 * @property {string} [version]
 * @property {'new' | 'old' | 'oldest'} [wording] Of `agent_status`.
 * @property {boolean} [stream] False answers a GET with 405, as older versions do.
 * @property {boolean} [log] False writes no main.log, so that the profile stays byte for byte the same.
 * @property {Record<string, string>} [faults] A name in faults.js, by MCP or HTTP method: `{'tools/list': 'hangs'}`.
 * @property {Record<string, number>} [delays] Milliseconds of silence, by tool or MCP method: `{build: 5000}`. The key
 *   `refusal` holds up a request that is turned away, such as one without a token.
 * @property {boolean} [oneAtATime] A project's calls wait for each other, as they do in Studio. Without it they overlap,
 *   so that a test sees which order the caller itself keeps.
 * @property {Record<string, object>} [results] The whole result of a tool that is not refused: `{lint: {content: []}}`.
 * @property {{sse?: boolean, pageSize?: number, endlessPages?: boolean, wantsVersion?: boolean}} [dialect] What the
 *   specification allows and Studio does not do today.
 * @property {string} [refusal] The text of a 401, as a later Studio might word it.
 * @property {number} [defaultPort] In place of 47219. A free port unless given, so a real Studio is never met.
 * @property {number} [oldDefaultPort] In place of 54080, likewise.
 * @property {string} [executable] The path that the process list shows.
 * @property {NodeJS.ProcessEnv} [env]
 */

/**
 * Starts a fake Studio process that uses `profileDir` as its data folder, and exits when the test process does. Returns
 * functions that inspect it or act as its user, such as `setPort`.
 * @param {string} profileDir
 * @param {Options} [options]
 */
export async function launchStudio(profileDir, { settings, env = {}, ...options } = {}) {
  if (settings || !fs.existsSync(path.join(profileDir, 'agent-mcp.json'))) {
    writeSettings(profileDir, { port: await freePort(), ...settings });
  }
  const ports = { defaultPort: await freePort(), oldDefaultPort: await freePort() };
  const name = process.platform === 'linux' ? 'narraleaf-studio' : 'NarraLeaf Studio';
  // Pass `--user-data-dir` because `doctor` looks for it in the process list. Without it, `doctor` in another test
  // could mistake this process for that test's Studio.
  const child = spawn(process.execPath, [MAIN, `--user-data-dir=${profileDir}`], {
    argv0: options.executable ?? (process.platform === 'win32' ? `${name}.exe` : name),
    env: { ...env, STAND_IN_OPTIONS: JSON.stringify({ ...ports, ...options }) },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const { state, ready, ask, exited } = connect(child);
  await ready;

  return {
    pid: child.pid,
    profileDir,
    /** The port that the fake Studio listens on. If it is not listening, the port in its settings. */
    get port() {
      return state.port;
    },
    get url() {
      return `http://127.0.0.1:${state.port}/mcp`;
    },
    get token() {
      return state.token;
    },
    setAccess: (/** @type {boolean} */ on) => ask('setAccess', on),
    setWrites: (/** @type {boolean} */ on) => ask('setWrites', on),
    setFullAccess: (/** @type {boolean} */ on) => ask('setFullAccess', on),
    setPort: (/** @type {number} */ port) => ask('setPort', port),
    regenerateToken: () => ask('regenerateToken'),
    allowFolder: (/** @type {string} */ folder) => ask('allowFolder', folder),
    blockPlugins: (/** @type {string[]} */ ids) => ask('blockPlugins', ids),
    setProjects: (/** @type {Project[]} */ projects) => ask('setProjects', projects),
    setDelays: (/** @type {Options['delays']} */ delays) => ask('setDelays', delays),
    setResults: (/** @type {Options['results']} */ results) => ask('setResults', results),
    /** Pauses requests for a tool or MCP method, such as `build`, until `release`. A paused tool has not yet run. */
    hold: (/** @type {string} */ key) => ask('hold', key),
    release: (/** @type {string} */ key) => ask('release', key),
    /** Resolves once `count` requests are waiting because of `hold(key)`. */
    whenHeld: (/** @type {string} */ key, count = 1) => ask('whenHeld', { key, count }),
    /** Creates or replaces a story scene and returns its revision. The fake Studio starts with one scene, `Opening`. */
    setScene: (/** @type {string} */ name, /** @type {string[]} */ rows) => ask('setScene', { name, rows }),
    /** Resolves to the scene as `{id, name, revision, rows}`, where `rows` are the lines of its script. */
    scene: (/** @type {string} */ name) => ask('scene', name),
    variables: () => ask('variables'),
    /**
     * Every tool call so far in the order of arrival, as `{name, arguments, client, outcome}`. `outcome` is `running`,
     * `ok` or the code of a refusal. A call that changed a scene or a variable also has an `effect`, whose `order`
     * counts the changes.
     */
    calls: () => ask('calls'),
    /** Every request so far, as `{method, path, headers, message, status}`; `message` is the parsed body. */
    requests: () => ask('requests'),
    /** The name of the client in each MCP session that is still open. */
    sessions: () => ask('sessions'),
    async quit() {
      child.send({ action: 'quit' });
      await exited;
    },
    /** Kills Studio, if it still runs. The file session.running stays in the profile, as after a real crash. */
    async crash() {
      child.kill('SIGKILL');
      await exited;
    },
  };
}

/** @param {import('node:child_process').ChildProcess} child */
function connect(child) {
  const state = { port: 0, token: '' };
  const exited = once(child, 'close');
  let stderr = '';
  let lastId = 0;
  child.stderr?.on('data', (chunk) => (stderr += String(chunk)));

  /** @type {Map<number, (value: unknown) => void>} */
  const waiting = new Map();
  child.on('message', (/** @type {{id: number, value: unknown, port: number, token: string}} */ reply) => {
    Object.assign(state, { port: reply.port, token: reply.token });
    waiting.get(reply.id)?.(reply.value);
  });
  const replyTo = (/** @type {number} */ id) =>
    Promise.race([
      new Promise((resolve) => waiting.set(id, resolve)),
      exited.then(() => Promise.reject(new Error(`The stand-in Studio has ended. ${stderr}`))),
    ]);

  /** @type {(action: string, value?: unknown) => Promise<unknown>} */
  const ask = (action, value) => {
    if (child.connected) child.send({ id: ++lastId, action, value });
    return replyTo(child.connected ? lastId : -1);
  };
  return { state, ready: replyTo(0), ask, exited };
}
