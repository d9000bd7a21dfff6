import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { endGroup } from './turn.ts';

// Helpers that run a real client to see whether it connects to Studio. The client runs as it would for a user, with its
// own config files and folder trust rules. No code is shared with src/clients, so the results are an independent check.

const LIMIT_MS = 100_000;

const ROUTES = {
  'claude-code': () => ({
    command: ['claude', 'mcp', 'list'],
    env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
    yes: /✔ Connected/,
  }),
  // Runs Claude Code as a chat, because only a chat writes mcp-needs-auth-cache.json, its list of servers that need a
  // login. The chat ends by itself, because Claude Code is not logged in.
  'claude-session': (model) => ({
    command: ['claude', '-p', 'hi', '--output-format', 'stream-json', '--verbose'],
    env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', ANTHROPIC_BASE_URL: model.url },
    yes: /"status":"connected"/,
  }),
  codex: (model) => ({
    command: [
      'codex',
      'app-server',
      ...[
        'features.plugins=false',
        'features.shell_snapshot=false',
        'analytics.enabled=false',
        'model_provider="stand-in"',
        `model_providers.stand-in={name="stand-in",base_url="${model.url}"}`,
      ].flatMap((setting) => ['-c', setting]),
    ],
    talk: talkToCodex,
    yes: /"tools":\{"/,
  }),
  opencode: () => ({
    command: ['opencode', 'mcp', 'list'],
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      npm_config_offline: 'true',
    },
    yes: /✓ \S+ connected/,
  }),
  gemini: () => ({ command: ['gemini', 'mcp', 'list'], env: { GEMINI_CLI_NO_RELAUNCH: 'true' }, yes: /- Connected/ }),
  copilot: (model) => ({
    command: ['copilot', '-p', 'hi', '--output-format', 'json'],
    env: { COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_BASE_URL: model.url, COPILOT_MODEL: 'none' },
    yes: /"status":"connected"/,
    last: /"model\.call_start"/,
  }),
};

/**
 * Runs a real client and returns `{ connects, output }`. `connects` is true if the client reports a connection and
 * Studio saw the handshake. Throws if the client hangs.
 */
export async function askRealClient(client, { home, studio, model, cwd, env, patient }) {
  const route = ROUTES[client](model);
  const [program, ...args] = route.command;
  const earlier = (await studio.requests()).length;
  const requests = async () => (await studio.requests()).slice(earlier);
  const child = spawn(path.join(home.bin, program), args, {
    cwd,
    env: { ...home.env, ...route.env, ...env },
    detached: true,
  });
  const closed = once(child, 'close');
  let output = '';
  let isOver = false;
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  void closed.then(() => (isOver = true));
  child.stdin.on('error', () => {});
  if (route.talk) route.talk(child, cwd, () => (isOver = true));
  else child.stdin.end();

  try {
    for (const deadline = Date.now() + LIMIT_MS; !isOver && !route.last?.test(output); await sleep(100)) {
      if (!patient && waitsForSse(await requests())) return { connects: false, output: 'It waits on an SSE stream.' };
      if (Date.now() > deadline) throw new Error(`${client} gave no verdict:\n${output}`);
    }
  } finally {
    endGroup(child.pid);
    await closed;
  }
  output = stripVTControlCharacters(output);
  // Throw on "Not checked", which says nothing about the connection. `claude mcp list` prints it for a stdio server in
  // a folder that is not trusted yet, where a real session would ask for trust and then connect.
  if (/^narraleaf.*Not checked/m.test(output)) throw new Error(output);
  const wasSeen = (await requests()).some(({ message, status }) => message?.method === 'initialize' && status === 200);
  return { connects: wasSeen && route.yes.test(output), output };
}

/** Whether the client opened an SSE stream before any handshake. It then waits for an event that Studio never sends. */
function waitsForSse(requests) {
  return (
    requests.find(
      ({ message, method, status }) => status === 200 && (method === 'GET' || message?.method === 'initialize'),
    )?.method === 'GET'
  );
}

/**
 * Asks `codex app-server` for the status of its MCP servers, and calls `done` once each has started or failed. It
 * starts a conversation (a "thread") first, because Codex reads a project's config only then.
 */
function talkToCodex(child, cwd, done) {
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  createInterface({ input: child.stdout }).on('line', (line) => {
    const { id, result, error } = JSON.parse(line.endsWith('}') ? line : '{}');
    if (id === 3 || (id && error)) done();
    else if (id === 2) send({ id: 3, method: 'mcpServerStatus/list', params: { threadId: result.thread.id } });
  });
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
  send({ method: 'initialized' });
  send({ id: 2, method: 'thread/start', params: { cwd, ephemeral: true } });
}
