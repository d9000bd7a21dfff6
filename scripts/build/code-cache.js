import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { cacheFileFor, loadBundle } from '../../bin/bundle.js';
import { CACHES } from '../../bin/compile.js';
import { clientIdsWithFile } from '../client-ids.js';
import { CLI } from '../root.js';
import { makeThrowAwayHome } from '../throw-away-home.js';

const REHEARSE = fileURLToPath(new URL('rehearse.js', import.meta.url));
/** The JSON-RPC lines of a short MCP session, fed to `narraleaf relay` to fill its V8 code cache. */
const RELAY_SESSION = [
  { id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', clientInfo: { name: 'claude-code' } } },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/list' },
  { id: 3, method: 'tools/call', params: { name: 'agent_status', arguments: {} } },
]
  .map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  .join('');

/**
 * Writes the V8 code caches that speed up the CLI's start. V8 caches only functions that have been called, so the
 * common commands are first run once in a temporary home folder.
 */
export async function writeCodeCache() {
  try {
    await rehearse();
  } catch (error) {
    // Only warn if the warm-up commands cannot run, as in a sandbox that forbids listening on a port. The build still
    // works, but its code caches hold fewer compiled functions, so the CLI starts more slowly.
    console.error(`The code caches were made without a rehearsal. ${String(error)}`);
  }
  for (const name of CACHES.filter((each) => !fs.existsSync(cacheFileFor(each)))) {
    fs.writeFileSync(cacheFileFor(name), loadBundle(name).script.createCachedData());
  }
}

async function rehearse() {
  // The commands below connect to the port in Studio's settings. Serve that port here, so that they cannot reach
  // another program on this machine.
  const server = http.createServer((request, response) => void answerAsStudio(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const { env, profileDir, write, remove } = makeThrowAwayHome('rehearsal');
  const cwd = path.dirname(write('novel/story.txt', ''));
  const options = { cwd, env, extendEnv: false, timeout: 30_000, reject: false };
  const node = execa({ ...options, stdin: 'ignore' });
  try {
    const token = 'r'.repeat(43);
    const url = `http://127.0.0.1:${port}/mcp`;
    write(path.join(profileDir, 'agent-mcp.json'), {
      schemaVersion: 2,
      enabled: true,
      allowWrites: true,
      port,
      token,
      url,
    });
    const logged = [`MCP endpoint listening on ${url}`, 'a connected (protocol 1)', 'agent_status ok in 1ms (a)'];
    const lines = logged.map((message) => `${new Date().toISOString()} [INFO] [MainProcess] [Agent] ${message}\n`);
    write(path.join(profileDir, 'logs', 'main.log'), lines.join(''));
    write('.claude.json', { numStartups: 1, mcpServers: {} });
    await node(process.execPath, [REHEARSE, 'setup', 'claude-code']);

    await execa(process.execPath, [REHEARSE, 'relay', '--client=claude-code'], { ...options, input: RELAY_SESSION });

    // Rehearse `doctor` both before and after the clients are set up, since the two cases run different code.
    await node(process.execPath, [REHEARSE, 'doctor']);
    await node(process.execPath, [CLI, 'setup', ...clientIdsWithFile(), '--studio', fs.realpathSync(process.execPath)]);
    write('.gemini/trustedFolders.json', { [cwd]: 'TRUST_FOLDER' });
    await node(process.execPath, [REHEARSE, 'doctor']);
  } finally {
    server.close();
    await remove();
  }
}

/**
 * Answers the few MCP requests that a healthy run sends to Studio.
 * @type {(request: http.IncomingMessage, response: http.ServerResponse) => Promise<unknown>}
 */
async function answerAsStudio(request, response) {
  const { id, method = '' } = /** @type {{ id?: string, method?: string }} */ (await json(request).catch(() => ({})));
  if (!request.headers.authorization)
    return response.writeHead(401).end("bearer token: Studio's Settings > Agent access");
  const result = {
    initialize: { protocolVersion: '2025-06-18', serverInfo: { version: '2.0.0' } },
    'tools/list': { tools: [{ name: 'agent_status', annotations: { readOnlyHint: true } }] },
    'tools/call': { content: [{ text: 'Open projects (1):\n- a (/a): active\nWrite access: on.' }] },
  }[method];
  return response
    .writeHead(200, { 'content-type': 'application/json', 'mcp-session-id': '1' })
    .end(JSON.stringify({ id, result }));
}
