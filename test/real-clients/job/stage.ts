import { expect } from 'vitest';
import { REAL_CLIENTS } from '../../clients/observed/rows.ts';
import { GEMINI_TRUST } from '../../support/scenario.ts';
import { CHOSEN, makeBench as makeOwnBench } from '../more/bench.ts';
import { makeBench } from '../support/bench.ts';
import { makePlayer } from './player.ts';

/** The editors' turns end at the first result, so they cannot play a longer script. */
const ONE_CALL_ONLY = new Set(['zed', 'vscode']);

/** Other tests set these so that Studio's tools are in the first request. An author does not. */
const UNSET = {
  ENABLE_TOOL_SEARCH: undefined,
  MCP_CONNECTION_NONBLOCKING: undefined,
  CODEBUDDY_DEFER_TOOL_LOADING: undefined,
};

/** The installed clients that can play a script. */
export const PLAYERS = [
  ...REAL_CLIENTS,
  ...CHOSEN.filter(({ id, turn }) => turn && !ONE_CALL_ONLY.has(id)).map(({ id }) => id),
];

/** A home with Studio, in which `setup` has connected the client. `changes` are those that it reported. */
export async function setUp(id, studioOptions, flags = []) {
  const own = CHOSEN.find((client) => client.id === id);
  const bench = await (own ? makeOwnBench(own, studioOptions) : makeBench(studioOptions));
  const place = bench.layOut({ files: id === 'gemini' ? GEMINI_TRUST : {} });
  const run = await bench.home.run(['setup', id, '--json', ...flags], place);
  expect(run).toMatchObject({ exit: 0 });

  /** Plays a script (see player.ts) to its end, and gives the player. */
  async function play(script, { env = {}, limitMs = 200_000 } = {}) {
    const player = makePlayer(script);
    const { output } = await (id === 'mcporter'
      ? bench.inSession({ env, limitMs }, (session) => playByCommands(session, player))
      : bench.turn(...(own ? [] : [id]), { env: { ...UNSET, ...env }, limitMs, decide: player.decide }));
    if (player.error) throw player.error;
    if (!player.isDone)
      throw new Error(`${id} ended its turn after [${player.calls.join(', ')}]:\n${output.slice(-2000)}`);
    return player;
  }
  return { ...bench, place, changes: run.json.changes, play };
}

/** MCPorter has no model: an agent runs it once for each call, and reads what it prints. */
async function playByCommands({ start, until }, player) {
  const results = [];
  for (;;) {
    const call = player.decide({
      tools: [{ fullName: 'mcporter', name: 'mcporter' }],
      results: [...results],
      text: '',
    });
    if (!call) return {};
    // A scene is too long for a command line.
    const run = start(['call', `narraleaf.${call.args.name}`, '--args', '-', '--no-oauth'], { stdio: 'pipe' });
    run.child.stdin.end(JSON.stringify(call.args.args));
    await until(run.hasEnded);
    results.push(run.output().replace(/\n$/, ''));
  }
}
