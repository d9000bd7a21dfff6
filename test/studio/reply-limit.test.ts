import { expect, test } from 'vitest';
import { createConnection } from '../../src/studio/endpoint/connection.ts';
import { replyLimit } from '../../src/studio/endpoint/reply-limit.ts';
import { makeHome } from '../support/home.ts';
import { startStudio } from '../support/studio.ts';

test.each([
  ["a process with Studio's name", { pid: 9, name: 'NarraLeaf Studio.exe' }, 'no', 10_000],
  ["one of Studio's processes", { pid: 7, name: 'narraleaf-stud' }, 'yes', 10_000],
  ['an unnamed process while Studio is open', {}, 'yes', 10_000],
  ['an unnamed process while Studio may be open', { pid: 9 }, 'unknown', 10_000],
  ['an unnamed process while Studio is quit', {}, 'no', 1800],
  ['another program while Studio is open', { pid: 9, name: 'python' }, 'yes', 1800],
  ['another program while Studio is quit', { pid: 9, name: 'python' }, 'no', 1800],
])('the limit for a silent port that is held by %s', (_, holder, running, limit) => {
  const state = { kind: 'in-use', listening: true, ...holder };
  expect(replyLimit({ state, running, pids: running === 'yes' ? [7] : [] })).toBe(limit);
});

test.each([
  [100, 'timeout'],
  [200, 'timeout'],
  [30_000, 'reply'],
])('when a limit of 100 ms is replaced by %i ms, a slow exchange ends in a %s', async (longer, kind) => {
  const studio = await startStudio(makeHome(), { delays: { refusal: 1500 } });
  const ask = { message: {}, limitMs: 100, longerLimit: async () => longer };
  expect((await createConnection(studio.port).send(ask)).kind).toBe(kind);
  expect(await studio.requests()).toHaveLength(1);
});
