import { expect, test } from 'vitest';
import { CLIENTS } from '../../src/clients/index.ts';
import { configure, diagnose, studioSnippet } from '../support/clients.ts';
import { BUILT_IN } from '../support/stand-in/tools.js';
import { doJob, expectDone, ROWS, TURN_MS } from './job/do-job.ts';
import { outlastLimit } from './job/long-build.ts';
import { ALL_PLAYERS, editEntry, PLAYERS, setUp } from './job/stage.ts';

const TIMEOUT = { timeout: 20 * 60_000 + TURN_MS };

/**
 * One test case for each transport in each client's `passedJob`, the list of transports with which the client claims to
 * pass this file's test. The first in the list is the default of `setup`, so it needs no `--transport` flag.
 */
const CLAIMS = CLIENTS.flatMap(({ id, toolUse }) =>
  (toolUse?.passedJob ?? []).map((connection, at) => ({
    id,
    connection,
    flags: at === 0 ? [] : ['--transport', connection],
    setup: at === 0 ? 'a plain setup' : `setup --transport ${connection}`,
  })),
);

test('every client that claims to have passed the job can play it, and every installed player claims so', () => {
  const claiming = CLAIMS.map(({ id }) => id);
  expect(ALL_PLAYERS).toEqual(expect.arrayContaining(claiming));
  expect(claiming).toEqual(expect.arrayContaining(PLAYERS));
});

for (const { id, connection, flags, setup } of CLAIMS.filter((claim) => PLAYERS.includes(claim.id))) {
  test(
    `after ${setup}, ${id} reads the guide and a long scene, changes one row, and waits out one build`,
    TIMEOUT,
    async () => {
      const bench = await setUp(id, { studio: { oneAtATime: true }, flags });
      expect(bench.connection).toBe(connection);
      // `doctor` must not report any of the client's limits (time, result size, tool count) as too low. Check this
      // first, because `outlastLimit` shortens the client's call timeout.
      const { json } = await diagnose(bench.home, ['--client', id], bench.place);
      expect(json.findings.filter((finding) => /-limit$|tool-cap|start-wait/.test(finding.id))).toEqual([]);

      const job = await doJob(bench, outlastLimit(id, bench));

      expectDone(job);
      // Expect all of Studio's built-in tools to be offered to the model, unless the client loads tools on request.
      const listed = id !== 'claude-code' && job.offered.length > 0 ? BUILT_IN : [];
      expect(job.offered).toEqual(expect.arrayContaining(listed.map(({ name }) => name)));
    },
  );
}

test('under a cap, Codex does the job through studio_read and studio_write, with CODEX_HOME moved', async () => {
  // The relay tools studio_read and studio_write read the tool filters in Codex's config before calling a Studio tool.
  // Put that config in a custom CODEX_HOME, to test that Codex passes the variable to the relay.
  const bench = await setUp('codex', { env: (home) => ({ CODEX_HOME: home.folder('設定') }) });
  editEntry(bench, { args: [...bench.entry.value.args, '--max-tools=5'] });

  const job = await doJob(bench, { buildMs: 0 });

  expectDone(job);
  expect(job.offered).toHaveLength(5);
  expect(new Set(job.modelCalls)).toEqual(
    new Set(['studio_read', 'studio_more', 'studio_write'].map((name) => `mcp__narraleaf__${name}`)),
  );
});

test("the job shows a call that is cut off: Claude Code, with Studio's own snippet", TIMEOUT, async () => {
  const bench = await setUp('claude-code');
  configure(bench.home, 'claude-code', studioSnippet('claude-code', bench.studio));

  expect((await doJob(bench, outlastLimit('claude-code', bench))).built).toMatch(/timed out/);
});

test('the job shows a result that is cut: Codex over HTTP deletes most of the scene', async () => {
  const bench = await setUp('codex', { flags: ['--transport', 'http'] });

  const { rows } = await doJob(bench, { buildMs: 0 });

  expect(rows.length).toBeLessThan(200);
  expect([rows.at(0), rows.at(-1)]).toEqual([ROWS.at(0), ROWS.at(-1)]);
});
