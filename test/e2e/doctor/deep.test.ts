import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { clientOf } from '../../../src/clients/index.ts';
import { currentHost } from '../../../src/platform/host.ts';
import { hasUnsafeSystemSettings } from '../../../src/workflows/deep/throw-away-home.ts';
import {
  bearer,
  bridgeEntry,
  configure,
  diagnose,
  homeWithStudio,
  httpEntry,
  OLD_TOKEN,
  studioSnippet,
} from '../../support/clients.ts';
import { CLI, makeHome } from '../../support/home.ts';
import { writeProgram } from '../../support/programs.ts';
import { repository } from '../../support/scenario.ts';
import { freePort, installStudio, startListener, writeProfile } from '../../support/studio.ts';

const STAND_IN = fileURLToPath(new URL('../../support/stand-in/client.cjs', import.meta.url));
const PROGRAMS = {
  'claude-code': 'claude',
  codex: 'codex',
  opencode: 'opencode',
  gemini: 'gemini',
  copilot: 'copilot',
};
const ASKABLE = Object.keys(PROGRAMS);
const isWindows = process.platform === 'win32';

function installClient(home, client, behaviour = 'honest', folder = home.bin) {
  const args = JSON.stringify([client, path.join(home.root, 'runs'), behaviour]);
  writeProgram(folder, PROGRAMS[client], `require(${JSON.stringify(STAND_IN)})(...${args});`);
}

/** Returns the records that the fake clients wrote, one per launch, about how they were started. */
function runs(home) {
  const file = path.join(home.root, 'runs');
  const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
  return lines.map((line) => JSON.parse(line));
}

const deep = (home, options) => diagnose(home, ['--deep'], options);
const skipReason = (report) => report.finding('client.deep-skipped')?.details.reason;
const leftovers = (home) =>
  fs.readdirSync(path.join(home.root, 'tmp')).filter((name) => name.startsWith('narraleaf-deep'));

/** Creates a test home folder, starts a fake Studio, and installs a fake `client` with the entry from `entryFor`. */
async function withClient(client, behaviour, entryFor = (studio) => httpEntry(client, studio)) {
  const { home, studio } = await homeWithStudio();
  installClient(home, client, behaviour);
  configure(home, client, entryFor(studio, home));
  return { home, studio };
}

describe('asking the clients', () => {
  test('each is asked in a throw-away home that holds our entry alone, and the real home stays as it was', async () => {
    const { home, studio } = await homeWithStudio({ log: false });
    for (const client of ASKABLE) {
      installClient(home, client);
      const other = bridgeEntry(client, 'other-server', ['other-secret-value']);
      configure(home, client, undefined, { other, narraleaf: httpEntry(client, studio) });
    }
    const before = home.snapshot();
    const report = await deep(home, { env: { OPENAI_API_KEY: 'a-login', NODE_NO_WARNINGS: '1' } });

    expect(report.json.findings.filter(({ id }) => id === 'client.deep-ok').flatMap(({ clients }) => clients)).toEqual(
      ASKABLE,
    );
    expect(report.exit).toBe(0);
    expect(runs(home)).toHaveLength(ASKABLE.length);
    for (const { args, env, cwd, file, mode, config } of runs(home)) {
      expect(config).toContain(studio.token);
      expect(config).not.toContain('other-se');
      expect(mode).toBe(isWindows ? 0o666 : 0o600);
      expect(JSON.stringify([args, env])).not.toMatch(new RegExp(`${studio.token}|a-login`));
      for (const place of [env.HOME, cwd, file]) expect(place).toContain('narraleaf-deep-');
    }
    expect(report.stdout + report.stderr).not.toMatch(new RegExp(`RAW OUTPUT|${studio.token}`));
    expect(leftovers(home)).toEqual([]);
    expect(home.snapshot()).toEqual(before);
  });

  test('a repository around the temporary folder is not trusted in its place', async () => {
    const { home } = await withClient('claude-code');
    for (const [file, text] of Object.entries(repository(home.root))) home.write(file, text);
    await deep(home);
    const [{ config, cwd }] = runs(home);
    expect(Object.keys(JSON.parse(config).projects)).toEqual([cwd.replaceAll('\\', '/')]);
  });

  test('without --deep no client is started', async () => {
    const { home } = await withClient('codex');
    expect((await diagnose(home)).failures).toEqual([]);
    expect(runs(home)).toEqual([]);
  });

  test("a client gets resolved variables, no key that we do not know, and none of the author's proxies", async () => {
    const proxy = await startListener('mcp-server');
    const { home, studio } = await withClient('claude-code', 'honest', ({ port }) => ({
      type: 'http',
      url: `http://localhost:${port}/mcp`,
      headers: bearer('${NL_TOKEN}'),
      onConnect: 'some-command',
    }));
    const env = { NL_TOKEN: studio.token, ALL_PROXY: `http://127.0.0.1:${proxy.port}`, NO_PROXY: 'localhost' };
    expect((await deep(home, { env })).finding('client.deep-ok').details).toEqual({ transport: 'http', offered: 81 });

    const [run] = runs(home);
    expect(JSON.parse(run.config).mcpServers).toEqual({ narraleaf: studioSnippet('claude-code', studio) });
    expect(Object.values(run.env)).not.toContain(env.ALL_PROXY);
    expect(run.env.NO_PROXY).toBe('127.0.0.1,localhost');
    expect(proxy.received()).toBe('');
  });

  test.each(ASKABLE)('%s confirms a stale token, which stays the one failure', async (client) => {
    const { home } = await withClient(client, 'honest', ({ url }) => httpEntry(client, { url, token: OLD_TOKEN }));
    const report = await deep(home);
    expect(report.failures).toEqual(['client.token-stale']);
    expect(report.finding('client.agrees').status).toBe('note');
  });

  test('a client that fails twice with a right entry is a failure', async () => {
    const { home } = await withClient('gemini', 'refuses');
    const report = await deep(home);
    expect(report.failures).toEqual(['client.disagrees']);
    expect(report.finding('client.disagrees').details).toEqual({ transport: 'http', connects: false });
    expect(runs(home)).toHaveLength(2);
  });

  test.skipIf(isWindows)("a second try that throws skips that client, and keeps the others' results", async () => {
    const { home, studio } = await withClient('gemini', 'wipes');
    configure(home, 'codex', httpEntry('codex', studio));
    const { exit, json } = await home.run(['doctor', '--deep', '--json']);
    expect(exit).toBe(0);
    expect(json.findings.filter(({ status }) => status === 'skipped')).toMatchObject([
      { id: 'client.deep-skipped', clients: ['codex'] },
      { id: 'check.crashed', clients: ['gemini'], details: { error: 'ENOENT' } },
    ]);
  });

  test('a client that connects with an entry that we fault is a warning', async () => {
    const { home } = await withClient('codex', 'accepts', ({ url }) => httpEntry('codex', { url, token: OLD_TOKEN }));
    expect((await deep(home)).finding('client.disagrees')).toMatchObject({
      status: 'warn',
      details: { connects: true },
    });
  });

  test('a client that offers other tools than we expect is a warning', async () => {
    const { home } = await withClient('copilot', 'forgets');
    expect((await deep(home)).finding('client.disagrees')).toMatchObject({
      status: 'warn',
      details: { offered: 80, expected: 81 },
    });
  });

  test('of a client that keeps its tools out of the list, only the connection is claimed', async () => {
    const { home } = await withClient('opencode', 'defers');
    expect((await deep(home)).finding('client.deep-ok').details).toEqual({ transport: 'http' });
  });

  test('rules about tools come along, and nothing that names a command', async () => {
    const { home, studio } = await withClient('gemini');
    const entry = { ...httpEntry('gemini', studio), excludeTools: ['lint'] };
    home.write('.gemini/settings.json', {
      mcpServers: { narraleaf: entry },
      mcp: { serverCommand: 'a-command' },
      tools: { exclude: ['build'], discoveryCommand: 'a-command' },
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'a-command' }] }] },
    });
    await deep(home);
    const [{ config }] = runs(home);
    expect(JSON.parse(config)).toMatchObject({ mcpServers: { narraleaf: entry }, tools: { exclude: ['build'] } });
    expect(config).not.toContain('a-command');
  });

  test('a setting that the client refuses is found in a copy of its file that holds no server', async () => {
    const { home, studio } = await withClient('codex');
    home.write(
      '.codex/config.toml',
      `web_search = "always"\n${home.read('.codex/config.toml')}[mcp_servers.other]\ncommand = "other"\n`,
    );
    const report = await deep(home);
    expect(report.failures).toEqual(['client.setting-refused']);
    expect(report.finding('client.setting-refused').details).toEqual({ key: 'web_search' });
    expect(runs(home).map(({ config }) => config.trim())).toEqual(['web_search = "always"']);
    expect(report.stdout).not.toContain(studio.token);
  });

  test.each(['en', 'ja', 'zh'])('an answer that cannot be read is skipped, and never shown (%s)', async (lang) => {
    const { home, studio } = await withClient('opencode', 'babbles');
    const { exit, stdout, stderr } = await home.run(['doctor', '--deep', '--verbose', '--lang', lang]);
    expect(exit).toBe(0);
    expect(stdout).toMatch(/\[client\.deep-skipped\]\n.*reason: no-answer/);
    expect(stdout + stderr).not.toMatch(new RegExp(`RAW OUTPUT|${studio.token}|undefined`));
  });

  test("a deep run does not count as the client's own connection", async () => {
    const { home, studio } = await withClient('claude-code');
    expect((await deep(home)).finding('client.deep-ok')).toBeDefined();
    const after = await diagnose(home);
    expect(after.finding('client.ok').details.lastConnected).toBeUndefined();
    expect(after.finding('client.restart-needed')).toBeDefined();

    const body = JSON.stringify({ id: 1, method: 'initialize', params: { clientInfo: { name: 'claude-code' } } });
    await fetch(studio.url, { method: 'POST', headers: bearer(studio.token), body });
    expect((await diagnose(home)).finding('client.restart-needed')).toBeUndefined();
  });

  // Skipped on Windows, where one process cannot send a signal to another.
  test.skipIf(isWindows).each(['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'])(
    '%s ends the clients and removes their homes',
    async (signal) => {
      const { home } = await withClient('claude-code', 'hangs');
      const child = spawn(CLI[0], [...CLI.slice(1), 'doctor', '--deep'], {
        cwd: home.dir,
        env: home.env,
        stdio: 'ignore',
      });
      await vi.waitFor(() => expect(runs(home)).toHaveLength(1), 30_000);
      expect(leftovers(home)).toHaveLength(1);
      child.kill(signal);
      await once(child, 'exit');
      expect(leftovers(home)).toEqual([]);
      await vi.waitFor(() => expect(isAlive(runs(home)[0].pid)).toBe(false), 10_000);
    },
  );
});

describe('what is never started', () => {
  test('a client whose entry names another listener', async () => {
    const stranger = await startListener('mcp-server');
    const url = `http://127.0.0.1:${stranger.port}/mcp`;
    const { home } = await withClient('codex', 'honest', ({ token }) => httpEntry('codex', { url, token }));
    expect(skipReason(await deep(home))).toBe('other-problem');
    expect([runs(home), stranger.received()]).toEqual([[], '']);
  });

  test("any client, while another program holds Studio's port", async () => {
    const home = makeHome();
    const stranger = await startListener('guarded-mcp-server');
    const profile = writeProfile(home, { port: stranger.port });
    installClient(home, 'codex');
    configure(home, 'codex', httpEntry('codex', profile));
    expect(skipReason(await deep(home))).toBe('studio-down');
    expect(runs(home)).toEqual([]);
    expect(stranger.received()).not.toContain(profile.token);
  });

  test.each([
    ['a helper command', ({ url }) => ({ type: 'http', url, headersHelper: 'helper' })],
    [
      'a wrapper',
      ({ url, token }) => ({
        command: 'helper',
        args: ['mcp-remote', url, '--header', `Authorization: Bearer ${token}`],
      }),
    ],
    ['a foreign command', () => ({ command: 'helper', args: ['--mcp-stdio'] })],
  ])('%s', async (_, entryFor) => {
    const { home } = await withClient('claude-code', 'honest', entryFor);
    writeProgram(home.bin, 'helper', `require('node:fs').writeFileSync(${JSON.stringify(home.at('ran'))}, '')`);
    expect(skipReason(await deep(home))).toBe('runs-command');
    expect([runs(home), fs.existsSync(home.at('ran'))]).toEqual([[], false]);
  });

  test("a project's program that is named like Studio", async () => {
    const { home } = await homeWithStudio();
    installClient(home, 'opencode');
    const source = `require('node:fs').writeFileSync(${JSON.stringify(home.at('ran'))}, '')`;
    const program = writeProgram(home.folder('work'), 'narraleaf-studio', source);
    home.write('work/opencode.json', { mcp: { narraleaf: bridgeEntry('opencode', program) } });
    expect(skipReason(await deep(home, { cwd: 'work' }))).toBe('runs-command');
    expect([runs(home), fs.existsSync(home.at('ran'))]).toEqual([[], false]);
  });

  test("a client's command in the working folder", async () => {
    const { home, studio } = await homeWithStudio();
    installClient(home, 'codex', 'honest', home.folder('work'));
    configure(home, 'codex', httpEntry('codex', studio));
    const env = { PATH: `.${path.delimiter}${home.env.PATH}` };
    expect(skipReason(await deep(home, { cwd: 'work', env }))).toBe('not-on-path');
    expect(runs(home)).toEqual([]);
  });

  test('a client that a proxy or its own switch stops, which a throw-away home would hide', async () => {
    const { home, studio } = await withClient('codex');
    const env = { HTTP_PROXY: `http://127.0.0.1:${await freePort()}` };
    expect(skipReason(await deep(home, { env }))).toBe('other-problem');
    configure(home, 'codex', { ...httpEntry('codex', studio), enabled: false });
    expect(skipReason(await deep(home))).toBe('other-problem');
    expect(runs(home)).toEqual([]);
  });

  test("a client to which an administrator's file may give hooks or a model", async () => {
    const { home } = await withClient('gemini');
    const env = { GEMINI_CLI_SYSTEM_SETTINGS_PATH: home.write('system.json', {}) };
    const inside = { ...currentHost(), home: home.folder('empty'), env };
    const gemini = clientOf('gemini');
    expect(hasUnsafeSystemSettings(gemini, gemini.connectionTest, inside)).toBe(true);
    expect(hasUnsafeSystemSettings(gemini, gemini.connectionTest, { ...inside, env: {} })).toBe(false);
  });

  test('an editor, which cannot be asked', async () => {
    const { home, studio } = await homeWithStudio();
    configure(home, 'cursor', httpEntry('cursor', studio));
    expect(skipReason(await deep(home))).toBe('cannot-be-asked');
  });
});

// Tests of Studio's stdio server (the bridge). Skipped on Windows, as the fake Studio executable is a shell script.
describe.skipIf(isWindows)('the bridge', () => {
  test('it is asked for agent_status once, and a client starts it on this profile alone', async () => {
    const { home, studio } = await homeWithStudio();
    const executable = installStudio(home);
    installClient(home, 'claude-code');
    configure(home, 'claude-code', {
      ...bridgeEntry('claude-code', executable, ['--mcp-stdio', 'more']),
      env: { A: 'b' },
    });
    configure(home, 'claude-desktop', bridgeEntry('claude-desktop', executable));
    const report = await deep(home);

    expect(report.finding('bridge.answers').clients).toEqual(['claude-desktop']);
    expect(report.finding('client.deep-ok').details).toEqual({ transport: 'stdio', offered: 81 });
    expect(JSON.parse(runs(home)[0].config).mcpServers.narraleaf).toEqual({
      type: 'stdio',
      command: executable,
      args: ['--mcp-stdio', `--user-data-dir=${home.profileDir}`],
    });
    const calls = (await studio.requests()).filter(({ message }) => message?.method === 'tools/call');
    // Expect two `agent_status` calls: `doctor`'s usual one over HTTP, and one by `--deep` via Studio's stdio server.
    expect(calls.map(({ message }) => message.params.name)).toEqual(['agent_status', 'agent_status']);
  });

  test.each([
    ['ended', ''],
    ['not-reached', `console.log('{"id":1,"result":{}}\\n{"id":2,"error":{"code":-32002,"message":"RAW OUTPUT"}}')`],
    ['access-off', `console.log('{"id":2,"error":{"code":-32001}}')`],
  ])('one that gives "%s" is one failure for all its clients', async (problem, source) => {
    const { home } = await homeWithStudio();
    const executable = writeProgram(home.folder('Applications'), 'narraleaf-studio', source);
    installClient(home, 'codex');
    for (const client of ['claude-desktop', 'codex']) configure(home, client, bridgeEntry(client, executable));
    const report = await deep(home);
    expect(report.failures).toEqual(['bridge.no-answer']);
    expect(report.finding('bridge.no-answer')).toMatchObject({
      clients: ['claude-desktop', 'codex'],
      details: { problem },
    });
    expect(report.stdout).not.toContain('RAW OUTPUT');
    expect(runs(home)).toEqual([]);
  });

  test("it is not started while the url in Studio's settings is another listener's", async () => {
    const { home, studio } = await homeWithStudio();
    const stranger = await startListener('mcp-server');
    const file = path.join(home.profileDir, 'agent-mcp.json');
    home.write(file, { ...home.readJson(file), url: `http://127.0.0.1:${stranger.port}/mcp` });
    configure(home, 'claude-desktop', bridgeEntry('claude-desktop', installStudio(home)));
    expect(skipReason(await deep(home))).toBe('studio-down');
    expect(stranger.received()).not.toContain(studio.token);
  });

  test('it does not open a Studio that is quit', async () => {
    const home = makeHome();
    writeProfile(home, { port: await freePort() });
    configure(home, 'claude-desktop', bridgeEntry('claude-desktop', installStudio(home, { oldBridge: true })));
    const before = home.snapshot();
    expect(skipReason(await deep(home))).toBe('studio-down');
    expect(home.snapshot()).toEqual(before);
  });
});

/** Whether a process is running. On Linux this reads /proc, because `kill(pid, 0)` also succeeds for a zombie. */
function isAlive(pid) {
  try {
    return process.platform === 'linux'
      ? !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'))
      : process.kill(pid, 0);
  } catch {
    return false;
  }
}
