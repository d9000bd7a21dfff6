import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createContext } from '../../../src/workflows/context.ts';
import { doctor } from '../../../src/workflows/doctor/index.ts';
import { repair } from '../../../src/workflows/repair/index.ts';
import { contextIn } from '../../support/changes.ts';
import { connectRelay } from '../../relay/support.ts';
import {
  bridgeEntry,
  configure,
  diagnose,
  homeWithStudio,
  httpEntry,
  install,
  OLD_TOKEN,
  userFile,
} from '../../support/clients.ts';
import { makeHome } from '../../support/home.ts';
import { diagnoseInProcess } from '../../support/in-process.ts';
import { writeTool } from '../../support/programs.ts';
import { runInTerminal } from '../../support/pty.ts';
import { freePort, installStudio, writeProfile } from '../../support/studio.ts';

const about = ({ json }, client) =>
  json.findings.filter(({ clients }) => clients?.includes(client)).map(({ status, id }) => `${status} ${id}`);

async function withWorkingCursor() {
  const { home, studio } = await homeWithStudio();
  configure(home, 'cursor', bridgeEntry('cursor', installStudio(home)));
  return { home, studio };
}

/** Appends lines to Studio's log, with timestamps later than those already there. */
function log(home, ...messages) {
  const lines = messages.map(
    (message, index) => `${new Date(Date.now() + index).toISOString()} [INFO] [MainProcess] [Agent] ${message}\n`,
  );
  fs.appendFileSync(path.join(home.profileDir, 'logs/main.log'), lines.join(''));
}
const connected = (name) => `${name} connected (protocol 2025-06-18)`;
const TOKEN_REPLACED = 'Token replaced; clients with the old one are no longer let in';

describe('the app whose agent runs the command', () => {
  const env = { CLAUDECODE: '1' };

  test('fails for having no entry although Cursor works, and following `next` connects it', async () => {
    const { home } = await withWorkingCursor();
    const report = await diagnose(home, [], { env });
    expect([report.exit, about(report, 'claude-code')]).toEqual([1, ['fail client.not-configured']]);
    expect(report.json.next).toMatchObject({ who: 'agent', command: expect.stringMatching(/ doctor --fix --yes$/) });
    const fixed = await diagnose(home, ['--fix', '--yes'], { env });
    expect([fixed.exit, about(fixed, 'claude-code')[0]]).toEqual([0, 'ok client.ok']);
  });

  test('gives way to an app that is named, and is not taken for a person in an editor terminal', async () => {
    const { home } = await withWorkingCursor();
    install(home, '.claude');
    expect((await diagnose(home, ['--client', 'cursor'], { env })).exit).toBe(0);
    expect(await runInTerminal(home, ['doctor'], { env }).exit).toBe(0);
  });

  test("has its step come before another app's", async () => {
    const { home } = await homeWithStudio();
    home.write('.claude.json', '{"mcpServers": {"narraleaf": }}');
    home.write('.cursor/mcp.json', '{"mcpServers": {"narraleaf": }}');
    expect((await diagnoseInProcess(home, { env: { CURSOR_AGENT: '1' } })).json.next.step).toContain('mcp.json');
  });

  test.each(['claude-ai', 'Cherry Studio', 'quill-agent'])(
    'is not told through studio_doctor that it has no entry, when it calls itself %s',
    async (name) => {
      const { home } = await homeWithStudio({ log: false });
      install(home, path.join(home.appData, 'Code/User'));
      const { call } = await connectRelay(home, [], env, { name });
      const { text } = await call('studio_doctor');
      expect(text).toContain('Listening on 127.0.0.1');
      expect(text).not.toMatch(/\d problems?|(Claude|Cherry).* has no entry/);
    },
  );
});

describe.each([
  ['cherry-studio', 'Cherry Studio', 'CherryStudio', 'switch "narraleaf" off and on'],
  ['qoder-ide', 'Qoder IDE', 'Qoder', 'Restart Qoder'],
])('%s, which has no file that we know', (id, name, folder, reconnect) => {
  test('is named, with how to connect it, when it is the only app', async () => {
    const { home } = await homeWithStudio();
    install(home, path.join(home.appData, folder));
    const report = await diagnoseInProcess(home);
    expect([report.exit, report.failures, report.finding('client.not-configured')]).toEqual([
      1,
      ['client.not-connected'],
      undefined,
    ]);
    expect(report.json.next).toEqual({
      who: 'author',
      step: expect.stringMatching(new RegExp(`^${name} is installed[^]*setup ${id} --copy$`)),
    });
    log(home, connected(name));
    const after = await diagnoseInProcess(home);
    expect([after.exit, about(after, id), after.finding('client.other-app').remedy]).toEqual([
      0,
      ['note client.other-app', 'note client.no-calls'],
      undefined,
    ]);
  });

  test('is a note beside an app that works, and fails once it is named, also in a pasted report', async () => {
    const { home } = await withWorkingCursor();
    install(home, path.join(home.appData, folder));
    expect(about(await diagnoseInProcess(home), id)).toEqual(['note client.not-connected']);
    const { exit, stdout } = await home.run(['doctor', '--client', id, '--markdown']);
    const reopened = await home.run(['doctor', '--from', '-', '--json', '--lang', 'ja'], { input: stdout });
    expect([exit, about(reopened, id), about(reopened, 'cursor')]).toEqual([1, ['fail client.not-connected'], []]);
    expect(reopened.json.findings.at(-1).summary).toContain(`${name} はインストールされていますが`);
  });

  test('has not connected since the token changed, until the log shows it again', async () => {
    const { home } = await withWorkingCursor();
    log(home, connected(name), TOKEN_REPLACED);
    const report = await diagnoseInProcess(home);
    expect([report.exit, about(report, id)]).toEqual([0, ['warn client.not-connected']]);
    expect(report.finding('client.not-connected')).toMatchObject({
      summary: expect.stringContaining(`${name} has not connected since Studio's token changed`),
      remedy: expect.stringContaining(reconnect),
    });
    log(home, TOKEN_REPLACED, connected(name));
    expect(about(await diagnoseInProcess(home), id)).toEqual(['note client.other-app', 'note client.no-calls']);
  });
});

describe.runIf(process.platform === 'linux')('while Claude Desktop is running', () => {
  async function startClaudeDesktop(home) {
    install(home, path.join(home.appData, 'Claude'));
    const child = spawn(process.execPath, ['-e', 'process.stdin.resume()'], { argv0: 'claude-desktop', env: home.env });
    onTestFinished(() => void child.kill());
    await once(child, 'spawn');
    return async () => {
      child.kill();
      await once(child, 'exit');
    };
  }

  test('and only Cursor is set up, it is said to have no entry, and that Connectors cannot reach this computer', async () => {
    const { home } = await withWorkingCursor();
    const quit = await startClaudeDesktop(home);
    const report = await diagnoseInProcess(home);
    expect([report.exit, about(report, 'claude-desktop')]).toEqual([0, ['warn client.not-configured']]);
    const remedy = expect.stringMatching(/setup claude-desktop\n.*Connectors page cannot reach this computer/);
    expect(report.finding('client.not-configured')).toMatchObject({ remedy, fixable: false });
    await quit();
    expect(about(await diagnoseInProcess(home), 'claude-desktop')).toEqual(['note client.not-configured']);
    const named = await diagnose(home, ['--client', 'claude-desktop']);
    expect(named.finding('client.not-configured')).toMatchObject({ status: 'fail', remedy });
  });

  test("the repair of its entry is the author's step, and the agent's once it has quit", async () => {
    const { home, studio } = await homeWithStudio();
    installStudio(home);
    configure(home, 'claude-desktop', bridgeEntry('claude-desktop', home.at('gone/narraleaf-studio')));
    const quit = await startClaudeDesktop(home);
    const authors = { who: 'author', step: expect.stringContaining('Quit it from its icon') };
    expect((await diagnose(home)).json.next).toMatchObject(authors);

    configure(home, 'claude-code', httpEntry('claude-code', { url: studio.url, token: OLD_TOKEN }));
    expect((await diagnose(home)).json.next.who).toBe('agent');
    expect((await diagnose(home, ['--fix', '--yes'])).json).toMatchObject({ outcome: 'changed', next: authors });
    await quit();
    expect((await diagnose(home)).json.next.who).toBe('agent');
  });
});

describe.runIf(process.platform === 'linux')('from WSL behind NAT', () => {
  test.each([
    ["the host's address", ({ port, token }) => ({ url: `http://172.20.0.1:${port}/mcp`, token })],
    ['an old token', ({ url }) => ({ url, token: OLD_TOKEN })],
  ])('an entry with %s is repaired to the bridge, or else not at all', async (_, fault) => {
    const home = makeHome();
    const drives = path.join(home.root, 'drives');
    const windowsHome = path.join(drives, 'c/Users/writer');
    const profileDir = path.join(windowsHome, 'AppData/Roaming/NarraLeaf Studio');
    const profile = writeProfile(home, { profileDir, port: await freePort() });
    writeTool(home.bin, 'wslinfo', { '--networking-mode': 'nat\n' });
    configure(home, 'claude-code', httpEntry('claude-code', fault(profile)));
    const base = contextIn(home);
    // /etc/wsl.conf says where WSL mounts the Windows drives.
    const wslConf = home.write('wsl.conf', `[automount]\nroot = ${drives}\n`);
    const read = (file, ...rest) => base.host.files.read(file === '/etc/wsl.conf' ? wslConf : file, ...rest);
    const env = { ...home.env, WSL_DISTRO_NAME: 'Ubuntu', USERPROFILE: windowsHome };
    const context = () => ({
      ...createContext({ json: true }, { ...base.host, env, files: { ...base.host.files, read } }),
      terminal: base.terminal,
    });

    const { json } = await doctor(context(), { json: true });
    expect(json.findings.filter(({ status }) => status === 'fail')).toMatchObject([{ fixable: false }]);
    expect(json.next).toEqual({ who: 'author', step: expect.stringContaining('WSL') });

    const command = home.write(
      path.join(windowsHome, 'AppData/Local/Programs/NarraLeaf Studio/NarraLeaf Studio.exe'),
      '',
    );
    expect((await doctor(context(), { json: true })).json.next.who).toBe('agent');
    await repair(context(), { yes: true, dryRun: false });
    const { narraleaf } = home.readJson(userFile(home, 'claude-code')).mcpServers;
    expect([narraleaf.command, narraleaf.args, narraleaf.url]).toEqual([command, ['--mcp-stdio'], undefined]);
  });
});
