import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { loadMoreClients } from '../../../scripts/more-clients.js';
import { commandWords } from '../../../src/clients/dialects/any.ts';
import { changeValues } from '../../../src/config-file/edit.ts';
import { syntaxByName } from '../../../src/config-file/formats.ts';
import { readConfig } from '../../../src/config-file/read.ts';
import { valueAt } from '../../../src/model/json.ts';
import { REAL_CLIENTS } from '../../clients/observed/rows.ts';
import { GEMINI_TRUST } from '../../support/scenario.ts';
import { CHOSEN, makeBench as makeOwnBench } from '../more/bench.ts';
import { makeBench } from '../support/bench.ts';
import { makePlayer } from './player.ts';
import { STILL_CONNECTING } from './reach.ts';

/**
 * Environment variables that other tests set to make a client load all MCP tools at startup. These tests unset them, so
 * that the client behaves as it does for real users.
 */
const UNSET = {
  ENABLE_TOOL_SEARCH: undefined,
  MCP_CONNECTION_NONBLOCKING: undefined,
  CODEBUDDY_DEFER_TOOL_LOADING: undefined,
};

/**
 * Returns the ids of the clients that a scripted fake model can drive. VS Code is left out: its chat needs a login, and
 * the extension that we test it with would not show how the chat truncates tool results.
 */
const playersAmong = (more) => [
  ...REAL_CLIENTS,
  ...more.filter(({ id, turn }) => turn && id !== 'vscode').map(({ id }) => id),
];

/** The ids of all clients that a scripted fake model can drive, whether or not they are installed. */
export const ALL_PLAYERS = playersAmong(await loadMoreClients());
export const PLAYERS = playersAmong(CHOSEN);

/**
 * Creates a test home with Studio, and runs `setup` to connect client `id`. `files(home)` and `env(home)` return extra
 * files and environment variables for the test.
 */
export async function setUp(id, { studio, flags = [], files, env } = {}) {
  const own = CHOSEN.find((client) => client.id === id);
  const bench = await (own ? makeOwnBench(own, studio) : makeBench(studio));
  const { home } = bench;
  const place = bench.layOut({ files: { ...(id === 'gemini' && GEMINI_TRUST), ...files?.(home) }, env: env?.(home) });
  return connect(id, bench, { place, flags });
}

/**
 * Connects client `id` to Studio by running `setup` in the test home. Returns `bench` plus the server `entry` that was
 * written, its `connection` ('relay', 'bridge' or 'http'), and `play`, which runs a script of tool calls.
 */
export async function connect(id, bench, { place = {}, flags = [] } = {}) {
  const { home } = bench;
  const own = CHOSEN.some((client) => client.id === id);
  const run = await home.run(['setup', id, '--json', ...flags], place);
  expect(run).toMatchObject({ exit: 0 });

  const { file: shown, path } = run.json.changes.find((change) => change.path?.at(-1) === 'narraleaf');
  const file = shown.replaceAll('\\', '/').replace(/^~/, home.dir);
  const value = valueAt(readConfig(fs.readFileSync(file), syntaxByName(file)).value, path);
  const words = commandWords(value);
  const connection = words.includes('relay') ? 'relay' : words.length > 0 ? 'bridge' : 'http';

  /** Has the client make the tool calls that the generator `script` yields. Returns the finished script player. */
  async function play(script, { limitMs = 200_000, ...options } = {}) {
    const player = makePlayer(script);
    const turn = { ...options, limitMs, env: { ...UNSET, ...place.env, ...options.env } };
    const decide = async (request) => {
      // The test script repeats Grok's tool search until the server connects. Sleep to avoid hundreds of retries.
      if (request.results.at(-1)?.includes(STILL_CONNECTING)) await sleep(2000);
      // If Zed opens a chat before loading Studio's tools, end the chat. clients/zed.js then starts a new one.
      if (id === 'zed' && !request.tools.some(({ name }) => name === 'agent_status')) return undefined;
      return player.decide(request);
    };
    const { output } = await (id === 'mcporter'
      ? bench.inSession(turn, (session) => playByCommands(session, player))
      : bench.turn(...(own ? [] : [id]), { ...turn, decide }));
    if (player.error) throw player.error;
    if (!player.isDone)
      throw new Error(`${id} ended its turn after [${player.calls.join(', ')}]:\n${output.slice(-2000)}`);
    return player;
  }
  return { ...bench, place, entry: { file, path, value }, connection, play };
}

/** Sets keys in the server entry that the `setup` command wrote to the client's config file. */
export function editEntry({ entry: { file, path } }, keys) {
  const edits = Object.entries(keys).map(([key, value]) => ({ path: [...path, key], value }));
  fs.writeFileSync(file, changeValues(fs.readFileSync(file), syntaxByName(file), edits));
}

/** Runs a script's tool calls through MCPorter, a command-line MCP client with no model: one command per call. */
async function playByCommands({ start, until }, player) {
  const results = [];
  const nextCall = () =>
    player.decide({ tools: [{ fullName: 'mcporter', name: 'mcporter' }], results: [...results], text: '' });
  try {
    for (let call = nextCall(); call; call = nextCall()) {
      // Pass the arguments on stdin: they can hold a whole scene of the novel, too long for a command line.
      const run = start(['call', `narraleaf.${call.args.name}`, '--args', '-', '--no-oauth'], { stdio: 'pipe' });
      run.child.stdin.end(JSON.stringify(call.args.args));
      await until(run.hasEnded);
      results.push(run.output().replace(/\n$/, ''));
    }
    return {};
  } finally {
    // MCPorter's daemon detaches from its process group, so the cleanup in `inSession` would not end it.
    await until(start(['daemon', 'stop']).hasEnded);
  }
}
