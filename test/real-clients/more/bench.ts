import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { loadMoreClients } from '../../../scripts/more-clients.js';
import { makeHome } from '../../support/home.ts';
import { layOut } from '../../support/scenario.ts';
import { freePort, installStudio, startStudio } from '../../support/studio.ts';
import { onPath, startRefuser } from '../support/bench.ts';
import { startModel } from '../support/model.ts';
import { endGroup } from '../support/turn.ts';

const INSTALLED = JSON.parse(process.env.NARRALEAF_MORE_CLIENTS ?? '{}');
const LIMIT_MS = 150_000;

/** The test definitions (clients/*.js) of the clients installed for this run. README.md describes their fields. */
export const CHOSEN = (await loadMoreClients()).filter(({ id }) => id in INSTALLED);

/** Sets up a test of one real client: a temporary home folder, a running fake Studio, and the client on PATH. */
export async function makeBench(client, studioOptions = {}) {
  const installed = INSTALLED[client.id];
  const home = makeHome();
  const programs = { node: installed.node, git: onPath('git'), sh: onPath('sh'), env: onPath('env') };
  for (const [name, file] of Object.entries(programs)) fs.symlinkSync(file, path.join(home.bin, name));
  const launch = `${/\.[cm]?js$/.test(installed.program) ? 'node ' : ''}'${installed.program}'`;
  fs.writeFileSync(path.join(home.bin, client.install.command), `#!/bin/sh\nexec ${launch} "$@"\n`, { mode: 0o755 });

  const studio = await startStudio(home, studioOptions);
  const facts = {
    PORT: studio.port,
    TOKEN: studio.token,
    OLD_PORT: await freePort(),
    STUDIO: installStudio(home),
    PROXY: (await startRefuser()).url,
  };
  const parts = { client, home, studio, installed };
  client.prepare?.(parts);
  return {
    ...parts,
    facts,
    layOut: (scenario) => layOut(home, scenario, facts),
    /** Runs the real client to see whether it connects to Studio. Returns `{connects, output}`. */
    ask: (place) => inSession(parts, place, ask),
    /**
     * Runs one chat turn in the real client, in which a fake model calls `tool`. To pick the calls yourself, pass a
     * `decide` callback instead. Returns the model's `requests` and the tool's `result`.
     */
    turn: ({ tool, approve = true, decide, ...place } = {}) =>
      inSession(parts, place, (session) => turn(session, tool, approve, decide)),
    /** Calls `use` with helpers to run the client's commands directly, for a client with no model, such as MCPorter. */
    inSession: (place, use) => inSession(parts, place, use),
  };
}

/** Calls `use` with helpers that start the client's programs, and stops those programs when `use` finishes. */
async function inSession(parts, { cwd = 'work', env = {}, limitMs = LIMIT_MS } = {}, use) {
  const { client, home, studio } = parts;
  const earlier = (await studio.requests()).length;
  const requests = async () => (await studio.requests()).slice(earlier);
  const runs = [];
  const output = () => runs.map((run) => run.output()).join('\n');
  const session = {
    ...parts,
    cwd: home.folder(cwd),
    freePort,
    startModel,
    requests,
    output,
    wasListed: async () =>
      (await requests()).some(({ message, status }) => message?.method === 'tools/list' && status === 200),
    start(args, { program = client.install.command, ...options } = {}) {
      const variables = { ...home.env, ...client.env, ...options.env, ...env };
      runs.push(start(path.resolve(home.bin, program), args, { cwd: session.cwd, ...options, env: variables }));
      return runs.at(-1);
    },
    async until(check, withinMs) {
      for (const end = Date.now() + (withinMs ?? limitMs); Date.now() < end; await sleep(100)) {
        const value = await check();
        if (value) return value;
      }
      if (withinMs === undefined) throw new Error(`${client.id} gave no answer:\n${output()}`);
      return undefined;
    },
  };
  try {
    return { ...(await use(session)), output: output() };
  } finally {
    await Promise.all(runs.map((run) => run.stop()));
  }
}

function start(program, args, options) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], detached: true, ...options });
  let text = '';
  let hasEnded = false;
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (data) => (text += data));
  // End the child's own subprocesses too. They could hold its stdout open, and 'close' would never fire.
  child.on('exit', () => endGroup(child.pid));
  const closed = once(child, 'close').then(() => (hasEnded = true));
  return {
    child,
    output: () => stripVTControlCharacters(text),
    hasEnded: () => hasEnded,
    stop() {
      if (!hasEnded) endGroup(child.pid);
      return closed;
    },
  };
}

/**
 * Tests whether the real client connects: it must report success, and Studio must have seen the handshake. If the
 * client has no way to report its status, it runs one chat turn, and Studio must receive a tool call.
 */
async function ask(session) {
  if (!session.client.ask) {
    await turn(session, 'agent_status', true);
    return { connects: (await session.requests()).some(({ message }) => message?.method === 'tools/call') };
  }
  const says = typeof session.client.ask === 'function' ? await session.client.ask(session) : await askCommand(session);
  const requests = await session.requests();
  return {
    connects: says && requests.some(({ message, status }) => message?.method === 'initialize' && status === 200),
  };
}

async function askCommand({ client, start: startClient, until, requests }) {
  const run = startClient(client.ask.args);
  // A GET before any handshake means a legacy SSE client. Stop waiting: Studio never sends the event that it needs.
  const waitsForSse = async () => (await requests()).find(({ status }) => status === 200)?.method === 'GET';
  await until(async () => run.hasEnded() || client.ask.yes.test(run.output()) || (await waitsForSse()));
  return client.ask.yes.test(run.output());
}

async function turn(session, tool, approve, decide) {
  const steps = tool === undefined ? [] : session.client.turn.steps(tool);
  const takeSteps = ({ tools, results }) => {
    const [name, args = {}] = steps[results.length] ?? [];
    const offered = tools.find(({ fullName }) => fullName === name);
    return offered && { tool: offered, args };
  };
  let hasFinished = false;
  const model = await startModel(async (request) => {
    const call = await (decide ?? takeSteps)(request);
    hasFinished ||= !call && request.tools.length > 0 && request.results.length > 0;
    return call;
  });
  try {
    const run = await session.client.turn.start({
      ...session,
      url: model.url,
      asked: model.requests,
      hasFinished: () => hasFinished,
      approve,
    });
    await session.until(run.hasEnded);
    const { results = [] } = model.requests.findLast((request) => request.results.length > 0) ?? {};
    return { requests: model.requests, results, result: results[steps.length - 1] };
  } finally {
    model.close();
  }
}
