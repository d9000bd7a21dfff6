import { describe, expect, test } from 'vitest';
import { clientOf } from '../../../src/clients/index.ts';
import { byTransport, MAX_CALL_MS } from '../../../src/clients/tools/call-limit.ts';
import { AUTH, STUDIO, URL } from '../../support/scenario.ts';
import { expectExplainedAs } from '../support/explained.ts';
import { CHOSEN, makeBench } from './bench.ts';

const DONE = 'build is done.';
const LOWERED_MS = 4000;
const MARGIN_MS = 8000;
const START_MS = 240_000;

describe.each(CHOSEN)('$id', (client) => {
  const { dialect, toolUse } = clientOf(client.id);
  const { defaults, setting } = toolUse?.callLimit ?? {};
  const ceilings = byTransport(toolUse?.callLimit?.ceilings);
  const limitedTo = (ms) => ({ [setting.key]: ms / setting.unitMs });

  /** Whether the model gets the result of a tool call that takes `ms`, with `keys` added to Studio's server entry. */
  async function isAnswered({ transport = 'http', keys, ms }) {
    const bench = await makeBench(client);
    const { file, key = 'mcpServers' } = client.snippet;
    const entry =
      transport === 'http'
        ? { ...dialect.http(URL), [dialect.keys.headers]: AUTH }
        : dialect.stdio(STUDIO, ['--mcp-stdio']);
    bench.layOut({ files: { [file]: { [key]: { narraleaf: { ...entry, ...keys } } } } });
    await bench.studio.setDelays({ build: ms });
    const { result, output } = await bench.turn({ tool: 'build', limitMs: ms + START_MS });
    if ((await bench.studio.calls()).length === 0) throw new Error(`No call reached Studio: ${result}\n${output}`);
    const isDone = (result ?? output).includes(DONE);
    if (!isDone && result) await expectExplainedAs(bench.home, result, 'client.call-limit');
    return isDone;
  }

  /** Makes all `calls` in parallel, and asserts that each call's `answered` field matches whether it finished. */
  async function expectAnswers(calls) {
    // Each call runs its own client process. Catch errors, so that the test does not end while some still run.
    const seen = await Promise.all(
      calls.map(async (call) => ({
        ...call,
        answered: await isAnswered(call).catch((error) => `${error} ${JSON.stringify(error.actual)}`),
      })),
    );
    expect(seen).toEqual(calls);
  }

  test.runIf(client.turn && setting)('the declared key sets its call limit, in the declared unit', async () => {
    await expectAnswers([{ keys: limitedTo(LOWERED_MS), ms: LOWERED_MS / 4, answered: true }]);
    await expectAnswers([{ keys: limitedTo(LOWERED_MS), ms: LOWERED_MS * 4, answered: false }]);
  });

  test.runIf(client.turn && defaults && process.env.NARRALEAF_SLOW)(
    'it waits as long as declared with nothing set, and no longer than its ceiling with the key raised',
    { timeout: MAX_CALL_MS + 2 * START_MS },
    () =>
      expectAnswers(
        ['http', 'stdio'].flatMap((transport) => {
          const ceiling = ceilings[transport] ?? Infinity;
          const isCapped = setting && ceiling < Infinity;
          return [
            ...callsAround(Math.min(byTransport(defaults)[transport] ?? Infinity, ceiling), { transport }),
            ...(isCapped ? callsAround(ceiling, { transport, keys: limitedTo(MAX_CALL_MS) }) : []),
          ];
        }),
      ),
  );
});

/**
 * Returns two test cases: a tool call just shorter than the client's timeout `limitMs`, and one just longer. If
 * `limitMs` is at least MAX_CALL_MS (Studio's slowest call), returns one case, just shorter than MAX_CALL_MS.
 */
function callsAround(limitMs, call) {
  const under = { ...call, ms: Math.min(limitMs, MAX_CALL_MS) - MARGIN_MS, answered: true };
  return limitMs < MAX_CALL_MS ? [under, { ...call, ms: limitMs + MARGIN_MS, answered: false }] : [under];
}
