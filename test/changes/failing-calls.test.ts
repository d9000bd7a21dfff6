import fs from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { problemOf } from '../../src/changes/problem.ts';
import { diskFiles } from '../../src/platform/files.ts';
import { commit, entryOn, journalIn, problemsOf, setEntry, targetsIn, undoIn, userFiles } from '../support/changes.ts';
import { makeHome } from '../support/home.ts';

const refusal = (code) => Object.assign(new Error(code), { code, syscall: 'call' });
const throwing = (error) => () => {
  throw error;
};

afterEach(() => void vi.restoreAllMocks());

/** Makes the Nth call to any of the `fs` functions below throw. Returns a function that tells whether it has. */
function failCall(nth, error) {
  let count = 0;
  for (const name of ['writeFileSync', 'renameSync', 'fsyncSync', 'fchmodSync', 'accessSync', 'unlinkSync']) {
    const original = fs[name];
    vi.spyOn(fs, name).mockImplementation((...args) => (++count === nth ? throwing(error)() : original(...args)));
  }
  return () => count >= nth;
}

test('where every rename gives EXDEV, files are changed, created and taken back', async () => {
  const home = makeHome();
  const { claude, cursor } = targetsIn(home);
  home.write(claude.file, { numStartups: 3 });
  const before = userFiles(home);
  vi.spyOn(fs, 'renameSync').mockImplementation(throwing(refusal('EXDEV')));

  expect((await commit(home, [setEntry(claude), setEntry(cursor)])).outcome).toBe('changed');
  expect(home.readJson(claude.file)).toEqual({ numStartups: 3, mcpServers: { narraleaf: entryOn(12_345) } });
  expect(home.readJson(cursor.file)).toEqual({ mcpServers: { narraleaf: entryOn(12_345) } });
  expect(fs.statSync(cursor.file).mode & 0o777).toBe(process.platform === 'win32' ? 0o666 : 0o600);
  expect((await undoIn(home)).exit).toBe(0);
  expect(userFiles(home)).toEqual(before);
  expect(fs.readdirSync(journalIn(home))).toEqual([]);
});

test('after EXDEV, a new file that does not fit is not left half written', async () => {
  const home = makeHome();
  const { cursor } = targetsIn(home);
  const { writeFileSync } = fs;
  vi.spyOn(fs, 'renameSync').mockImplementation(throwing(refusal('EXDEV')));
  vi.spyOn(fs, 'writeFileSync').mockImplementation((...args) =>
    fs.existsSync(cursor.file) ? throwing(refusal('ENOSPC'))() : writeFileSync(...args),
  );
  expect(problemsOf(await commit(home, [setEntry(cursor)]))).toEqual(['disk-full']);
  expect(userFiles(home)).toEqual({});
});

test.for(['write', 'undo'])(
  'a bug at any call of a %s is thrown on, and undo still restores the file',
  async (stage) => {
    const bug = Object.assign(new TypeError('a bug'), { code: 'ERR_INVALID_ARG_TYPE' });
    let nth = 0;
    for (let isReached = true; isReached;) {
      const home = makeHome();
      const { claude } = targetsIn(home);
      home.write(claude.file, { numStartups: 3 });
      const before = userFiles(home);
      if (stage === 'undo') await commit(home, [setEntry(claude)]);

      const reached = failCall(++nth, bug);
      const work = stage === 'undo' ? undoIn(home) : commit(home, [setEntry(claude)]);
      const thrown = await work.then(
        () => undefined,
        (error) => error,
      );
      isReached = reached();
      vi.restoreAllMocks();

      expect(thrown).toBe(isReached ? bug : undefined);
      expect(home.readJson(claude.file).numStartups).toBe(3);
      expect((await undoIn(home)).exit).toBe(0);
      expect(userFiles(home)).toEqual(before);
    }
    expect(nth).toBeGreaterThan(5);
  },
);

test('only a refusal by the system is an I/O problem', () => {
  expect(['EIO', 'UNKNOWN'].map((code) => problemOf(refusal(code)))).toEqual(['io', 'io']);
  expect(() => problemOf(new RangeError('a bug'))).toThrow('a bug');
});

test.for([
  ['read', { kind: 'unreadable', cause: 'io' }],
  ['info', undefined],
  ['list', []],
  ['realPath', 'a\0b'],
])('files.%s throws for a wrong call, but not for a path with a NUL', ([name, answer]) => {
  expect(() => diskFiles[name](Symbol())).toThrow(TypeError);
  expect(diskFiles[name]('a\0b')).toEqual(answer);
});
