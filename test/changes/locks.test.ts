import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withLock } from '../../src/changes/lock.ts';
import { commit, journalIn, keepLock, problemsOf, setEntry, targetsIn, undoIn } from '../support/changes.ts';
import { makeHome } from '../support/home.ts';

const HOUR_MS = 3_600_000;
const redate = (lock, byMs) => fs.utimesSync(lock, new Date(), new Date(Date.now() + byMs));

test('locks that are dated an hour ahead, ours or a client’s, are taken over', async () => {
  const takeOver = async (lockIn) => {
    const home = makeHome();
    const lock = home.folder(lockIn(home));
    redate(lock, HOUR_MS);
    const { outcome } = await commit(home, [setEntry(targetsIn(home).claude)]);
    return [outcome, fs.existsSync(lock)];
  };
  const locks = [(home) => `${journalIn(home)}.lock`, (home) => targetsIn(home).claude.lock];
  expect(await Promise.all(locks.map(takeOver))).toEqual([
    ['changed', false],
    ['changed', false],
  ]);
});

test.for(['', '/.DS_Store'])('a stale journal.lock%s that is a file is taken over', async (inside) => {
  const home = makeHome();
  home.write(`${journalIn(home)}.lock${inside}`, '');
  redate(`${journalIn(home)}.lock`, -HOUR_MS);
  expect((await commit(home, [setEntry(targetsIn(home).cursor)])).outcome).toBe('changed');
});

test('a journal.lock whose holder is alive is named and kept, whatever its date', async () => {
  const home = makeHome();
  const { cursor, claude } = targetsIn(home);
  await commit(home, [setEntry(cursor)]);
  keepLock(home.folder(`${journalIn(home)}.lock`), HOUR_MS);
  const before = home.snapshot();

  const [written, { json: undone }] = await Promise.all([commit(home, [setEntry(claude)]), undoIn(home)]);
  expect([written, undone].flatMap(problemsOf)).toEqual(['journal-locked', 'journal-locked']);
  expect(written.changes[0].error.message).toMatch(/^Another run of this tool .* journal\.lock/);
  expect(home.snapshot()).toEqual(before);
});

test('a wait that is stalled past its deadline still takes over an abandoned lock', async () => {
  const lock = makeHome().folder('file.lock');
  redate(lock, HOUR_MS);
  // Each reading of the clock is a minute after the one before, as on a computer that keeps going to sleep.
  let nowMs = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (nowMs += 60_000));
  onTestFinished(() => clock.mockRestore());
  expect(await withLock(lock, async () => 'done')).toBe('done');
});
