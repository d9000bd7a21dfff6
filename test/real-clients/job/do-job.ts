import { expect } from 'vitest';
import { chapterText } from '../../support/stand-in/guide-text.js';
import { chineseRows } from '../../support/studio.ts';
import { CHANGED_ROW, rewrite, SCENE, wholeJob } from './script.ts';

export const ROWS = chineseRows(2000);
export const TURN_MS = 240_000;

/**
 * Makes a real client read a guide, edit a scene and run a build. Returns what the model and Studio saw. `bench` is the
 * test environment that `setUp` in stage.ts creates.
 */
export async function doJob(bench, { buildMs, env }) {
  await bench.studio.setScene(SCENE, ROWS);
  await bench.studio.setDelays({ build: buildMs });
  const { value, calls, requests } = await bench.play(wholeJob, { env, limitMs: buildMs + TURN_MS });
  const offered = requests.at(-1).tools.flatMap(({ fullName }) => /narraleaf[_-]+(.+)$/.exec(fullName)?.[1] ?? []);
  const { rows } = await bench.studio.scene(SCENE);
  return { ...value, rows, offered, modelCalls: calls, calls: await bench.studio.calls() };
}

export function expectDone(job) {
  expect(job.guide).toBe(chapterText('workflow'));
  expect(job.written).toContain(`Wrote ${ROWS.length} rows.`);
  expect(job.rows).toEqual(ROWS.with(CHANGED_ROW - 1, rewrite(ROWS[CHANGED_ROW - 1])));
  expect(job.built).toContain('build is done.');
  expect(job.calls.filter(({ name }) => ['story_apply', 'build'].includes(name))).toMatchObject([
    { name: 'story_apply', outcome: 'ok' },
    { name: 'build', outcome: 'ok' },
  ]);
}
