import { expect, test } from 'vitest';
import { withEntry } from '../clients/observed/rows.ts';
import { CLI } from '../support/home.ts';
import { GEMINI_TRUST } from '../support/scenario.ts';
import { makeBench } from './support/bench.ts';
import { expectExplainedAs } from './support/explained.ts';

const LIMIT_S = 4;

/** Each client's entry for a command, with its call limit lowered to `seconds`. */
const ENTRIES = {
  'claude-code': ([command, ...args], seconds) => ({ type: 'stdio', command, args, timeout: seconds * 1000 }),
  // Unless a server is required, Codex begins the turn without one that is slow to start.
  codex: ([command, ...args], seconds) => ({ command, args, tool_timeout_sec: seconds, required: true }),
  opencode: (command, seconds) => ({ type: 'local', command, timeout: seconds * 1000 }),
  gemini: ([command, ...args], seconds) => ({ command, args, timeout: seconds * 1000 }),
};
const CLIENTS = Object.keys(ENTRIES);

function relayIn(bench, client, flags, seconds = 60) {
  return bench.layOut(withEntry(client, ENTRIES[client]([...CLI, 'relay', ...flags], seconds)));
}

test.each(CLIENTS)(
  '%s gets the result of a call three times its limit, which it cuts off without the waiting',
  async (client) => {
    const bench = await makeBench({ delays: { build: 3 * LIMIT_S * 1000 } });

    const waited = await bench.turn(client, {
      ...relayIn(bench, client, ['--wait-limit', '2'], LIMIT_S),
      tool: 'build',
    });
    expect(waited).toMatchObject({ calls: ['build'], result: expect.stringContaining('build is done.') });
    expect(waited.results[0]).toContain('still working');

    const cutOff = await bench.turn(client, {
      ...relayIn(bench, client, ['--wait-limit', '0'], LIMIT_S),
      tool: 'build',
    });
    expect(cutOff).toMatchObject({ calls: ['build'], result: expect.stringMatching(/timed out/i) });
    await expectExplainedAs(bench.home, cutOff.result, 'client.call-limit');
  },
);

test.each(CLIENTS)('%s is offered 40 tools, and reaches another with its arguments whole', async (client) => {
  const bench = await makeBench();
  const args = { name: 'brand_set', arguments: { colors: { accent: 'teal' } } };

  const turn = await bench.turn(client, {
    ...relayIn(bench, client, ['--max-tools', '40']),
    tool: 'studio_write',
    args,
  });

  expect(turn.offered).toHaveLength(40);
  expect(turn.result).toContain('brand_set is done.');
  expect(await bench.studio.calls()).toMatchObject([
    { ...args, client: expect.stringContaining(client.split('-')[0]) },
  ]);
  expect(await bench.studio.sessions()).toEqual([]);
});

test.each(CLIENTS)('with Studio closed, %s gives the model the diagnosis', async (client) => {
  const bench = await makeBench();
  await bench.studio.quit();

  const turn = await bench.turn(client, { ...relayIn(bench, client, []), tool: 'studio_doctor' });

  expect(turn.result).toMatch(/Studio is not open.*studio.not-running/);
});

test.each([...CLIENTS, 'copilot'])('%s calls Studio through the relay entry that setup writes', async (client) => {
  const bench = await makeBench();
  const place = bench.layOut({ files: client === 'gemini' ? GEMINI_TRUST : {} });
  expect((await bench.home.run(['setup', client, '--transport', 'relay'], place)).exit).toBe(0);
  const flags = client === 'codex' ? ['-c', 'mcp_servers.narraleaf.required=true'] : [];

  const turn = await bench.turn(client, { ...place, flags, tool: 'build' });

  expect(turn).toMatchObject({ calls: ['build'], result: expect.stringContaining('build is done.') });
  expect(turn.offered).toContain('studio_doctor');
});
