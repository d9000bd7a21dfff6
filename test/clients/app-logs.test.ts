import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { cherryStudioLog } from '../../src/clients/by-hand/cherry-studio-log.ts';
import { CLIENTS, clientOf } from '../../src/clients/index.ts';
import { FAILURE_REASONS } from '../../src/clients/logs/app-log.ts';
import { readLastAttempt } from '../../src/clients/logs/last-attempt.ts';
import { currentHost } from '../../src/platform/host.ts';
import { appDataDir } from '../../src/platform/paths.ts';
import { addToAppLog, APP_LOGS, appLogText } from '../support/app-logs.ts';
import { makeHome } from '../support/home.ts';
import { makeHost } from '../support/host.ts';

const AT = Date.parse('2026-12-01T09:10:00Z');
const logOf = (app) => (app === 'cherry-studio' ? cherryStudioLog : clientOf(app).log);
const read = (host, app, folders = []) => readLastAttempt(host, logOf(app), { name: 'narraleaf', folders });

/** Returns a function that writes `content` as the app's log, and parses the last connection attempt out of it. */
function readerOf(app, platform = 'linux') {
  const { host, write } = makeHost(platform);
  return (content) => {
    write(APP_LOGS[app].file({ platform, appData: appDataDir(host) }), content);
    return read(host, app);
  };
}

test('every client that declares a log has sample lines here', () => {
  expect(Object.keys(APP_LOGS)).toEqual(expect.arrayContaining(CLIENTS.filter(({ log }) => log).map(({ id }) => id)));
});

describe.each(Object.keys(APP_LOGS))('%s', (app) => {
  const { failed, reason, connected = [], harmless = [], namesServerInFile } = APP_LOGS[app];
  const failure = { outcome: 'failed', at: AT, startedAt: AT, reason };
  const text = (messages, at = AT, name = 'narraleaf') => appLogText(app, messages, at, name);

  test.each(['win32', 'darwin', 'linux'])('a failure is found on %s, with its time and reason', (platform) => {
    expect(readerOf(app, platform)(text(failed))).toEqual(failure);
  });

  test('line ends, a BOM, bad bytes and a half-written last line change nothing', () => {
    const attemptIn = readerOf(app);
    expect(attemptIn(`\uFEFF${text(failed).replaceAll('\n', '\r\n')}`)).toEqual(failure);
    const cut = text(failed, AT + 9000).slice(0, 25);
    expect(attemptIn(Buffer.concat([Buffer.from([0x82, 0xa0, 0, 10]), Buffer.from(text(failed) + cut)]))).toEqual(
      failure,
    );
  });

  test('misleading lines are neither a failure nor a success', () => {
    const attemptIn = readerOf(app);
    expect(attemptIn(text([...harmless, 'A wording of some later version']))).toBeUndefined();
    expect(attemptIn(text(failed) + text(harmless, AT + 9000))).toEqual(failure);
  });

  test('a time in the future is no evidence', () => {
    expect(readerOf(app)(text(failed, AT + 3_600_000))).toBeUndefined();
  });

  test.runIf(connected.length > 0)('the later of a failure and a success counts', () => {
    const attemptIn = readerOf(app);
    expect(attemptIn(text(failed) + text(connected, AT + 9000))).toEqual({ outcome: 'connected', at: AT + 9000 });
    expect(attemptIn(text(connected, AT - 9000) + text(failed))).toMatchObject({ outcome: 'failed', at: AT, reason });
  });

  test.skipIf(namesServerInFile)('another server’s failure is not ours, even under a longer name', () => {
    expect(readerOf(app)(text(failed, AT, 'narraleaf-docs'))?.outcome).not.toBe('failed');
  });

  test('whatever the log holds, only a state, times and a listed reason come out', () => {
    const attemptIn = readerOf(app);
    const message = fc.tuple(fc.constantFrom('', ...failed, ...connected, ...harmless), fc.string({ unit: 'binary' }));
    const property = fc.property(fc.array(message, { maxLength: 5 }), (messages) => {
      const attempt = attemptIn(text(messages.map(([known, noise]) => `${known} moonlit ${noise}`)));
      const words = Object.values(attempt ?? {}).filter((value) => typeof value !== 'number');
      expect(['failed', 'connected', 'pending', ...FAILURE_REASONS]).toEqual(expect.arrayContaining(words));
    });
    fc.assert(property, { seed: 24, numRuns: 25 });
  });
});

test('Claude Desktop’s errors after it shut the server down are no failure, and leave an earlier one standing', () => {
  const attemptIn = readerOf('claude-desktop');
  const { connected, failed } = APP_LOGS['claude-desktop'];
  const quit = appLogText('claude-desktop', ['Shutting down server...', ...failed.slice(2)], AT + 9000);
  expect(attemptIn(appLogText('claude-desktop', connected, AT) + quit)).toEqual({ outcome: 'connected', at: AT });
  expect(attemptIn(appLogText('claude-desktop', failed, AT) + quit)).toMatchObject({ outcome: 'failed', at: AT });
});

test('a failure begins when its attempt did, and not at an earlier success of an app that logs no start', () => {
  const thenFails = (app, failure) =>
    readerOf(app)(appLogText(app, APP_LOGS[app].connected, AT - 9000) + appLogText(app, [failure], AT));
  expect(thenFails('claude-desktop', 'Server disconnected.').startedAt).toBe(AT - 9000);
  expect(thenFails('kiro', APP_LOGS.kiro.failed[0]).startedAt).toBe(AT);
});

test.each(['opencode', 'cline'])('%s logs no success, so a later start ends a failure', (app) => {
  const { failed } = APP_LOGS[app];
  expect(readerOf(app)(appLogText(app, failed, AT) + appLogText(app, [failed[0]], AT + 9000)).outcome).toBe('pending');
});

describe('the cost of reading', () => {
  function costIn(home, app, folders) {
    const host = { ...currentHost(), home: home.dir, env: home.env };
    const spies = ['readSync', 'readFileSync', 'statSync', 'readdirSync'].map((name) => vi.spyOn(fs, name));
    syncBuiltinESMExports();
    try {
      const { outcome } = read(host, app, folders);
      const [parts, wholes, ...lookups] = spies.map(({ mock }) => mock.results.map(({ value }) => value));
      const bytes = [...parts, ...wholes.map(({ length }) => length)].reduce((sum, count) => sum + count, 0);
      return { outcome, bytes, lookups: lookups.flat().length };
    } finally {
      for (const spy of spies) spy.mockRestore();
      syncBuiltinESMExports();
    }
  }

  // Skipped on Windows: the 2 GB log is a sparse file elsewhere, but NTFS would write all of it to disk.
  test.skipIf(process.platform === 'win32').each(Object.keys(APP_LOGS))('%s: 2 GB cost what 100 kB do', (app) => {
    const home = makeHome();
    const file = addToAppLog(home, app, []);
    const [small, huge] = [100_000, 2 ** 31].map((size) => {
      fs.truncateSync(file, 0);
      fs.truncateSync(file, size);
      fs.appendFileSync(file, '\n');
      addToAppLog(home, app, APP_LOGS[app].failed);
      return costIn(home, app);
    });
    expect(small).toMatchObject({ outcome: 'failed', bytes: 64 * 1024 });
    expect(huge).toEqual(small);
  });

  test.each([
    ['claude-code', 'sessions', (file, n) => path.join(file, `../2025-01-01T00-00-00-${n}Z.jsonl`)],
    ['claude-code', 'folders', (file, n) => path.join(file, `../../../-folder-${n}`)],
    ['cursor', 'launches', (file, n) => path.join(file, `../../20250101T${String(n).padStart(6, '0')}`)],
    ['cherry-studio', 'days', (file, n) => path.join(file, `../app-error.2025-01-${n}.log`)],
  ])('%s: 2,000 old %s cost what 50 do', (app, _, oldPath) => {
    const home = makeHome();
    const file = addToAppLog(home, app, APP_LOGS[app].failed);
    const [few, many] = [
      [0, 50],
      [50, 2000],
    ].map(([from, to]) => {
      for (let n = from; n < to; n += 1) fs.writeFileSync(oldPath(file, n), 'old\n');
      return costIn(home, app, ['/novels/庭園']);
    });
    expect(few.outcome).toBe('failed');
    expect(many).toEqual(few);
  });
});
