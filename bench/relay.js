// Measures `narraleaf relay` and mcp-remote: start-up time, memory and time per call. Checks the relay's figures
// against the limits below. docs/speed.md has the method.
import { once } from 'node:events';
import http from 'node:http';
import os from 'node:os';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { makeHealthyHome } from '../scripts/healthy-home.js';
import { enterLoopbackNamespace } from '../scripts/isolate.js';
import { npmTool } from '../scripts/tools.js';
import { quantile } from './measure.js';
import { contendersIn } from './relay/contenders.js';
import { startServer } from './relay/server.js';

const MCP_REMOTE_VERSION = '0.18.3';
const MEMORY_PROBE = fileURLToPath(new URL('relay/memory.cjs', import.meta.url));
const WARM_UP_ROUNDS = 2;
const WARM_UP_CALLS = 2000;
const CALLS_AT_ONCE = 50;
const MAX_START_RATIO = 0.4;
const MAX_MEMORY_RATIO = 0.6;
const MAX_ADDED_MS = 3;
/** The limit on the relay's memory growth. A leak of 50 bytes per call would reach it after 10,000 calls. */
const MAX_GROWTH_MB = 0.5;

/**
 * @typedef {import('./relay/server.js').Ask} Ask
 * @typedef {import('./relay/server.js').Contender} Contender
 */

const { values } = parseArgs({
  options: { rounds: { type: 'string', default: '21' }, calls: { type: 'string', default: '10000' } },
});
const [rounds, calls] = [Number(values.rounds), Number(values.calls)];
const script = (await npmTool('mcp-remote', MCP_REMOTE_VERSION)).bin('mcp-remote');
await enterLoopbackNamespace();

const home = await makeHealthyHome();
try {
  const { copies, peer } = await contendersIn(home, { version: MCP_REMOTE_VERSION, script });
  const contenders = [peer, ...copies];
  const starts = await measureStarts(contenders);
  const { directMs, served } = await measureCalls(contenders);
  const rows = contenders.map(({ title }, index) => ({ title, ...itemAt(starts, index), ...itemAt(served, index) }));

  console.log(`Node.js ${process.version}, ${os.availableParallelism()} × ${os.cpus()[0]?.model}\n`);
  console.log(`| Server | Start to tool list | CPU time | Memory then | Memory after ${calls} calls | A call |`);
  console.log('| --- | --- | --- | --- | --- | --- |');
  for (const { title, startMs, cpuMs, startMb, busyMb, callMs } of rows) {
    const cells = [startMs, cpuMs].map((ms) => `${ms.toFixed(0)} ms`);
    cells.push(...[startMb, busyMb].map((mb) => `${mb.toFixed(0)} MB`), `${callMs.toFixed(2)} ms`);
    console.log(`| ${title} | ${cells.join(' | ')} |`);
  }
  console.log(`\nA call straight to Studio: ${directMs.toFixed(2)} ms`);

  const theirs = itemAt(rows, 0);
  for (const ours of rows.slice(1)) {
    console.log(`\n${ours.title}`);
    judgeAtMost('Start, as a share of mcp-remote', ours.startMs / theirs.startMs, MAX_START_RATIO);
    judgeAtMost('Memory at the tool list, as a share', ours.startMb / theirs.startMb, MAX_MEMORY_RATIO);
    judgeAtMost('Memory after the calls, as a share', ours.busyMb / theirs.busyMb, MAX_MEMORY_RATIO);
    judgeAtMost('A call, as a share', ours.callMs / theirs.callMs, 1);
    judgeAtMost('Milliseconds added to a direct call', ours.callMs - directMs, MAX_ADDED_MS);
    judgeAtMost(`Wrong answers to ${CALLS_AT_ONCE} calls at once`, ours.wrongAnswers, 0);
  }
  console.log('');
  judgeAtMost(`Megabytes of growth over ${calls} calls`, await measureGrowth(copies[0]), MAX_GROWTH_MB);
} finally {
  await home.remove();
}

/**
 * Gives each server's median start-up figures. The servers take turns, so that a busy moment slows all of them alike.
 * @param {Contender[]} contenders
 */
async function measureStarts(contenders) {
  /** @type {{ contender: Contender, ms: number, cpuMs: number, mb: number }[]} */
  const samples = [];
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    for (const contender of contenders) {
      const server = await startServer(contender, home);
      if (round >= 0) samples.push({ contender, ms: server.startMs, cpuMs: server.cpuMs(), mb: server.peakMb() });
      await server.stop();
    }
  }
  return contenders.map((contender) => {
    const own = samples.filter((sample) => sample.contender === contender);
    return {
      startMs: median(own.map(({ ms }) => ms)),
      cpuMs: median(own.map(({ cpuMs }) => cpuMs)),
      startMb: median(own.map(({ mb }) => mb)),
    };
  });
}

/**
 * Times tool calls to Studio, taking turns between a direct connection, mcp-remote and each copy of `narraleaf relay`.
 * @param {Contender[]} contenders
 */
async function measureCalls(contenders) {
  const servers = await Promise.all(contenders.map((contender) => startServer(contender, home)));
  try {
    const ways = [connectDirectly(), ...servers.map(({ ask }) => ask)];
    const times = ways.map(() => /** @type {number[]} */ ([]));
    for (let call = 0; call < calls; call++) {
      for (const [index, ask] of ways.entries()) itemAt(times, index).push(await timeCall(ask));
    }
    const served = [];
    for (const [index, { ask, peakMb }] of servers.entries()) {
      const callMs = median(itemAt(times, index + 1));
      served.push({ callMs, busyMb: peakMb(), wrongAnswers: await countWrongAnswers(ask) });
    }
    return { directMs: median(itemAt(times, 0)), served };
  } finally {
    await Promise.all(servers.map(({ stop }) => stop()));
  }
}

/**
 * Measures the relay's memory growth in MB over many calls. It uses a relay process of its own, because forced garbage
 * collection and the memory probe would skew the other measurements.
 * @param {Contender} ofPackage
 */
async function measureGrowth(ofPackage) {
  const args = ['--expose-gc', '--require', MEMORY_PROBE, ...ofPackage.args];
  const { ask, child, stop } = await startServer({ ...ofPackage, args }, home, { ipc: true });
  /** @type {(count: number) => Promise<number>} */
  async function liveMbAfter(count) {
    for (let call = 0; call < count; call++) await timeCall(ask);
    child.send('memory');
    return (await once(child, 'message'))[0];
  }
  try {
    const before = await liveMbAfter(WARM_UP_CALLS);
    return (await liveMbAfter(calls)) - before;
  } finally {
    await stop();
  }
}

/**
 * Returns a function that sends requests straight to Studio over one open socket. This is the benchmark's baseline.
 * @returns {Ask}
 */
function connectDirectly() {
  const options = { method: 'POST', headers: home.entry.headers, agent: new http.Agent({ keepAlive: true }) };
  return async (method, params) => {
    const sent = http.request(home.entry.url, options).end(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }));
    return /** @type {ReturnType<Ask>} */ (json((await once(sent, 'response'))[0]));
  };
}

/** @param {Ask} ask */
async function timeCall(ask) {
  const started = performance.now();
  const { result } = await ask('tools/call', { name: 'story_list', arguments: {} });
  if (result.content[0]?.text !== 'story_list is done.') throw new Error(`A call failed: ${JSON.stringify(result)}`);
  return performance.now() - started;
}

/**
 * Counts the answers that reach the wrong request when many calls run at once. Each call names a different unknown
 * tool, such as `tool_7`, and Studio's error quotes that name.
 * @param {Ask} ask
 */
async function countWrongAnswers(ask) {
  const names = Array.from({ length: CALLS_AT_ONCE }, (_, index) => `tool_${index}`);
  const answers = await Promise.all(names.map((name) => ask('tools/call', { name })));
  return answers.filter(({ result }, index) => !result.content[0]?.text.includes(`"${names[index]}"`)).length;
}

/** @param {number[]} samples */
function median(samples) {
  return quantile(samples, 0.5);
}

/** @type {<Item>(items: Item[], index: number) => Item} */
function itemAt(items, index) {
  const item = items[index];
  if (item === undefined) throw new Error(`There is no item ${index}.`);
  return item;
}

/** @type {(what: string, measured: number, limit: number) => void} */
function judgeAtMost(what, measured, limit) {
  console.log(`${what}: ${Number(measured.toFixed(2))}, at most ${limit}: ${measured <= limit ? 'pass' : 'FAIL'}`);
  if (!(measured <= limit)) process.exitCode = 1;
}
