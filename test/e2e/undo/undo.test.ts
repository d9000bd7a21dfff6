import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { commit, entryOn, setEntry, targetsIn, TOKEN, userFiles } from '../../support/changes.ts';
import { ACCOUNT, makeHome } from '../../support/home.ts';
import { KEYS, runInTerminal } from '../../support/pty.ts';
import { freePort, startStudio, writeProfile } from '../../support/studio.ts';

const OLD_TOKEN = 'an-old-token-that-nothing-else-knows';

async function changedHome() {
  const home = makeHome();
  const { claude, cursor } = targetsIn(home);
  home.write(claude.file, { mcpServers: { narraleaf: entryOn(1111, OLD_TOKEN) } });
  const before = userFiles(home);
  await commit(home, [setEntry(claude), setEntry(cursor)]);
  return { home, before };
}

test('with nothing to undo it says so, and creates nothing', async () => {
  const home = makeHome();
  for (const args of [['undo'], ['undo', '--yes'], ['undo', '--list']]) {
    expect(await home.run(args)).toMatchObject({ exit: 0, stdout: 'There is nothing to undo.\n', stderr: '' });
  }
  expect(home.snapshot()).toEqual({});
});

test.for([
  { args: [], exit: 1, shown: '+ url: http://127.0.0.1:1111/mcp' },
  { args: ['--json'], exit: 1, shown: '"outcome": "needs-consent"' },
  { args: ['--dry-run', '--yes'], exit: 0, shown: 'Delete the file' },
  { args: ['--list'], exit: 0, shown: path.join('~', '.cursor', 'mcp.json') },
  { args: ['--lang', 'ja'], exit: 1, shown: '変更前の状態にそのまま戻します' },
  { args: ['--lang', 'zh'], exit: 1, shown: '原样恢复' },
])('undo $args changes nothing and shows no secret', async ({ args, exit, shown }) => {
  const { home } = await changedHome();
  const changed = home.snapshot();
  const run = await home.run(['undo', ...args]);

  expect(run).toMatchObject({ exit, stdout: expect.stringContaining(shown) });
  expect(run.stdout + run.stderr).not.toMatch(new RegExp([TOKEN, OLD_TOKEN, ACCOUNT].join('|')));
  expect(home.snapshot()).toEqual(changed);
});

test('undo --yes restores the files and names the clients to restart', async () => {
  const { home, before } = await changedHome();
  const { exit, json } = await home.run(['undo', '--yes', '--json']);
  expect(exit).toBe(0);
  expect(json).toMatchObject({
    schemaVersion: 1,
    outcome: 'changed',
    restart: ['claude-code', 'cursor'],
    changes: [
      { action: 'restore', applied: true },
      { action: 'delete', applied: true },
    ],
  });
  expect(userFiles(home)).toEqual(before);
});

test.for([
  { answer: 'yes', keys: [KEYS.enter], exit: 0 },
  { answer: 'no', keys: [KEYS.down, KEYS.enter], exit: 1 },
  { answer: 'Ctrl-C', keys: [KEYS.ctrlC], exit: 130 },
])('in a terminal it asks, and heeds $answer', async ({ keys, exit }) => {
  const { home, before } = await changedHome();
  const changed = userFiles(home);
  const terminal = runInTerminal(home, ['undo']);
  await terminal.waitFor('Take these changes back?');
  terminal.send(...keys);
  expect(await terminal.exit).toBe(exit);
  expect(userFiles(home)).toEqual(exit === 0 ? before : changed);
});

test("Studio's settings are not put back while it runs", async () => {
  const home = makeHome();
  const { file } = writeProfile(home, { url: null });
  const settings = home.read(file);
  const target = { ...targetsIn(home).claude, file, owner: 'studio', lock: undefined };
  home.write(file, `\ufeff${settings}`);
  await commit(home, [{ kind: 'mend', target }], { command: 'fix' });
  const studio = await startStudio(home);
  home.write(file, settings);

  expect(await home.run(['undo', '--yes', '--json'])).toMatchObject({ exit: 1, json: { outcome: 'needs-author' } });
  expect(home.read(file)).toBe(settings);
  await studio.quit();
  expect((await home.run(['undo', '--yes'])).exit).toBe(0);
  expect(home.read(file)).toBe(`\ufeff${settings}`);
});

test('in a home that is kept in git, git picks up no record and no backup', async ({ skip }) => {
  const home = makeHome();
  const git = (...args) =>
    spawnSync('git', args, { cwd: home.dir, env: { ...home.env, PATH: process.env.PATH }, encoding: 'utf8' });
  if (git('init').status !== 0) skip('git is not installed');
  writeProfile(home, { port: await freePort() });
  home.write('.cursor/mcp.json', { mcpServers: { narraleaf: { url: 'http://127.0.0.1:1234/mcp' } } });
  expect((await home.run(['setup', 'cursor', '--remove', '--json'])).json.changes[0].backup).toContain('journal');
  const { stdout } = git('status', '--short', '--untracked-files=all');
  expect(stdout).toContain('mcp.json');
  expect(stdout).not.toContain('journal');
  expect((await home.run(['undo', '--yes', '--json'])).json.outcome).toBe('changed');
});

test.for([
  ['en', 'Changed FILE', 'Deleted FILE'],
  ['ja', 'FILE を変更しました', 'FILE を削除しました'],
  ['zh', '已修改 FILE', '已删除 FILE'],
])('undo says which file it changed and which it deleted: %s', async ([language, changed, deleted]) => {
  const { home } = await changedHome();
  const { stdout } = await home.run(['undo', '--yes', '--lang', language]);
  expect(stdout.match(/(?<=^[✔+] ).*~.*/gm)).toEqual([
    changed.replace('FILE', path.join('~', '.claude.json')),
    deleted.replace('FILE', path.join('~', '.cursor', 'mcp.json')),
  ]);
});
