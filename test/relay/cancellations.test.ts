import { expect, test } from 'vitest';
import { createCancellations } from '../../src/relay/cancellations.ts';
import { makeHome } from '../support/home.ts';
import { chineseRows, startStudio } from '../support/studio.ts';
import { callsOf, spawnRelay } from './support.ts';

const ABORTED = 'AbortError: The operation was aborted.';
const TIMED_OUT = 'McpError: MCP error -32001: Request timed out';

test.each([
  [true, ABORTED, undefined],
  [true, TIMED_OUT, undefined],
  [true, TIMED_OUT, 20],
  [true, 'request timeout', 20],
  [true, undefined, 20],
  [false, ABORTED, 20],
  [false, 'TimeoutError: The operation was aborted due to timeout', 5000],
  [false, undefined, 5000],
])('a cancellation counts (%s) with the reason %s, %s ms after the answer', (counts, reason, afterMs) => {
  let time = 0;
  const cancellations = createCancellations(() => time);
  const signal = cancellations.open(1);
  time += 60_000;
  if (afterMs !== undefined) cancellations.noteAnswered(1);
  time += afterMs ?? 0;

  cancellations.cancel(1, reason);

  expect(signal.aborted).toBe(counts);
});

test('an app that cancels every answered request, as opencode does, can write a long scene back and repeat a write', async () => {
  const home = makeHome();
  const studio = await startStudio(home);
  await studio.setScene('Opening', chineseRows(300));
  const { send, next } = await spawnRelay(home);
  let id = 0;
  async function call(name, args = {}) {
    send({ id: ++id, method: 'tools/call', params: { name, arguments: args } });
    const { result } = await next();
    send({ method: 'notifications/cancelled', params: { requestId: id, reason: ABORTED } });
    return result.content.map(({ text }) => text).join('\n');
  }

  const parts = [await call('story_show', { scene: 'Opening' })];
  while (parts.at(-1).includes('Call studio_more')) parts.push(await call('studio_more', { part: parts.length + 1 }));
  const source = parts.map((part) => part.replace(/\n\[Part .*$/, '')).join('');

  expect(parts.length).toBeGreaterThan(1);
  expect(await call('story_apply', { source, baseRevision: Number(/revision (\d+)/.exec(source)[1]) })).toContain(
    'Wrote 300 rows.',
  );
  expect([await call('build'), await call('build')]).toEqual(['build is done.', 'build is done.']);
  expect(await callsOf(studio, 'build')).toHaveLength(2);
});
