import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import {
  ageLocks,
  commit,
  connectClients,
  journalIn,
  portsIn,
  problemsOf,
  setEntry,
  targetsIn,
  undoIn,
  userFiles,
} from '../../support/changes.ts';
import { CLI, makeHome } from '../../support/home.ts';
import { freePort, writeProfile } from '../../support/studio.ts';

const PRELOAD = fileURLToPath(new URL('../../support/system/interrupt.cjs', import.meta.url));
const EVERY_STEP = { timeout: 600_000 };

/** Runs the CLI and kills it just before its `step`-th change to the disk. Returns false if the CLI finished first. */
function killAt(step, home, args) {
  const env = { ...home.env, KILL_AT: String(step) };
  const { stdout } = spawnSync(CLI[0], ['--require', PRELOAD, ...CLI.slice(1), ...args, '--json'], {
    env,
    cwd: home.dir,
  });
  ageLocks(home);
  return stdout.length === 0;
}

function temporaryFiles(home) {
  return Object.keys(home.snapshot()).filter((name) => name.endsWith('.tmp'));
}

function withoutLock(files) {
  return { ...files, '.claude.json.lock': undefined };
}

describe.skipIf(CLI.length === 1)('killed at any step (a single executable takes no preload)', () => {
  test('a move leaves every file whole, and undo takes back what it had done', EVERY_STEP, async () => {
    const home = makeHome();
    const studio = writeProfile(home, { port: await freePort() });
    connectClients(home, studio);
    fs.linkSync(home.at('.cursor/mcp.json'), home.at('hard-link.json'));
    const port = await freePort();
    const before = userFiles(home);
    const reached = new Set();

    for (let step = 1; killAt(step, home, ['port', '--set', String(port), '--yes']); step++) {
      const ports = portsIn(home);
      reached.add(ports.filter((each) => each === port).length);
      const files = userFiles(home);
      for (const [name, content] of Object.entries(before)) {
        const movedBack = files[name].replace(String(port), studio.port).replace('null', `"${studio.url}"`);
        expect(movedBack.trimEnd()).toBe(content.trimEnd());
      }
      expect((await undoIn(home)).exit).toBe(0);
      expect(withoutLock(userFiles(home))).toEqual(before);
      expect(temporaryFiles(home)).toEqual([]);
    }
    expect(reached).toEqual(new Set([0, 1, 2, 3, 4]));
  });

  test.for(['untouched', 'rewritten'])('an undo of %s files is finished by the next one', EVERY_STEP, async (state) => {
    const home = makeHome();
    const { claude, cursor } = targetsIn(home);
    home.write(claude.file, { starts: 0 });
    let step = 0;
    for (let killed = true; killed;) {
      const before = home.read(claude.file);
      await commit(home, [setEntry(claude), setEntry(cursor)]);
      const touch = (text) => (state === 'rewritten' ? text.replace(/"starts": \d+/, `"starts": ${step + 1}`) : text);
      home.write(claude.file, touch(home.read(claude.file)));
      const expected = touch(before);

      killed = killAt(++step, home, ['undo', '--yes']);
      expect((await undoIn(home)).exit).toBe(0);
      expect([home.read(claude.file), fs.existsSync(home.at('.cursor')), temporaryFiles(home)]).toEqual([
        expected,
        false,
        [],
      ]);
    }
    expect(step).toBeGreaterThan(8);
  });
});

describe('a write that fails part of the way', () => {
  const BIG = 40_000;

  test('leaves the file as it was when the backup cannot be finished', async ({ skip }) => {
    skip(process.platform === 'win32', 'Windows has no limit on file size');
    const home = makeHome();
    connectClients(home, writeProfile(home));
    home.write('.claude.json', { ...home.readJson('.claude.json'), history: 'x'.repeat(BIG) });
    const before = userFiles(home);

    const args = [...CLI, 'port', '--set', String(await freePort()), '--yes', '--json'];
    const run = spawnSync('/bin/sh', ['-c', 'ulimit -f 32; exec "$@"', 'sh', ...args], {
      env: home.env,
      cwd: home.dir,
    });

    expect([run.status, problemsOf(JSON.parse(run.stdout))]).toEqual([
      1,
      [undefined, undefined, 'no-backup', undefined, undefined],
    ]);
    expect(userFiles(home)['.claude.json']).toBe(before['.claude.json']);
    await undoIn(home);
    expect([userFiles(home), temporaryFiles(home)]).toEqual([before, []]);
  });

  test('leaves the file as it was on a full disk, and writes a file that is mounted on its own', async ({ skip }) => {
    const home = makeHome();
    const inOwnMounts = (script, ...args) =>
      spawnSync('unshare', ['--map-root-user', '--mount', 'sh', '-ec', script, 'sh', ...args], {
        env: { ...home.env, PATH: '/usr/bin:/bin:/usr/sbin:/sbin' },
        cwd: home.dir,
      });
    connectClients(home, writeProfile(home));
    skip(inOwnMounts('mount -t tmpfs none .codex').status !== 0, 'this account cannot make a mount namespace');
    const original = `${home.read('.codex/config.toml')}# ${'x'.repeat(BIG)}\r\n`;
    home.write('big.toml', original);
    const port = await freePort();

    const { stdout } = inOwnMounts(
      `mount -t tmpfs -o size=64k none .codex; cp big.toml .codex/config.toml; mount --bind .claude.json .claude.json
      "$@" || true; cp -a .codex afterwards`,
      ...CLI,
      ...`port --set ${port} --yes --json`.split(' '),
    );

    expect(problemsOf(JSON.parse(stdout))).toEqual([undefined, undefined, undefined, 'disk-full', undefined]);
    expect([fs.readdirSync(home.at('afterwards')), home.read('afterwards/config.toml')]).toEqual([
      ['config.toml'],
      original,
    ]);
    expect(home.readJson('.claude.json').mcpServers.narraleaf.url).toBe(`http://127.0.0.1:${port}/mcp`);
  });
});

test('of runs that race, the files agree with one, and undo takes all of it back', async () => {
  const home = makeHome();
  connectClients(home, writeProfile(home, { port: await freePort() }));
  const before = userFiles(home);
  const ports = await Promise.all([freePort(), freePort(), freePort()]);

  await Promise.all(ports.map((port) => home.run(['port', '--set', String(port), '--yes'])));

  const [winner, ...clients] = portsIn(home);
  expect(ports).toContain(winner);
  expect(clients).toEqual([winner, winner, winner]);
  for (const _ of ports) await undoIn(home);
  expect([userFiles(home), fs.readdirSync(path.dirname(journalIn(home)), { recursive: true })]).toEqual([
    before,
    ['journal'],
  ]);
});
