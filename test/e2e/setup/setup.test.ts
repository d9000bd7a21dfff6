import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  bearer,
  bridgeEntry,
  configOf,
  configure,
  diagnose,
  homeWithStudio,
  HTTP_CLIENTS,
  httpEntry,
  install,
  OLD_TOKEN,
  userFile,
  KEEP_HTTP,
} from '../../support/clients.ts';
import { makeHome } from '../../support/home.ts';
import { installStudio, writeProfile } from '../../support/studio.ts';

const ALL_CLIENTS = [...HTTP_CLIENTS, 'claude-desktop'];
const isWindows = process.platform === 'win32';
const setup = (home, args, options) => home.run(['setup', ...args, '--json'], options);

describe.each(ALL_CLIENTS)('%s', (client) => {
  test.each(['http', 'stdio'])(
    'is connected over %s, a second run changes nothing, and --remove takes it out',
    async (transport) => {
      const { home, studio } = await homeWithStudio({ log: false });
      installStudio(home);
      const file = configure(home, client, undefined, { other: bridgeEntry(client, 'other-server', []) });
      const original = home.read(file);

      const first = await setup(home, [client, '--transport', transport]);
      expect(first).toMatchObject({
        exit: 0,
        json: { outcome: 'changed', restart: [client], next: { who: 'author' } },
      });
      const used = client === 'claude-desktop' ? 'stdio' : transport;
      expect((await diagnose(home, ['--client', client])).finding('client.ok').details.transport).toBe(used);
      expect(home.read(file).includes(studio.token)).toBe(used === 'http');

      const written = home.snapshot();
      // Running `setup` again with the same --transport must change nothing. For Claude Code and Cursor, the same holds
      // without the flag. For other clients, `setup` without the flag may replace the entry with one that works around
      // the client's limits, such as its tool call timeout.
      const isKept = ['claude-code', 'cursor'].includes(client);
      for (const args of [[client, '--transport', transport], ...(isKept ? [[client]] : [])]) {
        expect(await setup(home, args)).toMatchObject({
          exit: 0,
          json: { outcome: 'unchanged', changes: [], restart: [] },
        });
      }
      expect(home.snapshot()).toEqual(written);

      expect((await setup(home, [client, '--remove'])).json.outcome).toBe('changed');
      expect(home.read(file)).toBe(original);
    },
  );
});

test('a new file holds the entry that Studio itself gives, readable by the author alone', async () => {
  const { home, studio } = await homeWithStudio();
  const run = await home.run(['setup', 'claude-code', '--scope', 'user']);
  expect(run.exit).toBe(0);
  expect(run.stdout).toContain('Restart Claude Code');
  expect(run.stdout + run.stderr).not.toContain(studio.token);
  expect(home.readJson('.claude.json')).toEqual({ mcpServers: { narraleaf: httpEntry('claude-code', studio) } });
  expect(isWindows || (fs.statSync(home.at('.claude.json')).mode & 0o777) === 0o600).toBe(true);
});

test.skipIf(isWindows)('a linked file with comments keeps its link, its mode and its bytes', async () => {
  const { home } = await homeWithStudio();
  const before = '{/* mine */"mcp":{"other":{"type":"local","command":["x"],"environment":{}},},}';
  const real = home.write('dotfiles/opencode.json', before);
  fs.chmodSync(real, 0o600);
  home.folder('.config/opencode');
  fs.symlinkSync(real, userFile(home, 'opencode'));
  expect((await setup(home, ['opencode', ...KEEP_HTTP])).exit).toBe(0);
  expect(fs.readlinkSync(userFile(home, 'opencode'))).toBe(real);
  expect(fs.statSync(real).mode & 0o777).toBe(0o600);
  expect(home.read(real).replace(/"narraleaf":\{.*?"timeout":\d+\},?/, '')).toBe(before);
});

test('the author’s own keys stay, and those that would break the entry go', async () => {
  const { home, studio } = await homeWithStudio();
  const file = configure(home, 'codex', {
    url: 'http://127.0.0.1:54080/mcp',
    bearer_token_env_var: 'UNSET',
    enabled: false,
    tool_timeout_sec: 3000,
    http_headers: { Origin: 'x', 'X-Mine': 'kept' },
  });
  expect((await setup(home, ['codex', ...KEEP_HTTP])).exit).toBe(0);
  const narraleaf = {
    url: studio.url,
    tool_timeout_sec: 3000,
    http_headers: { 'X-Mine': 'kept', ...bearer(studio.token) },
  };
  expect(home.read(file)).toBe(configOf('codex', { narraleaf }));
});

test('moving between the transports leaves no key of the other behind', async () => {
  const { home, studio } = await homeWithStudio();
  const executable = installStudio(home);
  const file = configure(home, 'opencode', { ...httpEntry('opencode', studio), oauth: false, timeout: 9_000_000 });
  await setup(home, ['opencode', '--transport', 'stdio']);
  expect(home.readJson(file).mcp.narraleaf).toEqual({ ...bridgeEntry('opencode', executable), timeout: 9_000_000 });
  await setup(home, ['opencode', '--transport', 'http']);
  expect(home.readJson(file).mcp.narraleaf).toEqual({
    ...httpEntry('opencode', studio),
    oauth: false,
    timeout: 9_000_000,
  });
});

test('an entry under another name, or in a weaker file, is updated where it is', async () => {
  const { home, studio } = await homeWithStudio();
  const stale = { url: 'http://127.0.0.1:54080/mcp', token: studio.token };
  const file = configure(home, 'opencode', undefined, { novel: httpEntry('opencode', stale) });
  const stronger = home.write('.config/opencode/opencode.jsonc', '{}');
  await setup(home, ['opencode', ...KEEP_HTTP]);
  expect([home.readJson(file), home.read(stronger)]).toEqual([{ mcp: { novel: httpEntry('opencode', studio) } }, '{}']);
});

test('--all connects the installed clients and no others', async () => {
  const { home } = await homeWithStudio();
  for (const folder of ['.codex', '.cursor']) install(home, folder);
  expect((await setup(home, ['--all'])).json.restart).toEqual(['codex', 'cursor']);
});

test('--studio names an executable that cannot be found, by a relative path too', async () => {
  const { home } = await homeWithStudio();
  expect(await setup(home, ['claude-desktop', '--transport', 'stdio'])).toMatchObject({
    exit: 1,
    json: { error: { code: 'no-executable' } },
  });
  const executable = installStudio(home, { executable: home.at('私の アプリ/NarraLeaf Studio') });
  expect(
    (await setup(home, ['claude-desktop', '--transport', 'stdio', '--studio', '私の アプリ/NarraLeaf Studio'])).exit,
  ).toBe(0);
  expect(home.readJson(userFile(home, 'claude-desktop')).mcpServers.narraleaf.command).toBe(executable);
});

test('a bridge for another profile names it', async () => {
  const home = makeHome();
  const profileDir = home.at('second');
  writeProfile(home, { profileDir });
  installStudio(home);
  await setup(home, ['cursor', '--transport', 'stdio', '--user-data-dir', profileDir]);
  expect(home.readJson('.cursor/mcp.json').mcpServers.narraleaf.args).toEqual([
    '--mcp-stdio',
    `--user-data-dir=${profileDir}`,
  ]);
});

test('with access off it writes the entry, leaves Studio’s switch alone and names it', async () => {
  const home = makeHome();
  const { file } = writeProfile(home, { enabled: false });
  const before = home.read(file);
  const run = await setup(home, ['codex']);
  expect(run).toMatchObject({ exit: 0, json: { outcome: 'changed', next: { who: 'author' } } });
  expect(run.json.next.step).toContain('Allow agents to connect');
  expect(home.read(file)).toBe(before);
});

test('local entries that would shadow it are reported, and removed under --yes', async () => {
  const { home, studio } = await homeWithStudio();
  const key = home.folder('garden').replaceAll('\\', '/');
  const narraleaf = httpEntry('claude-code', { url: studio.url, token: OLD_TOKEN });
  home.write('.claude.json', { projects: { [key]: { mcpServers: { narraleaf } } } });
  const first = await setup(home, ['claude-code']);
  expect([first.exit, first.json.outcome]).toEqual([1, 'changed']);
  expect(first.json.next.command).toMatch(/setup claude-code --yes$/);
  expect(home.readJson('.claude.json').projects[key].mcpServers).toEqual({ narraleaf });
  expect((await setup(home, ['claude-code', '--yes'])).exit).toBe(0);
  expect(home.readJson('.claude.json').projects[key].mcpServers).toEqual({});
});

test.each([
  ['no-profile', 1, ['codex'], (home) => fs.rmSync(home.profileDir, { recursive: true })],
  ['no-token', 1, ['claude-code'], (home) => fs.rmSync(home.at(home.profileDir, 'agent-mcp.json'))],
  ['studio-not-ready', 1, ['codex'], (home) => home.write(home.at(home.profileDir, 'agent-mcp.json'), '{')],
  ['config-unreadable', 1, ['claude-code'], (home) => home.write('.claude.json', '{"mcpServers":{"narral')],
  ['no-such-scope', 2, ['claude-code', 'codex', '--scope', 'local']],
  ['no-such-scope', 2, ['claude-desktop', '--scope', 'project']],
  ['bad-studio-path', 1, ['claude-desktop', '--studio', 'nowhere']],
  ['no-client', 1, ['--all']],
  ['usage', 2, []],
])('it writes nothing and says why: %s', async (code, exit, args, arrange) => {
  const home = makeHome();
  writeProfile(home);
  arrange?.(home);
  const before = home.snapshot();
  const run = await setup(home, args);
  expect([run.json.error.code, run.exit]).toEqual([code, exit]);
  expect(run.json.error.message.split('\n').length).toBeGreaterThan(1);
  expect(home.snapshot()).toEqual(before);
});

test('a project entry that Codex could not merge with the user’s is refused', async () => {
  const { home } = await homeWithStudio({ log: false });
  configure(home, 'codex', bridgeEntry('codex', installStudio(home)));
  const cwd = home.folder('garden');
  const before = home.snapshot();
  expect((await setup(home, ['codex', '--scope', 'project', '--transport', 'http'], { cwd })).json.error.code).toBe(
    'entry-conflict',
  );
  expect(home.snapshot()).toEqual(before);
});

test('--dry-run shows the plan and writes nothing', async () => {
  const { home } = await homeWithStudio({ log: false });
  const before = home.snapshot();
  const run = await setup(home, ['codex', '--dry-run']);
  expect(run).toMatchObject({
    exit: 0,
    json: {
      outcome: 'needs-consent',
      changes: expect.arrayContaining([expect.objectContaining({ client: 'codex', action: 'add', applied: false })]),
    },
  });
  expect(home.snapshot()).toEqual(before);
});

test('--print hands over the token, says so, and writes nothing', async () => {
  const { home, studio } = await homeWithStudio({ log: false });
  const before = home.snapshot();
  const run = await home.run(['setup', 'cursor', '--print', ...KEEP_HTTP]);
  expect(JSON.parse(run.stdout)).toEqual({ mcpServers: { narraleaf: httpEntry('cursor', studio) } });
  expect(run.stderr).toContain('holds your access token');
  expect(home.snapshot()).toEqual(before);
});

test.runIf(process.platform === 'linux')('--copy with no clipboard fails without showing the token', async () => {
  const { home, studio } = await homeWithStudio();
  const run = await home.run(['setup', 'cursor', '--copy']);
  expect(run.exit).toBe(1);
  expect(run.stderr).toContain('setup cursor --print');
  expect(run.stdout + run.stderr).not.toContain(studio.token);
});

test.runIf(process.platform === 'linux')(
  'neither setup nor undo writes Claude Desktop’s file while it runs',
  async () => {
    const { home } = await homeWithStudio();
    installStudio(home);
    for (const args of [['setup', 'claude-desktop'], ['undo']]) {
      const desktop = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], {
        argv0: 'claude-desktop',
        env: home.env,
      });
      onTestFinished(() => void desktop.kill());
      await once(desktop, 'spawn');
      const run = await home.run([...args, '--yes', '--json']);
      expect(run).toMatchObject({ exit: 1, json: { outcome: 'needs-author', restart: [] } });
      expect(run.json.next.step).toContain('Quit');
      expect(desktop.exitCode).toBeNull();
      desktop.kill();
      await once(desktop, 'exit');
      expect((await home.run([...args, '--yes', '--json'])).json.outcome).toBe('changed');
    }
  },
);

describe.each(['http', 'stdio'])('a project whose Codex entry works over %s', (transport) => {
  async function project() {
    const { home } = await homeWithStudio({ log: false });
    installStudio(home);
    home.write('.codex/config.toml', `[projects.${JSON.stringify(home.folder('novel'))}]\ntrust_level = "trusted"\n`);
    await setup(home, ['codex', '--scope', 'project', '--transport', transport], { cwd: 'novel' });
    return home;
  }

  test.each([[['setup', 'codex']], [['doctor', '--fix', '--yes']]])('still works after %j', async (args) => {
    const home = await project();
    expect(await home.run([...args, '--json'], { cwd: 'novel' })).toMatchObject({
      exit: 0,
      json: { outcome: 'changed' },
    });
    for (const cwd of ['novel', '.']) {
      const run = await diagnose(home, [], { cwd });
      // Codex merges the user-level and project entries, so the new user-level entry must use the project's transport.
      // For stdio, that entry runs `narraleaf relay`, so `doctor` reports `relay` outside the project (in `.`).
      const expected = transport === 'stdio' && cwd === '.' ? 'relay' : transport;
      expect([run.failures, run.finding('client.ok').details.transport]).toEqual([[], expected]);
    }
  });

  test('is not broken by a user entry of the other transport', async () => {
    const home = await project();
    const before = home.snapshot();
    const run = await setup(home, ['codex', '--transport', transport === 'http' ? 'stdio' : 'http']);
    expect([run.exit, run.json.error.code]).toEqual([1, 'entry-conflict']);
    expect(home.snapshot()).toEqual(before);
  });
});

test.each(['codex', 'cursor', 'gemini'])('the home folder is not taken for a project of %s', async (client) => {
  const run = await setup(makeHome(), [client, '--scope', 'project']);
  expect([run.exit, run.json.error]).toEqual([
    2,
    { code: 'no-such-scope', message: expect.stringContaining("project's folder") },
  ]);
});

test('the command that a dry run suggests does what the dry run showed', async () => {
  const { home, studio } = await homeWithStudio({ log: false });
  installStudio(home, { executable: home.at('apps/narraleaf-studio') });
  const local = { mcpServers: { narraleaf: httpEntry('claude-code', studio) } };
  home.write('.claude.json', { projects: { [home.folder('novel')]: local } });
  const args = ['claude-code', '--transport', 'stdio', '--studio', 'apps', '--yes', '--dry-run'];
  const { json: planned } = await setup(home, args);
  const { json: done } = await setup(home, planned.next.command.split(' setup ')[1].replaceAll('"', '').split(' '));
  expect(done.outcome).toBe('changed');
  expect(done.changes.map(({ diff }) => diff)).toEqual(planned.changes.map(({ diff }) => diff));
});

test('each client that is refused has its own error', async () => {
  const { home } = await homeWithStudio({ log: false });
  home.write('.cursor/mcp.json', '{');
  home.write('.codex/config.toml', 'model =');
  expect((await setup(home, ['cursor', 'codex'])).json.errors).toMatchObject([
    { client: 'codex', code: 'config-unreadable' },
    { client: 'cursor', code: 'config-unreadable' },
  ]);
});
