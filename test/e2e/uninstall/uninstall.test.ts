import fs from 'node:fs';
import { expect, test } from 'vitest';
import { CLIENT_IDS } from '../../../src/clients/index.ts';
import { authorIn } from '../../support/author.ts';
import {
  configOf,
  configure,
  homeWithStudio,
  HTTP_CLIENTS,
  httpEntry,
  OLD_TOKEN,
  userFile,
  KEEP_HTTP,
} from '../../support/clients.ts';
import { makeHome } from '../../support/home.ts';
import { KEYS, runInTerminal } from '../../support/pty.ts';
import { installStudioWithSkill, readSkill, SKILL } from '../../support/skill.ts';

const uninstall = (home, ...args) => home.run(['uninstall', '--json', ...args]);
const holding = (home, text) =>
  Object.entries(home.snapshot())
    .filter(([name, content]) => content.includes(text) && !home.at(name).startsWith(home.profileDir))
    .map(([name]) => name);
const filesOf = (home) =>
  Object.fromEntries(Object.entries(home.snapshot()).filter(([name]) => fs.lstatSync(home.at(name)).isFile()));

async function studioHome() {
  const { home, studio } = await homeWithStudio({ log: false });
  installStudioWithSkill(home);
  return { home, studio };
}

test('after setting up every client, it leaves each file as it was before, and none that holds the token', async () => {
  const { home, studio } = await studioHome();
  const other = { command: 'other', args: ['--key', '他のサーバー'] };
  for (const client of HTTP_CLIENTS.slice(0, 4)) configure(home, client, undefined, { other });
  home.write('.gemini/settings.json', '{\r\n\t// mine\r\n\t"theme": "dark"\r\n}\r\n');
  const cwd = home.folder('novel');
  const before = filesOf(home);

  for (const [args, options] of [
    [[...CLIENT_IDS, ...KEEP_HTTP]],
    [['cursor', '--transport', 'relay']],
    [['claude-code', 'codex', '--skills']],
    [['vscode', '--scope', 'project'], { cwd }],
  ]) {
    const run = await home.run(['setup', ...args, '--json'], options);
    expect(run.json.changes.map(({ applied }) => applied)).toContain(true);
  }
  expect(holding(home, studio.token).length).toBeGreaterThan(HTTP_CLIENTS.length);

  const run = await uninstall(home, '--yes');
  expect(run).toMatchObject({ exit: 0, json: { outcome: 'changed' } });
  expect(run.stdout).not.toContain(studio.token);
  expect(holding(home, studio.token)).toEqual([]);
  expect(filesOf(home)).toEqual(before);
  expect(
    Object.keys(home.snapshot()).filter((name) => /narraleaf-doctor|^\.(agents|claude).skills/.test(name)),
  ).toEqual([]);
  expect(await uninstall(home, '--yes')).toMatchObject({ exit: 0, json: { outcome: 'unchanged' } });
});

test('a yes to each takes out entries that it did not write: local, renamed, misplaced, and in the client’s backups', async () => {
  const { home, studio } = await studioHome();
  const entry = httpEntry('claude-code', studio);
  const other = { command: 'other' };
  const config = (ours) => ({
    mcpServers: { other, ...(ours && { studio: entry }) },
    projects: { [home.at('gone')]: { mcpServers: { ...(ours && { narraleaf: entry }), other } } },
  });
  const files = ['.claude.json', '.claude/backups/.claude.json.backup.1700000000000'];
  for (const file of files) home.write(file, config(false));
  const expected = files.map(home.read);
  for (const file of files) home.write(file, config(true));
  home.write('.cursor/mcp.json.txt', { mcpServers: { narraleaf: entry } });
  configure(home, 'codex', httpEntry('codex', { ...studio, token: OLD_TOKEN }));

  const before = home.snapshot();
  expect(await uninstall(home, '--yes')).toMatchObject({ exit: 1, json: { outcome: 'needs-author', changes: [] } });
  expect(home.snapshot()).toEqual(before);

  // Expect four questions: one each for Claude Code (config and backup), Cursor and Codex, then a final confirmation.
  const { exit, questions } = await authorIn(home).uninstall(() => true);
  expect([exit, questions.length]).toEqual([0, 4]);
  expect(files.map(home.read)).toEqual(expected);
  expect([...holding(home, studio.token), ...holding(home, OLD_TOKEN)]).toEqual([]);
});

test.each([
  ['opencode', 'novel/.opencode/opencode.json'],
  ['opencode', 'opencode.jsonc'],
])('it finds an entry of %s in %s, although the app is not installed', async (client, file) => {
  const { home, studio } = await studioHome();
  home.write(file, configOf(client, { narraleaf: httpEntry(client, studio) }));
  const { exit, stdout } = await home.run(['uninstall', '--yes'], { cwd: home.folder('novel') });
  // Expect exit code 1: `--yes` is not enough to edit a project's config, which teammates may share.
  expect([exit, stdout]).toEqual([1, expect.stringContaining(file.split('/').at(-1))]);
});

test('a file or a skill that the author has changed stays', async () => {
  const { home } = await studioHome();
  await home.run(['setup', 'cursor']);
  await home.run(['setup', 'claude-code', 'codex', '--skills']);
  const { mcpServers } = home.readJson('.cursor/mcp.json');
  home.write('.cursor/mcp.json', { mcpServers: { ...mcpServers, other: { command: 'other' } } });
  home.write('.claude/skills/narraleaf-make-game/assets/brief.md', 'Mine');
  home.write('.agents/skills/narraleaf-make-game/notes.md', 'Mine');

  expect((await uninstall(home, '--yes')).exit).toBe(0);
  expect(home.readJson('.cursor/mcp.json')).toEqual({ mcpServers: { other: { command: 'other' } } });
  expect(readSkill(home, '.claude/skills')).toEqual({ ...SKILL, 'assets/brief.md': 'Mine' });
  expect(readSkill(home, '.agents/skills')).toEqual(SKILL);
});

test('it says first that it cannot be undone, and changes nothing without a yes', async () => {
  const { home } = await studioHome();
  await home.run(['setup', 'cursor']);
  const before = home.snapshot();
  expect(await home.run(['uninstall', '--dry-run'])).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/^! This cannot be undone[^]*Take out this connection[^]*backups, which hold tokens/),
  });
  expect(await uninstall(home)).toMatchObject({
    exit: 1,
    json: { outcome: 'needs-consent', next: { command: expect.stringMatching(/uninstall --yes$/) } },
  });
  const terminal = runInTerminal(home, ['uninstall']);
  await terminal.waitFor(/for good\?[^]*No\b/);
  terminal.send(KEYS.enter);
  expect(await terminal.exit).toBe(1);
  expect(home.snapshot()).toEqual(before);
});

test('it names each file in which the token is left: damaged, shared, or in another server’s entry', async () => {
  const { home, studio } = await studioHome();
  home.write('.cursor/mcp.json', `{"mcpServers": {"narraleaf": {"headers": {"Authorization": "Bearer ${studio.token}`);
  home.write('novel/opencode.json', { mcp: { narraleaf: httpEntry('opencode', studio) } });
  configure(home, 'gemini', undefined, { other: { command: 'other', env: { KEY: studio.token } } });
  const before = home.snapshot();
  const run = await home.run(['uninstall', '--yes', '--json'], { cwd: 'novel' });
  expect(run).toMatchObject({ exit: 1, json: { outcome: 'needs-author' } });
  for (const file of [/cursor.mcp\.json/, /novel.opencode\.json/, /gemini.settings\.json/])
    expect(run.json.next.step).toMatch(file);
  expect(home.snapshot()).toEqual(before);
});

test('after a file could not be written, the relay and the journal stay, and the next run finishes', async () => {
  const { home } = await studioHome();
  const before = filesOf(home);
  await home.run(['setup', 'cursor', 'codex', '--transport', 'relay']);
  const relayFiles = () => Object.keys(filesOf(home)).filter((name) => /relay.narraleaf/.test(name));
  const installed = relayFiles();
  fs.chmodSync(userFile(home, 'cursor'), 0o400);
  expect(await uninstall(home, '--yes')).toMatchObject({ exit: 1, json: { outcome: 'failed' } });
  expect([relayFiles(), installed.length > 0]).toEqual([installed, true]);
  fs.chmodSync(userFile(home, 'cursor'), 0o600);
  expect((await uninstall(home, '--yes')).exit).toBe(0);
  expect(filesOf(home)).toEqual(before);
});

test.each([
  ['a yes in a terminal takes it out', false, ['Read']],
  ['--yes leaves it', true, ['Read', 'mcp__narraleaf']],
])('a pre-approval is a permission rule: %s', async (_, byFlag, allow) => {
  const { home } = await studioHome();
  await home.run(['setup', 'claude-code']);
  home.write('.claude/settings.json', { permissions: { defaultMode: 'dontAsk', allow: ['Read'] } });
  const fixing = runInTerminal(home, ['doctor', '--fix']);
  await fixing.waitFor(/\?[^]*No\b/);
  fixing.send(KEYS.up, KEYS.enter);
  await fixing.waitFor(/Make these changes[^]*No\b/);
  fixing.send(KEYS.enter);
  await fixing.exit;

  const terminal = runInTerminal(home, byFlag ? ['uninstall', '--yes'] : ['uninstall']);
  await terminal.waitFor(byFlag ? 'stays in' : /for good\?[^]*No\b/);
  if (!byFlag) terminal.send(KEYS.up, KEYS.enter);
  expect(await terminal.exit).toBe(0);
  expect(home.readJson('.claude/settings.json').permissions).toEqual({ defaultMode: 'dontAsk', allow });
});

test('with no Studio and nothing set up, it writes nothing', async () => {
  const home = makeHome();
  const before = home.snapshot();
  expect(await uninstall(home, '--yes')).toMatchObject({ exit: 0, json: { outcome: 'unchanged' } });
  expect(home.snapshot()).toEqual(before);
});

test.each(['.codex/.env', '.codex/config.toml.orig'])('it names %s when the token is left there', async (file) => {
  const { home, studio } = await studioHome();
  configure(home, 'codex', { url: studio.url, bearer_token_env_var: 'NL' });
  home.write(file, `NL=${studio.token}\n`);
  const run = await uninstall(home, '--yes');
  expect([run.exit, run.json.next.step]).toEqual([1, expect.stringContaining(file.split('/')[1])]);
});

test('it names a damaged file that starts the relay, and keeps the relay for it', async () => {
  const { home } = await studioHome();
  await home.run(['setup', 'cursor', '--transport', 'relay']);
  home.write('.cursor/mcp.json', `${home.read('.cursor/mcp.json')} oops`);
  const run = await uninstall(home, '--yes');
  expect([run.exit, run.json.next.step]).toEqual([1, expect.stringMatching(/cursor.mcp\.json/)]);
  expect(Object.keys(filesOf(home)).filter((name) => /relay.narraleaf/.test(name))).not.toEqual([]);
});

test("it puts back the author's skill text that a copy replaced", async () => {
  const { home } = await studioHome();
  await home.run(['setup', 'claude-code', '--skills']);
  const file = home.write('.claude/skills/narraleaf-make-game/SKILL.md', 'My own way\n');
  const terminal = runInTerminal(home, ['setup', 'claude-code', '--skills']);
  await terminal.waitFor(/Replace it\?[^]*No\b/);
  terminal.send(KEYS.up, KEYS.enter);
  await terminal.exit;
  expect(home.read(file)).toBe(SKILL['SKILL.md']);
  expect((await uninstall(home, '--yes')).exit).toBe(0);
  expect(home.read(file)).toBe('My own way\n');
});
