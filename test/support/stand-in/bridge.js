import { spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { answerListing, failure, isRequest, parseJson, success } from './rpc.js';
import { readStored } from './store.js';
import { BUILT_IN } from './tools.js';

const ACCESS_OFF =
  "Agent access is turned off in NarraLeaf Studio. Turn it on in Studio's Settings > Agent access, then reconnect.";

/**
 * Imitates Studio's `--mcp-stdio` mode, which forwards JSON lines from stdin to Studio's HTTP endpoint. If Studio is
 * not running, a tool call launches it. With `options.oldBridge`, a handshake or tool listing launches it as well.
 */
export function runBridge(options) {
  const bridge = { waitMs: 60_000, version: '2.0.0', ...options, launched: false, session: undefined };
  note(`Bridging to the endpoint named in ${path.join(bridge.profileDir, 'agent-mcp.json')}`);
  let queue = Promise.resolve();
  createInterface({ input: process.stdin }).on('line', (line) => {
    if (line.trim() === '') return;
    queue = queue.then(async () => {
      const reply = await respond(bridge, parseJson(line));
      if (reply) process.stdout.write(`${JSON.stringify(reply)}\n`);
    });
  });
}

async function respond(bridge, message) {
  if (message === undefined) return failure(null, -32_700, 'Parse error');
  const refuse = (code, reason) => {
    const failures = [message]
      .flat()
      .filter(isRequest)
      .map(({ id }) => failure(id, code, reason));
    return Array.isArray(message) && failures.length > 0 ? failures : failures[0];
  };
  const { enabled, token } = readStored(bridge.profileDir);
  if (enabled !== true || !token) return refuse(-32_001, ACCESS_OFF);

  if (!(await isServing(bridge))) {
    if (!bridge.oldBridge && !Array.isArray(message)) {
      if (!isRequest(message)) return undefined;
      const result = answerListing(message, { version: bridge.version, tools: BUILT_IN });
      if (message.method === 'initialize') {
        note('[Bridge] NarraLeaf Studio is not running; it will be started when a tool is first called.');
        bridge.handshake = message;
      }
      if (result) return success(message.id, result);
    }
    const reason = await openStudio(bridge);
    if (reason) return refuse(-32_002, reason);
  }
  try {
    return await relay(bridge, message);
  } catch (error) {
    return refuse(-32_002, `Lost the connection to NarraLeaf Studio: ${error.message}`);
  }
}

async function relay(bridge, message) {
  const { handshake } = bridge;
  bridge.handshake = undefined;
  if (handshake) await post(bridge, handshake);
  return parseJson((await post(bridge, message)).body);
}

/** Launches Studio if `bridge.mayLaunch`, and waits for its MCP server. Returns an error message on failure. */
async function openStudio(bridge) {
  const ending = bridge.oldBridge ? 'then reconnect.' : 'then try again.';
  if (!bridge.mayLaunch) return `NarraLeaf Studio is not running on this profile. Open it, ${ending}`;
  if (bridge.launched) return 'NarraLeaf Studio is not running.';
  bridge.launched = true;
  note('[Bridge] NarraLeaf Studio is not serving agent access; starting it.');
  spawn(process.execPath, [process.argv[1], `--user-data-dir=${bridge.profileDir}`], {
    argv0: bridge.executable,
    detached: true,
    stdio: 'ignore',
  }).unref();
  for (const deadline = Date.now() + bridge.waitMs; Date.now() < deadline;) {
    await sleep(500);
    if (await isServing(bridge)) return undefined;
  }
  return `NarraLeaf Studio did not start serving agent access in time. Open Studio, check Settings > Agent access, ${ending}`;
}

/** Pings Studio's HTTP endpoint. Any status other than 200, even 401, counts as Studio not running. */
async function isServing(bridge) {
  const ping = { jsonrpc: '2.0', id: 'bridge-ping', method: 'ping' };
  const reply = await post(bridge, ping, AbortSignal.timeout(3000)).catch(() => undefined);
  return reply?.status === 200;
}

async function post(bridge, message, signal) {
  const { url, token } = readStored(bridge.profileDir);
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  if (bridge.session) headers['mcp-session-id'] = bridge.session;
  const request = http.request(new URL(url), { method: 'POST', headers, agent: false, signal });
  const [response] = await once(request.end(JSON.stringify(message)), 'response');
  bridge.session = response.headers['mcp-session-id'] ?? bridge.session;
  return { status: response.statusCode, body: await text(response) };
}

function note(line) {
  process.stderr.write(`[mcp-stdio] ${line}\n`);
}
