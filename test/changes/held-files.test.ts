import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { replaceIfUnchanged } from '../../src/changes/replace-file.ts';
import { diskFiles } from '../../src/platform/files.ts';
import { withLockWait } from '../../src/platform/held-files.ts';
import { createSpinner } from '../../src/report/terminal/spinner.ts';
import { setup } from '../../src/workflows/setup/index.ts';
import {
  commit,
  draftOf,
  entryOn,
  journalIn,
  problemsOf,
  setEntry,
  targetsIn,
  undoIn,
  userFiles,
} from '../support/changes.ts';
import { httpEntry } from '../support/clients.ts';
import { makeHome } from '../support/home.ts';
import { makeSimulatedPc, SETTINGS } from '../support/simulated-pc.ts';

const HELD = { kind: 'unreadable', cause: 'held' };

afterEach(() => void vi.restoreAllMocks());

/**
 * Mocks `owner[name]` to call `refuse` for the first `times` calls that `matches` accepts. Returns a function that
 * gives the number of refusals so far.
 */
function hold(owner, name, matches, times, refuse) {
  const original = owner[name];
  let count = 0;
  vi.spyOn(owner, name).mockImplementation((...args) =>
    matches(...args) && count < times ? (count++, refuse()) : original(...args),
  );
  return () => count;
}

const failing = (code) => () => {
  throw Object.assign(new Error(code), { code, syscall: 'call' });
};

describe('reading', () => {
  function pcHolding(name, times) {
    vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
    const pc = makeSimulatedPc();
    const narraleaf = httpEntry('cursor', { url: 'http://127.0.0.1:23456/mcp', token: SETTINGS.token });
    pc.write('.cursor\\mcp.json', { mcpServers: { narraleaf } });
    const refusals = hold(
      pc.host.files,
      'read',
      (file) => file.endsWith(`\\${name}`),
      times,
      () => HELD,
    );
    return { ...pc, refusals };
  }

  test.each(['mcp.json', 'agent-mcp.json'])(
    '%s, held for five seconds, gives the same findings as ever',
    async (name) => {
      const pc = pcHolding(name, 50);
      const { json } = await pc.diagnose(['cursor']);
      expect(pc.refusals()).toBe(50);
      expect(json.findings).toEqual((await pc.diagnose(['cursor'])).json.findings);
    },
  );

  test.each([
    ['mcp.json', 'client.config-unreadable'],
    ['agent-mcp.json', 'studio.settings-inaccessible'],
  ])('%s, held for good, is left unchecked, and the cause is named', async (name, id) => {
    expect((await pcHolding(name, Infinity).diagnose(['cursor'])).finding(id)).toMatchObject({
      status: 'skipped',
      details: { cause: 'held' },
      summary: expect.stringContaining('virus scanner'),
      remedy: expect.stringContaining('Wait a minute'),
    });
  });

  test('setup names the cause too', async () => {
    const pc = pcHolding('mcp.json', Infinity);
    const outcome = await setup(pc.context(), {
      clients: ['cursor'],
      scope: 'user',
      transport: 'http',
      dryRun: true,
    }).catch((error) => ({ json: error.message }));
    expect(JSON.stringify(outcome.json)).toMatch(/virus scanner.*Wait a minute/);
  });

  test('many held files cost one wait, during which the spinner turns', () => {
    const wait = vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
    const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    const { duringSync } = createSpinner({ redraw: true, unicode: false });
    const files = withLockWait({ ...diskFiles, read: () => HELD }, duringSync);

    expect(['a', 'b', 'a'].map((file) => files.read(file))).toEqual([HELD, HELD, HELD]);
    expect(wait.mock.calls.reduce((ms, call) => ms + call[3], 0)).toBe(10_000);
    expect([0, 1, -1].map((index) => write.mock.calls.at(index)[0])).toEqual(['\r/ a', '\r- a', '\r   \r']);
  });
});

describe('writing', () => {
  const asWindows = () => vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  const isWritten = (file) => fs.readFileSync(file, 'utf8').includes('narraleaf');
  const HOLDS = {
    'the config against reading': (file, times) =>
      hold(
        diskFiles,
        'read',
        (read) => read === file,
        times,
        () => HELD,
      ),
    'the config against replacing': (file, times) =>
      hold(fs, 'renameSync', (_, to) => to === file, times, failing('EPERM')),
    'our temporary file': (file, times) => hold(fs, 'renameSync', (_, to) => to === file, times, failing('EBUSY')),
    'a config that has a second hard link': (file, times) => {
      fs.linkSync(file, `${file}.link`);
      return hold(fs, 'openSync', (opened, flags) => opened === file && flags === 'r+', times, failing('EBUSY'));
    },
  };
  const holdOnceWritten = (file, times) =>
    hold(
      diskFiles,
      'read',
      (read) => read === file && isWritten(file),
      times,
      () => HELD,
    );

  function planned() {
    const home = makeHome();
    const { cursor } = targetsIn(home);
    home.write(cursor.file, { theme: 'dark' });
    const draft = draftOf(home, [setEntry(cursor)]);
    asWindows();
    return { home, file: cursor.file, draft };
  }

  /** Advances `performance.now()` by four seconds on every call, so that a wait for a locked file soon times out. */
  function hurry() {
    let now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => (now += 4000));
  }

  test.each([...Object.entries(HOLDS), ['the config as soon as it is written', holdOnceWritten]])(
    'a program that holds %s for a while is waited for',
    async (_, holdFile) => {
      const { home, file, draft } = planned();
      const refusals = holdFile(file, 2);
      expect((await commit(home, draft)).outcome).toBe('changed');
      expect([refusals(), home.readJson(file)]).toEqual([
        2,
        { theme: 'dark', mcpServers: { narraleaf: entryOn(12_345) } },
      ]);
    },
  );

  test.each(Object.entries(HOLDS))(
    'a program that keeps %s is named, and nothing is left behind',
    async (_, holdFile) => {
      const { home, file, draft } = planned();
      holdFile(file, Infinity);
      const before = userFiles(home);
      hurry();
      const done = await commit(home, draft);
      vi.restoreAllMocks();
      expect(problemsOf(done)).toEqual(['locked']);
      expect(userFiles(home)).toEqual(before);
      expect(diskFiles.list(journalIn(home)).filter((name) => /^\d/.test(name))).toEqual([]);
    },
  );

  test('a write that cannot be read back is not called done, and can be undone', async () => {
    const { home, file, draft } = planned();
    holdOnceWritten(file, Infinity);
    hurry();
    expect(problemsOf(await commit(home, draft))).toEqual(['not-verified']);
    vi.restoreAllMocks();
    await undoIn(home);
    expect(home.readJson(file)).toEqual({ theme: 'dark' });
  });

  test.each([
    ['a scanner holds the new one, the old one stays in place meanwhile', 'EBUSY', 0],
    ['an app runs the old one, that one is moved aside', 'EPERM', 1],
  ])("when the relay's executable is renewed and %s", async (_, code, movedAside) => {
    const file = makeHome().write('relay/narraleaf.exe', 'old');
    asWindows();
    hold(fs, 'renameSync', (from) => from.endsWith('.tmp'), 1, failing(code));
    await replaceIfUnchanged(file, Buffer.from('old'), Buffer.from('new'));
    expect([fs.readFileSync(file, 'utf8'), fs.readdirSync(path.dirname(file)).length]).toEqual(['new', 1 + movedAside]);
  });
});
