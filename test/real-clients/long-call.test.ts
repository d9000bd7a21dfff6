import { expect, test } from 'vitest';
import { FORMS, GEMINI_TRUST } from '../support/scenario.ts';
import { makeBench } from './support/bench.ts';

/** The duration of the long tool call under test: just under Studio's time limit for a build. */
const CALL_MS = 19 * 60_000;
const START_MS = 240_000;

/** The transport to set up for each client. Gemini CLI gets stdio, as it always ends HTTP requests after a minute. */
const SETUPS = { 'claude-code': 'http', codex: 'http', opencode: 'http', copilot: 'http', gemini: 'stdio' };

async function setUp(client, transport, studioOptions) {
  const bench = await makeBench(studioOptions);
  bench.layOut({ files: GEMINI_TRUST });
  const args = ['setup', client, '--yes', '--json', '--transport', transport];
  const setup = () => bench.home.run(transport === 'stdio' ? [...args, '--studio', bench.facts.STUDIO] : args);
  expect(await setup()).toMatchObject({ exit: 0 });
  return { client, bench, setup };
}

test.runIf(process.env.NARRALEAF_LONG_CALL)(
  `after setup, a call of ${CALL_MS / 1000} seconds comes back in every client`,
  async () => {
    // Use stdio for opencode: over HTTP it abandons a tool call after about six minutes, whatever the timeout.
    const setups = { ...SETUPS, opencode: 'stdio' };
    const prepared = [];
    for (const [client, transport] of Object.entries(setups)) {
      prepared.push(await setUp(client, transport, { delays: { build: CALL_MS } }));
    }
    const outcomes = await Promise.all(
      prepared.map(async ({ client, bench }) => {
        const { calls, result, output } = await bench.turn(client, { tool: 'build', limitMs: CALL_MS + START_MS });
        return [client, { calls, result: result ?? output }];
      }),
    );
    const cameBack = { calls: ['build'], result: expect.stringContaining('build is done.') };
    expect(outcomes).toEqual(Object.keys(setups).map((client) => [client, cameBack]));
  },
  CALL_MS + 2 * START_MS,
);

test.skipIf(process.env.NARRALEAF_LONG_CALL).each(Object.entries(SETUPS))(
  'a second setup of %s changes nothing, and its raised limit does not hold up a start with Studio closed',
  async (client, transport) => {
    const { bench, setup } = await setUp(client, transport);
    const before = bench.home.read(FORMS[client].user);
    expect(await setup()).toMatchObject({ exit: 0, json: { changes: [] } });
    expect(bench.home.read(FORMS[client].user)).toBe(before);

    await bench.studio.quit();
    // `setup` raised the client's tool call timeout to 21 minutes. The client must not wait that long at startup when
    // Studio is closed. `bench.turn` throws if the client takes longer than START_MS.
    expect(await bench.turn(client, { limitMs: START_MS })).toMatchObject({ asked: true, exit: 0 });
  },
);
