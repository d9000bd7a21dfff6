import { expect, test } from 'vitest';
import { toolText } from '../../src/relay/answer.ts';
import { createWaiting } from '../../src/relay/waiting.ts';
import { makeHome } from '../support/home.ts';
import { startStudio } from '../support/studio.ts';
import { callsOf, connectRelay, eventually } from './support.ts';

/** Starts Studio and connects a relay. Studio does not answer calls of `tools` until `studio.release(tool)`. */
async function withHeld(tools, limit = '1') {
  const home = makeHome();
  const studio = await startStudio(home);
  for (const tool of tools) await studio.hold(tool);
  return { studio, ...(await connectRelay(home, ['--wait-limit', limit])) };
}

test('a call that outlasts the limit is sent once, reports progress, and gives its result through studio_wait', async () => {
  const { studio, call, collect, errors } = await withHeld(['build']);
  const progress = [];

  const first = await call('build', {}, { onprogress: (each) => progress.push(each.progress) });
  expect(first).toEqual({
    isError: false,
    text: expect.stringMatching(/still working on build.*Do not repeat.*"id": 1/),
  });
  expect(progress[0]).toBe(1);
  expect(await call('studio_wait')).toEqual({ ...first, text: first.text.replace('"round": 1', '"round": 2') });
  expect((await call('build')).text).toContain('this one was not sent');

  await studio.release('build');
  expect(await collect()).toEqual({ isError: false, text: 'build is done.' });
  expect((await call('studio_wait')).text).toContain('No call is waiting');
  expect(await callsOf(studio, 'build')).toHaveLength(1);
  expect(errors.filter((message) => !message.includes('progress notification for an unknown token'))).toEqual([]);
});

test('studio_wait takes the call that is named, or else the oldest, and other calls go on meanwhile', async () => {
  const { studio, call, collect } = await withHeld(['build', 'lint', 'console_read']);
  await Promise.all([call('build'), call('lint'), call('studio_read', { name: 'console_read' })]);

  expect((await call('story_list')).text).toBe('story_list is done.');
  expect(await call('studio_wait', { id: 9 })).toEqual({
    isError: true,
    text: expect.stringContaining('1 (build), 2 (lint), 3 (console_read)'),
  });
  for (const tool of ['build', 'lint', 'console_read']) await studio.release(tool);
  expect((await collect({ id: 3 })).text).toBe('console_read is done.');
  expect((await collect()).text).toBe('build is done.');
  expect((await collect()).text).toBe('lint is done.');
});

test.each(['55', '0'])(
  'with a limit of %s, a cancelled call gets no late response, and the next result names a listed tool that gives its outcome',
  async (limit) => {
    const { studio, call, collect, errors, toolNames } = await withHeld(['brand_set'], limit);
    const cancel = new AbortController();
    const cancelled = call('brand_set', {}, { signal: cancel.signal }).catch(() => 'cancelled');
    await eventually(async () => expect(await studio.calls()).toHaveLength(1));
    cancel.abort();
    expect(await cancelled).toBe('cancelled');

    expect((await call('story_list')).text).toMatch(
      /^story_list is done\.\nNote: an earlier brand_set .*studio_wait with \{"id": 1/,
    );
    expect(await toolNames()).toContain('studio_wait');
    await studio.release('brand_set');
    expect((await collect({ id: 1 })).text).toBe('brand_set is done.');
    expect(await callsOf(studio, 'brand_set')).toHaveLength(1);
    expect(errors).toEqual([]);
  },
);

test('a cancelled studio_wait leaves the result to be collected', async () => {
  const { studio, call, collect } = await withHeld(['build']);
  await call('build');
  await expect(call('studio_wait', {}, { timeout: 100 })).rejects.toThrow('timed out');
  await studio.release('build');
  expect((await collect()).text).toBe('build is done.');
});

test('a read that is repeated, or cancelled, simply runs again', async () => {
  const { studio, call } = await withHeld(['lint']);
  expect((await call('lint')).text).toContain('"id": 1');
  expect((await call('lint')).text).toContain('"id": 2');
  await expect(call('lint', {}, { timeout: 100 })).rejects.toThrow('timed out');
  await studio.release('lint');

  await eventually(async () => expect((await call('lint')).text).toBe('lint is done.'));
  expect((await callsOf(studio, 'lint')).length).toBeGreaterThanOrEqual(3);
});

test.each([
  ['number', 70, 10, 6],
  ['size', 4, 3_000_000, 2],
])(
  'results left uncollected are bounded in %s, and the model is told of each that is dropped',
  async (_, count, size, dropped) => {
    const waiting = createWaiting({ limitMs: () => 1, isLastChance: () => false, isOvertaken: () => false });
    const ends = [];
    for (let index = 0; index < count; index++) {
      const answer = new Promise((end) => ends.push(end));
      await waiting.start({ tool: 'lint', state: 'sent', answer }, new AbortController().signal);
    }
    ends.forEach((end, index) => end(toolText(`${index + 1}:`.padEnd(size))));
    await new Promise(setImmediate);

    const { answer } = await waiting.resume(undefined, new AbortController().signal);
    expect(answer.result.content[0].text.trim()).toBe(`${dropped + 1}:`);
    expect(waiting.takeNotes().map((note) => Number(/call (\d+) \(lint\) .* dropped/.exec(note)[1]))).toEqual(
      Array.from({ length: dropped }, (_, index) => index + 1),
    );
  },
);
