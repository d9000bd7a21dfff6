import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished, vi } from 'vitest';
import { CLI } from '../support/home.ts';

export const USUAL_TOOLS = ['studio_wait', 'studio_more', 'studio_doctor'];
export const OWN_TOOLS = ['studio_wait', 'studio_more', 'studio_tools', 'studio_read', 'studio_write', 'studio_doctor'];

/** The arguments with which `variable_upsert` sets the variable x. */
export const setX = (defaultValue) => ({ name: 'x', valueType: 'number', defaultValue });

/** Starts `narraleaf relay` and connects the MCP SDK's client. The result's `errors` collects protocol errors. */
export async function connectRelay(home, flags = [], env = {}, options = {}) {
  const args = [...CLI.slice(1), 'relay', ...flags];
  return connect(
    new StdioClientTransport({ command: CLI[0], args, cwd: home.dir, env: { ...home.env, ...env } }),
    options,
  );
}

/** Like `connectRelay`, but starts the `command` and `args` of an entry in an app's config file. */
export function connectEntry(home, { command, args }, { cwd = home.dir, ...options } = {}) {
  return connect(new StdioClientTransport({ command, args, cwd, env: home.env }), options);
}

export function connectDirectly(studio) {
  const requestInit = { headers: { authorization: `Bearer ${studio.token}` } };
  return connect(new StreamableHTTPClientTransport(new URL(studio.url), { requestInit }));
}

async function connect(transport, { name: clientName = 'quill-agent', ...clientOptions } = {}) {
  const client = new Client({ name: clientName, version: '1.0.0' }, clientOptions);
  const errors = [];
  const notifications = [];
  client.onerror = (error) => errors.push(error.message);
  client.fallbackNotificationHandler = async ({ method }) => void notifications.push(method);
  onTestFinished(() => client.close());
  await client.connect(transport);
  const call = async (name, args = {}, options) => {
    const result = await client.callTool({ name, arguments: args }, options);
    return { text: result.content.map((part) => part.text).join('\n'), isError: result.isError ?? false };
  };
  const toolNames = async () => (await client.listTools()).tools.map(({ name }) => name);
  /**
   * Calls a tool, then `studio_more` for each further part of a long result. Returns the answers, and their joined text
   * without the "[Part 1 of ...]" footers.
   */
  async function readParts(name, args) {
    const answers = [(await call(name, args)).text];
    for (let next; (next = /Call studio_more with (\{.*\})\]$/.exec(answers.at(-1)));) {
      answers.push((await call('studio_more', JSON.parse(next[1]))).text);
    }
    return { answers, text: answers.map((each) => each.replace(/\n\[Part \d+ of [^\n]*$/, '')).join('') };
  }
  /** Calls the relay's `studio_wait` tool until the pending call has finished, and returns that call's result. */
  async function collect(args) {
    const result = await call('studio_wait', args);
    return result.text.includes('still working') ? collect(args) : result;
  }
  return { client, call, readParts, collect, toolNames, errors, notifications };
}

/** Starts the relay with no SDK client and sends `initialize`. `send` and `next` write and read raw lines of JSON. */
export async function spawnRelay(home, flags = [], protocolVersion = '2025-06-18') {
  const child = spawn(CLI[0], [...CLI.slice(1), 'relay', ...flags], { cwd: home.dir, env: home.env });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill();
    await closed;
  });
  const reader = createInterface({ input: child.stdout });
  const lines = reader[Symbol.asyncIterator]();
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const next = async () => JSON.parse((await lines.next()).value);
  const params = { protocolVersion, capabilities: {}, clientInfo: { name: 'bare', version: '1' } };
  send({ id: 0, method: 'initialize', params });
  await next();
  return { child, send, next, closed, stopReading: () => reader.close(), stderr: () => stderr };
}

/** Retries `check` until it stops throwing, for up to 20 seconds. */
export function eventually(check) {
  return vi.waitFor(check, { timeout: 20_000, interval: 25 });
}

export async function callsOf(studio, tool) {
  return (await studio.calls()).filter(({ name }) => name === tool);
}
