import { expect, test } from 'vitest';
import { configure, diagnose, studioSnippet } from '../support/clients.ts';
import { chapterText } from '../support/stand-in/guide-text.js';
import { chineseRows } from '../support/studio.ts';
import { outlastLimit } from './job/long-build.ts';
import { CHANGED_ROW, rewrite, SCENE, wholeJob } from './job/script.ts';
import { PLAYERS, setUp } from './job/stage.ts';

/** The clients that do the job after a plain `setup`. NARRALEAF_JOB tries others: a list of ids, or `all`. */
const PASSING = ['claude-code'];

const WANTED = process.env.NARRALEAF_JOB?.split(',') ?? PASSING;
const ROWS = chineseRows(2000);
const TURN_MS = 240_000;

async function doJob(bench, { buildMs, env }) {
  await bench.studio.setScene(SCENE, ROWS);
  await bench.studio.setDelays({ build: buildMs });
  const { value } = await bench.play(wholeJob, { env, limitMs: buildMs + TURN_MS });
  return { ...value, rows: (await bench.studio.scene(SCENE)).rows, calls: await bench.studio.calls() };
}

test.for(PLAYERS.filter((id) => WANTED.includes(id) || WANTED.includes('all')))(
  'after a plain setup, %s reads the guide and a long scene, changes one row, and waits out one build',
  { timeout: 20 * 60_000 + TURN_MS },
  async (id) => {
    const bench = await setUp(id, { oneAtATime: true });
    // The real limits are judged here, before any is shortened.
    expect((await diagnose(bench.home, ['--client', id], bench.place)).finding('client.call-limit')).toBeUndefined();

    const job = await doJob(bench, outlastLimit(id, bench));

    expect(job.guide).toBe(chapterText('workflow'));
    expect(job.written).toContain(`Wrote ${ROWS.length} rows.`);
    expect(job.rows).toEqual(ROWS.with(CHANGED_ROW - 1, rewrite(ROWS[CHANGED_ROW - 1])));
    expect(job.built).toContain('build is done.');
    expect(job.calls.filter(({ name }) => ['story_apply', 'build'].includes(name))).toMatchObject([
      { name: 'story_apply', outcome: 'ok' },
      { name: 'build', outcome: 'ok' },
    ]);
  },
);

test(
  "the job shows a call that is cut off: Claude Code, with Studio's own snippet",
  { timeout: 20 * 60_000 },
  async () => {
    const bench = await setUp('claude-code');
    configure(bench.home, 'claude-code', studioSnippet('claude-code', bench.studio));

    expect((await doJob(bench, outlastLimit('claude-code', bench))).built).toMatch(/timed out/);
  },
);

test('the job shows a result that is cut: Codex over HTTP deletes most of the scene', async () => {
  const bench = await setUp('codex', {}, ['--transport', 'http']);

  const { rows } = await doJob(bench, { buildMs: 0 });

  expect(rows.length).toBeLessThan(200);
  expect([rows.at(0), rows.at(-1)]).toEqual([ROWS.at(0), ROWS.at(-1)]);
});
