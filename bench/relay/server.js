import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createInterface } from 'node:readline';

/**
 * @typedef {{ title: string, command: string, args: string[] }} Contender
 * @typedef {{ content: { text: string }[], tools: { name: string }[] }} McpResult
 * @typedef {(method: string, params?: object) => Promise<{ result: McpResult }>} Ask
 */

/**
 * Starts a stdio MCP server as an agent app does, and waits for its list of tools.
 * @param {Contender} contender
 * @param {{ cwd: string, env: NodeJS.ProcessEnv }} home
 * @param {{ ipc?: boolean }} [options] `ipc` opens Node's message channel, for a preloaded probe.
 */
export async function startServer({ title, command, args }, { cwd, env }, { ipc = false } = {}) {
  const started = performance.now();
  const child = spawn(command, args, { cwd, env, stdio: ['pipe', 'pipe', 'ignore', ipc ? 'ipc' : 'ignore'] });
  const { stdin, stdout, pid } = child;
  if (!stdin || !stdout) throw new Error(`${title} has no pipes.`);
  const closed = once(child, 'close');
  /** @type {Map<number, { resolve: (reply: { result: McpResult }) => void, reject: (error: Error) => void }>} */
  const waiting = new Map();
  let lastId = 0;
  createInterface({ input: stdout }).on('line', (line) => {
    const message = JSON.parse(line);
    waiting.get(message.id)?.resolve(message);
    waiting.delete(message.id);
  });
  child.on('close', () => waiting.forEach(({ reject }) => reject(new Error(`${title} ended without an answer.`))));
  /** @param {object} message */
  const send = (message) => stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  /** @type {Ask} */
  const ask = (method, params = {}) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      send({ id: lastId, method, params });
    });

  const clientInfo = { name: 'cursor-vscode', version: '1.0.0' };
  await ask('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
  send({ method: 'notifications/initialized' });
  const { tools } = (await ask('tools/list')).result;
  const startMs = performance.now() - started;
  if (!tools.some(({ name }) => name === 'story_list')) throw new Error(`${title} did not list Studio's tools.`);

  return {
    child,
    ask,
    startMs,
    /** The CPU time of all the process's threads so far. */
    cpuMs: () =>
      fs
        .readdirSync(`/proc/${pid}/task`)
        .map((thread) => Number.parseInt(fs.readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8')) / 1e6)
        .reduce((sum, ms) => sum + ms),
    peakMb: () => (Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) * 1024) / 1e6,
    stop: async () => {
      child.kill();
      await closed;
    },
  };
}
