import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { addToAppLog, APP_LOGS, backdate } from '../../support/app-logs.ts';
import { bridgeEntry, configure, diagnose, homeWithStudio, httpEntry, userFile } from '../../support/clients.ts';
import { makeHome } from '../../support/home.ts';
import { logLine, writeLog } from '../../support/studio-files.ts';
import { installStudio } from '../../support/studio.ts';

const LISTENING = 'MCP endpoint listening on http://127.0.0.1:47219/mcp';
const TOKEN_REPLACED = 'Token replaced; clients with the old one are no longer let in';
const connects = (name) => `${name} connected (protocol 2025-06-18)`;
const opened = (minutes) => logLine('App is ready', minutes).replace('[Agent] ', '');
const lastLine = async (home, ...args) => (await home.run(['doctor', ...args])).stdout.trimEnd().split('\n\n').at(-1);

/**
 * Sets up a Studio that has been listening for two hours, and a working config for `client` written an hour ago. The
 * returned `log` function adds lines to Studio's log.
 */
async function setUp(client, { bridge = client === 'claude-desktop', settings = {} } = {}) {
  const { home, studio } = await homeWithStudio({ log: false });
  const entry = bridge ? bridgeEntry(client, backdate(installStudio(home), 600)) : httpEntry(client, studio);
  const file = configure(home, client, entry);
  home.write(file, { ...home.readJson(file), ...settings });
  backdate(file, 60);
  const lines = [];
  const log = (...more) => {
    lines.push(...more.map((each) => (typeof each === 'string' ? each : logLine(...each))));
    writeLog(
      home,
      lines.toSorted((a, b) => a.slice(0, 24).localeCompare(b.slice(0, 24))),
    );
  };
  log([LISTENING, 120]);
  return { home, studio, file, log, fails: (minutes) => addToAppLog(home, client, APP_LOGS[client].failed, minutes) };
}

describe('a tick says what was seen', () => {
  test('an app whose entry could not be checked is not said to have no problems', async () => {
    const { home } = await homeWithStudio({ log: false });
    configure(home, 'cursor', { command: process.execPath, args: ['my-own-proxy.js'] });

    expect((await diagnose(home)).finding('client.unchecked').status).toBe('skipped');
    expect(await lastLine(home)).toBe('1 check skipped.');
  });

  test('it goes from nothing to connected to called, and only then or on connecting are no problems found', async () => {
    const { home, log } = await setUp('cursor');
    const before = await diagnose(home);
    expect(before).toMatchObject({ exit: 0, json: { status: 'ok' } });
    expect(before.finding('client.ok').details.seen).toBe('nothing');
    expect(before.finding('client.restart-needed').status).toBe('note');
    expect(await lastLine(home)).toBe('The settings look right, but Cursor has yet to reach Studio.');

    log([connects('cursor-vscode'), 30]);
    const connected = await diagnose(home);
    expect(connected.finding('client.ok').details.seen).toBe('connected');
    expect(connected.finding('client.no-calls')).toMatchObject({
      status: 'note',
      details: { causes: ['chat-mode', 'tool-switches'] },
    });

    log(['story_list ok in 3ms (cursor-vscode)', 20], [connects('cursor-vscode'), 10]);
    const called = await diagnose(home);
    expect(called.finding('client.ok').details.seen).toBe('called');
    expect(called.finding('client.ok').summary).toContain('Its last call reached Studio 20 minutes ago');
    expect(called.finding('client.no-calls')).toBeUndefined();
    expect(await lastLine(home)).toBe('No problems found.');
  });

  test.each([
    ['the entry changed', ({ file }) => backdate(file, 10), 'entry'],
    ['the token changed', ({ log }) => log([TOKEN_REPLACED, 10]), 'token-replaced'],
    ['Studio started on another port', ({ log }) => log([LISTENING.replace('47219', '5000'), 10]), 'started'],
  ])('a call from before %s does not count', async (_, change, named) => {
    const setup = await setUp('cursor');
    setup.log(['story_list ok in 3ms (cursor-vscode)', 30]);
    change(setup);
    const run = await diagnose(setup.home);
    expect(run.finding('client.ok').details.seen).toBe('nothing');
    expect(run.finding('client.restart-needed').details.change).toBe(named);
  });

  test.each([
    ['claude-code', 'claude-code', {}],
    ['claude-desktop', 'claude-ai', { preferences: { menuBarEnabled: true } }],
  ])('%s saving its own file does not undo a call', async (client, name, settings) => {
    const { home, file, log } = await setUp(client, { settings });
    log([`story_list ok in 3ms (${name})`, 30]);
    backdate(file, 1);
    const run = await diagnose(home);
    expect(run.finding('client.ok').details.seen).toBe('called');
    expect(run.finding('client.restart-needed')).toBeUndefined();
  });

  test('our own change to ~/.claude.json does undo a call', async () => {
    const { home, log } = await setUp('claude-code');
    log(['story_list ok in 3ms (claude-code)', 30]);
    await home.run(['setup', 'claude-code', '--transport', 'relay', '--yes']);
    expect((await diagnose(home)).finding('client.ok').details.seen).toBe('nothing');
  });

  test('a call that Studio logged without a name may be this app’s, so nothing is claimed', async () => {
    const { home, log } = await setUp('claude-desktop');
    log(['story_list ok in 3ms', 30]);
    const run = await diagnose(home);
    expect(run.finding('client.ok').details.seen).toBeUndefined();
    expect(run.finding('client.restart-needed')).toBeUndefined();
  });

  describe.each([
    ['codebuddy', 'mastra', 'narraleaf'],
    ['trae', 'trae-cn', 'Trae'],
    ['trae-work', 'trae-work-cn', 'Trae'],
    ['workbuddy', 'workbuddy-ai', 'WorkBuddy'],
    ['qoderwork', 'qoderwork-cn', 'QoderWork'],
  ])('%s and %s, which Studio logs under one name', (first, second, name) => {
    const CALL = `story_list ok in 3ms (${name})`;

    async function afterVisit(apps, visit) {
      const { home } = await homeWithStudio({ log: false });
      for (const app of apps) expect((await home.run(['setup', app, '--yes'])).exit).toBe(0);
      writeLog(home, [logLine(LISTENING, 120), logLine(visit, 0)]);
      return home;
    }

    test.each([CALL, connects(name)])('neither is credited with "%s" when both are set up', async (visit) => {
      const home = await afterVisit([first, second], visit);
      const ticks = [[], ['--client', first], ['--client', second]].map(async (args) => {
        const run = await diagnose(home, args);
        expect(run.finding('client.no-calls') ?? run.finding('client.restart-needed')).toBeUndefined();
        return run.json.findings.filter(({ id }) => id === 'client.ok');
      });
      const claims = (await Promise.all(ticks))
        .flat()
        .map(({ details }) => details.seen ?? details.lastConnected ?? details.lastCalled);
      expect(claims).toEqual([undefined, undefined, undefined, undefined]);
    });

    test('the one that is set up is credited with a call, even if the other is installed', async () => {
      const home = await afterVisit([first, second], CALL);
      await home.run(['setup', first, '--remove', '--yes']);
      expect((await diagnose(home, ['--client', second])).finding('client.ok').details.seen).toBe('called');
    });

    test('one that is installed alone is credited with a call', async () => {
      const home = await afterVisit([second], CALL);
      for (const args of [[], ['--client', second]])
        expect((await diagnose(home, args)).finding('client.ok').details.seen).toBe('called');
    });
  });

  test('of two apps under one name, the one whose own log agrees is connected, and is told why it may not call', async () => {
    const { home } = await homeWithStudio({ log: false });
    for (const app of ['trae', 'trae-cn']) await home.run(['setup', app, '--yes']);
    addToAppLog(home, 'trae-cn', APP_LOGS['trae-cn'].connected, 0);
    writeLog(home, [logLine(LISTENING, 120), logLine(connects('Trae'), 0)]);
    const { json, finding } = await diagnose(home);
    const ticks = json.findings.filter(({ id }) => id === 'client.ok');
    expect(ticks.map(({ clients, details }) => [clients, details.seen])).toEqual([
      [['trae'], undefined],
      [['trae-cn'], 'connected'],
    ]);
    expect(finding('client.no-calls').clients).toEqual(['trae-cn']);
  });

  describe.each(['relay', 'http'])('two apps under one name, over %s', (transport) => {
    /** Trae CN's own log says that it connected 30 minutes ago. Returns the details of its tick. */
    async function tickAfter(...visits) {
      const { home } = await homeWithStudio({ log: false });
      for (const app of ['trae', 'trae-cn']) await home.run(['setup', app, '--transport', transport, '--yes']);
      backdate(home.at(home.appData, 'Trae CN/User/mcp.json'), 60);
      addToAppLog(home, 'trae-cn', APP_LOGS['trae-cn'].connected, 30);
      writeLog(home, [logLine(LISTENING, 120), ...visits.map((minutes) => logLine(connects('Trae'), minutes))]);
      return (await diagnose(home, ['--client', 'trae-cn'])).finding('client.ok').details;
    }

    test("a later visit by the other app does not change this app's time", async () => {
      const { seen, lastConnected } = await tickAfter(30, 1);
      expect(seen).toBe('connected');
      expect(Math.round((Date.now() - Date.parse(lastConnected)) / 600_000)).toBe(3);
    });

    test("without a visit at the same time, the app's own log is proof only over HTTP", async () => {
      expect((await tickAfter(1)).seen).toBe(transport === 'http' ? 'connected' : undefined);
    });
  });

  test('a bridge that answered the app by itself has not reached Studio, and needs no restart', async () => {
    const { home } = await setUp('claude-desktop');
    addToAppLog(home, 'claude-desktop', APP_LOGS['claude-desktop'].connected);
    const run = await diagnose(home);
    expect(run.finding('client.ok').details.seen).toBe('nothing');
    expect(run.finding('client.restart-needed')).toBeUndefined();
  });
});

describe('a failure in the app’s own log', () => {
  const failureIn = async (home, options) => (await diagnose(home, [], options)).finding('client.attempt-failed');

  test('Claude Desktop’s "Server disconnected" warns, since that wording is only reported', async () => {
    const { home, fails } = await setUp('claude-desktop');
    fails();
    const run = await diagnose(home);
    expect(run.exit).toBe(0);
    expect(run.finding('client.attempt-failed')).toMatchObject({
      status: 'warn',
      clients: ['claude-desktop'],
      details: { reason: 'closed' },
    });
    expect(run.json.next.who).toBe('author');
    expect(await lastLine(home)).toMatch(/^Claude Desktop has yet to reach Studio\. \d warning/);
  });

  test('Claude Code’s is the one failure, takes the tick away, and reads the same from a saved report', async () => {
    const { home, fails } = await setUp('claude-code');
    fails();
    const run = await diagnose(home);
    expect(run).toMatchObject({ exit: 1, failures: ['client.attempt-failed'] });
    expect([run.finding('client.ok'), run.finding('client.restart-needed')]).toEqual([undefined, undefined]);
    const input = (await home.run(['doctor', '--markdown'])).stdout;
    expect((await diagnose(home, ['--from', '-'], { input })).finding('client.attempt-failed').details.reason).toBe(
      'timed-out',
    );
    expect((await home.run(['setup', 'claude-code', '--yes'])).exit).toBe(0);
  });

  test.each([
    ['it has connected since', ({ log }) => log([connects('claude-code'), 2])],
    ['a call without a name has come since', ({ log }) => log(['lint ok in 1ms', 2])],
    ['Studio was closed at the time', ({ log }) => log([LISTENING, 2])],
    ['Studio is closed now', ({ studio }) => studio.quit()],
    ['the token has changed since', ({ log }) => log([TOKEN_REPLACED, 2])],
    ['its file may have been edited since', ({ file }) => backdate(file, 2)],
    [
      'setup has changed the entry since',
      ({ home }) => home.run(['setup', 'claude-code', '--transport', 'relay', '--yes']),
    ],
    [
      'a success could be in the unread part of Studio’s log',
      ({ log }) => log(logLine('lint ok in 1ms (codex)', 2).repeat(4000)),
    ],
  ])('is not reported when %s', async (_, happen) => {
    const setup = await setUp('claude-code');
    setup.fails();
    await happen(setup);
    expect(await failureIn(setup.home)).toBeUndefined();
  });

  test('only warns when a variable or another settings file may have cured it since', async () => {
    const { home, fails } = await setUp('claude-code');
    fails();
    const env = { HTTP_PROXY: 'http://127.0.0.1:9', NO_PROXY: '127.0.0.1' };
    expect(await failureIn(home, { env })).toMatchObject({ status: 'warn' });
    home.write('.claude/settings.json', { env: {} });
    expect(await failureIn(home)).toMatchObject({ status: 'warn' });
  });

  test('is not reported beside the fault that explains it, or after a week', async () => {
    const { home, file, fails, log } = await setUp('cursor');
    const week = 7 * 24 * 60;
    backdate(file, 2 * week);
    writeLog(home, logLine(LISTENING, 2 * week));
    fails(week + 1);
    expect(await failureIn(home)).toBeUndefined();
    log();
    fails();
    expect(await failureIn(home)).toBeDefined();
    const proxied = await diagnose(home, [], { env: { HTTP_PROXY: 'http://127.0.0.1:9' } });
    expect(proxied.warnings).toEqual(['network.proxy']);
  });

  test('outlasts Claude Code’s rewriting of its file when our journal shows the entry unchanged', async () => {
    const { home } = await homeWithStudio();
    await home.run(['setup', 'claude-code', '--yes']);
    addToAppLog(home, 'claude-code', APP_LOGS['claude-code'].failed, 0);
    const rewrite = (change) => backdate(home.write('.claude.json', change(home.readJson('.claude.json'))), -1);
    rewrite((config) => ({ ...config, numStartups: 2 }));
    expect(await failureIn(home)).toMatchObject({ status: 'fail' });
    rewrite(({ mcpServers }) => ({ mcpServers: { narraleaf: { ...mcpServers.narraleaf, timeout: 2_000_000 } } }));
    expect(await failureIn(home)).toBeUndefined();
  });

  test('outlasts it too when Claude Code’s own backup shows the entry unchanged', async () => {
    const { home, file, fails } = await setUp('claude-code');
    const backUp = (content) => backdate(home.write('.claude/backups/.claude.json.backup.1', content), 6);
    fails();
    backdate(file, 1);
    backUp({ mcpServers: { narraleaf: { type: 'http', url: 'http://127.0.0.1:54080/mcp' } } });
    expect(await failureIn(home)).toBeUndefined();
    backUp(home.read(file));
    expect(await failureIn(home)).toMatchObject({ status: 'fail' });
    // A 401 in the app's log gives only a warning here, because the config file changed after the 401. The entry with
    // the refused token may since have been removed, for example by `claude mcp remove`.
    addToAppLog(home, 'claude-code', ['Server rejected the configured Authorization header (HTTP 401).'], 4);
    expect(await failureIn(home)).toMatchObject({ status: 'warn', details: { reason: 'token-refused' } });
  });

  test('of the bridge warns if Studio was merely closed, and is dropped if access was off or Studio was reinstalled', async () => {
    const { home, fails, log } = await setUp('opencode', { bridge: true });
    fails();
    expect(await failureIn(home)).toMatchObject({ status: 'fail' });
    log(opened(2), [LISTENING, 2]);
    expect(await failureIn(home)).toMatchObject({ status: 'warn' });
    const executable = installStudio(home);
    expect(await failureIn(home)).toBeUndefined();
    backdate(executable, 600);
    log(['MCP endpoint stopped', 30]);
    expect(await failureIn(home)).toBeUndefined();
  });

  test('Cherry Studio’s warns in place of "not connected", until Studio hears from it', async () => {
    const { home, log } = await setUp('cursor');
    log([connects('Cherry Studio'), 40], [TOKEN_REPLACED, 30], ['lint ok in 1ms (cursor-vscode)', 20]);
    expect(await lastLine(home)).toMatch(/^Cherry Studio has yet to reach Studio/);
    addToAppLog(home, 'cherry-studio', APP_LOGS['cherry-studio'].failed);
    const run = await diagnose(home);
    expect(run.finding('client.attempt-failed')).toMatchObject({
      status: 'warn',
      clients: ['cherry-studio'],
      details: { reason: 'unreachable' },
    });
    expect([run.exit, run.finding('client.not-connected')]).toEqual([0, undefined]);
    log([connects('Cherry Studio'), 1]);
    const after = await diagnose(home);
    expect(after.finding('client.attempt-failed')).toBeUndefined();
    expect(after.finding('client.no-calls').clients).toEqual(['cherry-studio']);
  });

  test('no output in any mode holds a word of any app’s log', async () => {
    const { home } = await homeWithStudio();
    const apps = Object.keys(APP_LOGS).filter((app) => app !== 'cherry-studio');
    for (const folder of ['Trae', 'Trae CN', 'TRAE SOLO', 'TRAE SOLO CN'])
      home.write(`${home.appData}/${folder}/User/settings.json`, {});
    await home.run(['setup', ...apps, '--yes']);
    for (const [app, { failed }] of Object.entries(APP_LOGS)) {
      const marked = failed.map((text, index) => (index === failed.length - 1 ? `${text} moonlit` : text));
      // Date the log lines 30 s ahead, so that they come after `setup` even in a log that omits milliseconds.
      addToAppLog(home, app, ['moonlit', ...marked], -0.5);
    }
    const { findings } = (await diagnose(home)).json;
    const failedApps = findings.filter(({ id }) => id === 'client.attempt-failed').flatMap(({ clients }) => clients);
    expect(failedApps).toEqual(expect.arrayContaining(Object.keys(APP_LOGS)));
    for (const flags of [
      ['--json'],
      ['--verbose', '--lang', 'ja'],
      ['--markdown', '--verbose'],
      ['--fix', '--dry-run', '--lang', 'zh'],
    ]) {
      const { stdout, stderr } = await home.run(['doctor', ...flags], { env: { NARRALEAF_DEBUG: '1' } });
      expect(stdout).toContain('Claude Code');
      expect(stdout + stderr).not.toMatch(/moonlit/i);
    }
    expect((await home.run(['doctor', '--markdown'])).stdout.length).toBeLessThanOrEqual(2000);
  });
});

describe.runIf(process.platform === 'linux')('an app that has run since before its entry changed', () => {
  async function start(argv0, { env }, ...args) {
    const child = spawn(process.execPath, ['-e', 'console.log(); process.stdin.resume()', '--', ...args], {
      argv0,
      env,
    });
    onTestFinished(() => void child.kill());
    await once(child.stdout, 'data');
    return child;
  }
  const restartIn = async (home) => (await diagnose(home)).finding('client.restart-needed');

  test.each([{}, { preferences: {} }])(
    'Claude Desktop is told to quit from the tray, until it has (other settings: %j)',
    async (settings) => {
      const { home, file } = await setUp('claude-desktop', { settings });
      const app = await start('claude-desktop', home);
      expect(await restartIn(home)).toMatchObject({ status: 'note' });
      backdate(file, 0);
      expect(await restartIn(home)).toMatchObject({
        status: 'warn',
        details: { change: 'entry' },
        remedy: expect.stringContaining('tray'),
      });
      app.kill();
      await once(app, 'exit');
      await start('claude-desktop', home);
      expect(await restartIn(home)).toMatchObject({ status: 'note' });
    },
  );

  test('Claude Desktop saving its preferences after it loaded the entry is no change to the entry', async () => {
    const { home, file } = await setUp('claude-desktop', { settings: { preferences: {} } });
    await start('claude-desktop', home);
    addToAppLog(home, 'claude-desktop', APP_LOGS['claude-desktop'].connected, 0);
    backdate(file, -1);
    expect(await restartIn(home)).toBeUndefined();
  });

  test('a helper, Claude Code, another home’s app and an editor that watches its file raise no warning', async () => {
    const { home, studio, file } = await setUp('claude-desktop');
    await Promise.all([
      start('claude-desktop', home, '--type=zygote'),
      start('claude', home),
      start('claude-desktop', makeHome()),
      start('cursor', home),
    ]);
    backdate(file, 0);
    configure(home, 'cursor', httpEntry('cursor', studio));
    expect((await diagnose(home)).warnings).not.toContain('client.restart-needed');
  });

  test('Claude Code is warned after our change to its entry, and not after its own change to the file', async () => {
    const { home } = await setUp('claude-code');
    await start('claude', home);
    fs.appendFileSync(userFile(home, 'claude-code'), '\n');
    expect(await restartIn(home)).toMatchObject({ status: 'note' });
    await home.run(['setup', 'claude-code', '--transport', 'relay', '--yes']);
    expect(await restartIn(home)).toMatchObject({ status: 'warn', clients: ['claude-code'] });
  });
});

test.each([
  ['a restart of Studio ends a pause', [opened(2), logLine(LISTENING, 2)], undefined],
  ['switching access off and on does not', [logLine('MCP endpoint stopped', 3), logLine(LISTENING, 2)], 'log.refusals'],
])('%s', async (_, lines, id) => {
  const { home, log } = await setUp('cursor');
  log(['story_apply paused in 1ms (cursor-vscode)', 9], ...lines);
  expect((await diagnose(home)).finding('log.refusals')?.id).toBe(id);
});
