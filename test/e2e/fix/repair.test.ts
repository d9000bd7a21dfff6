import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  configure,
  diagnose,
  homeWithStudio,
  httpEntry,
  install,
  OLD_TOKEN,
  userFile,
  KEEP_HTTP,
} from '../../support/clients.ts';
import { makeHome } from '../../support/home.ts';
import { KEYS, runInTerminal } from '../../support/pty.ts';
import { installStudio, startListener, startStudio, writeProfile } from '../../support/studio.ts';

async function staleCodex(options) {
  const { home, studio } = await homeWithStudio({ log: false, ...options });
  const file = configure(home, 'codex', httpEntry('codex', { url: studio.url, token: OLD_TOKEN }));
  return { home, studio, file };
}

describe('without a terminal', () => {
  test.each([[[]], [['--dry-run']], [['--dry-run', '--yes']]])(
    '--fix %j shows the plan and changes nothing',
    async (args) => {
      const { home } = await staleCodex();
      const before = home.snapshot();
      const run = await diagnose(home, ['--fix', ...args]);
      expect(run).toMatchObject({
        exit: 1,
        json: {
          outcome: 'needs-consent',
          changes: expect.arrayContaining([expect.objectContaining({ client: 'codex', applied: false })]),
        },
      });
      expect(run.json.next.command).toMatch(/doctor --fix --yes$/);
      expect(home.snapshot()).toEqual(before);
    },
  );

  test('it ends with the second diagnosis and the clients to restart', async () => {
    const { home } = await staleCodex();
    const { stdout, exit } = await home.run(['doctor', '--fix', '--yes']);
    expect(exit).toBe(0);
    expect(stdout).toMatch(/client\.token-stale[^]*Checked again[^]*Settings are right \(the relay\)[^]*Restart Codex/);
    expect((await diagnose(home, ['--fix', '--yes'])).json).toMatchObject({
      outcome: 'unchanged',
      changes: [],
      restart: [],
    });
  });

  test('--client repairs that client alone, and adds one that has no entry', async () => {
    const { home, file } = await staleCodex();
    const before = home.read(file);
    expect((await diagnose(home, ['--client', 'cursor'])).failures).toEqual(['client.not-configured']);
    expect((await diagnose(home, ['--fix', '--yes', '--client', 'cursor'])).exit).toBe(0);
    expect([home.read(file), home.readJson('.cursor/mcp.json').mcpServers.narraleaf]).toEqual([
      before,
      expect.objectContaining({ args: expect.arrayContaining(['--client=cursor']) }),
    ]);
  });

  test('C1: with no client set up it fails once, and adds none unasked', async () => {
    const { home } = await homeWithStudio();
    for (const folder of ['.codex', '.cursor']) install(home, folder);
    const run = await diagnose(home, ['--fix', '--yes']);
    expect(run.failures).toEqual(['client.not-configured']);
    expect(run.finding('client.not-configured').clients).toEqual(['codex', 'cursor']);
    expect(run.json).toMatchObject({ outcome: 'needs-author', changes: [] });
  });

  test('a taken port moves a quit Studio and every client together, stale token and all', async () => {
    const home = makeHome();
    const { port } = await startListener('mcp-server');
    const profile = writeProfile(home, { port });
    configure(home, 'codex', httpEntry('codex', { url: profile.url, token: OLD_TOKEN }));
    configure(home, 'cursor', httpEntry('cursor', profile));
    const run = await diagnose(home, ['--fix', '--yes', '--client', 'codex', ...KEEP_HTTP]);
    expect(run.failures).toEqual(['studio.not-running']);
    const settings = home.readJson(profile.file);
    expect(settings).toMatchObject({ url: null, token: profile.token });
    const moved = { url: `http://127.0.0.1:${settings.port}/mcp`, token: profile.token };
    expect(settings.port).not.toBe(port);
    expect(home.readJson('.cursor/mcp.json').mcpServers.narraleaf).toEqual(httpEntry('cursor', moved));
    expect(home.read('.codex/config.toml')).toMatch(new RegExp(`${settings.port}[^]*${profile.token}`));
  });

  test('a running Studio’s file is not touched for a taken port', async () => {
    const home = makeHome();
    const { port } = await startListener('mcp-server');
    const studio = await startStudio(home, { port });
    configure(home, 'cursor', httpEntry('cursor', studio));
    const before = home.snapshot();
    const run = await diagnose(home, ['--fix', '--yes']);
    expect([run.failures, run.json.outcome]).toEqual([['port.in-use'], 'needs-author']);
    expect(home.snapshot()).toEqual(before);
  });

  test('Studio’s byte order mark and the stale token that it hides take one run', async () => {
    const home = makeHome();
    const profile = writeProfile(home);
    const settings = home.read(profile.file);
    home.write(profile.file, `\uFEFF${settings}`);
    configure(home, 'cursor', httpEntry('cursor', { url: profile.url, token: OLD_TOKEN }));
    expect((await diagnose(home)).failures).toEqual(['studio.settings-unreadable']);
    await diagnose(home, ['--fix', '--yes']);
    expect([home.read(profile.file), home.readJson('.cursor/mcp.json').mcpServers.narraleaf]).toEqual([
      settings,
      httpEntry('cursor', profile),
    ]);
  });

  test('clients are not touched while Studio refuses the profile’s own token', async () => {
    const { home, studio } = await homeWithStudio({ log: false });
    configure(home, 'cursor', httpEntry('cursor', studio));
    writeProfile(home, { port: studio.port });
    const before = home.snapshot();
    expect((await diagnose(home, ['--fix', '--yes'])).failures).toEqual(['studio.token-rejected']);
    expect(home.snapshot()).toEqual(before);
  });

  test('when one of two files is read-only, it says which was changed, and undo takes that back', async () => {
    const { home, studio, file } = await staleCodex();
    const cursor = configure(home, 'cursor', httpEntry('cursor', { url: studio.url, token: OLD_TOKEN }));
    fs.chmodSync(cursor, 0o400);
    const before = [home.read(file), home.read(cursor)];
    const run = await diagnose(home, ['--fix', '--yes', ...KEEP_HTTP]);
    expect([run.exit, run.json.outcome, run.json.restart]).toEqual([1, 'failed', ['codex']]);
    expect(run.json.changes.map(({ applied, error }) => [applied, error?.code])).toEqual([
      [true, undefined],
      [false, 'read-only'],
    ]);
    await home.run(['undo', '--yes']);
    expect([home.read(file), home.read(cursor)]).toEqual(before);
  });
});

describe('in a terminal', () => {
  test.each([
    ['Enter', [KEYS.enter], 0, true],
    ['No', [KEYS.down, KEYS.enter], 1, false],
    ['Ctrl-C', [KEYS.ctrlC], 130, false],
  ])('%s at the confirmation', async (_, keys, exit, isChanged) => {
    const { home, studio, file } = await staleCodex();
    const terminal = runInTerminal(home, ['doctor', '--fix', ...KEEP_HTTP]);
    await terminal.waitFor(/Make these changes[^]*No/);
    terminal.send(...keys);
    expect(await terminal.exit).toBe(exit);
    expect(home.read(file).includes(studio.token)).toBe(isChanged);
    expect(terminal.raw()).not.toMatch(new RegExp(`${studio.token}|${OLD_TOKEN}|\\n\\s+at `));
  });

  test('a guided step says what to click, waits until it sees the change, and carries on', async () => {
    const { home, studio } = await homeWithStudio({ enabled: false });
    configure(home, 'cursor', httpEntry('cursor', studio));
    const terminal = runInTerminal(home, ['doctor', '--fix']);
    await terminal.waitFor(/Settings → Agent access → Allow agents to connect[^]*Waiting for you/);
    await studio.setAccess(true);
    await terminal.waitFor('yet to reach Studio');
    expect(await terminal.exit).toBe(0);
  });

  test('a step can be skipped', async () => {
    const { home, studio } = await homeWithStudio({ enabled: false });
    configure(home, 'cursor', httpEntry('cursor', studio));
    const terminal = runInTerminal(home, ['doctor', '--fix']);
    await terminal.waitFor('Waiting for you');
    terminal.send(KEYS.enter);
    await terminal.waitFor('1 problem');
    expect(await terminal.exit).toBe(1);
  });

  test('the author moves a running Studio off a taken port, and the clients follow', async () => {
    const home = makeHome();
    const { port } = await startListener('mcp-server');
    const studio = await startStudio(home, { port });
    configure(home, 'cursor', httpEntry('cursor', studio));
    const terminal = runInTerminal(home, ['doctor', '--fix']);
    await terminal.waitFor('[port.in-use]');
    await studio.setPort(Number(await terminal.waitFor(/\b[23]\d{4}\b/)));
    await terminal.waitFor(/Make these changes[^]*No/);
    terminal.send(KEYS.enter);
    expect(await terminal.exit).toBe(0);
    expect(home.readJson('.cursor/mcp.json').mcpServers.narraleaf.url).toBe(studio.url);
  });

  test.each([
    [
      'a project’s shared file',
      '.mcp.json',
      {},
      (home, studio) => {
        configure(home, 'claude-code', httpEntry('claude-code', studio));
        home.write('.claude/settings.json', { enableAllProjectMcpServers: true });
        home.write('.mcp.json', {
          mcpServers: { narraleaf: httpEntry('claude-code', { url: studio.url, token: OLD_TOKEN }) },
        });
      },
    ],
    [
      'a stale variable',
      'NARRALEAF_TOKEN',
      { NARRALEAF_TOKEN: OLD_TOKEN },
      (home, { url }) => configure(home, 'codex', { url, bearer_token_env_var: 'NARRALEAF_TOKEN' }),
    ],
  ])('%s takes a question of its own', async (_, named, env, arrange) => {
    const { home, studio } = await homeWithStudio();
    arrange(home, studio);
    const terminal = runInTerminal(home, ['doctor', '--fix', ...KEEP_HTTP], { env });
    await terminal.waitFor(new RegExp(`\\?[^]*${named}[^]*No`));
    terminal.send(KEYS.up, KEYS.enter);
    await terminal.waitFor(/Make these changes[^]*No/);
    terminal.send(KEYS.enter);
    expect(await terminal.exit).toBe(0);
  });

  test('a client behind a proxy is moved to the relay, with no question but the plan’s', async () => {
    const { home, studio } = await homeWithStudio();
    installStudio(home);
    const file = configure(home, 'codex', httpEntry('codex', studio));
    const terminal = runInTerminal(home, ['doctor', '--fix'], { env: { HTTP_PROXY: 'http://127.0.0.1:9' } });
    await terminal.waitFor(/Make these changes[^]*No/);
    terminal.send(KEYS.enter);
    expect(await terminal.exit).toBe(0);
    expect(home.read(file)).toContain('--client=codex');
  });

  test('setup with no client offers a picker, with the installed ones ticked', async () => {
    const { home } = await homeWithStudio();
    install(home, '.cursor');
    const terminal = runInTerminal(home, ['setup']);
    await terminal.waitFor(/\[x\] Cursor[^]*\[ \] Claude Code/);
    terminal.send(KEYS.down, KEYS.space, KEYS.enter);
    expect(await terminal.exit).toBe(0);
    expect(['cursor', 'claude-code', 'codex'].map((client) => fs.existsSync(userFile(home, client)))).toEqual([
      true,
      true,
      false,
    ]);
  });
});

describe('with no arguments', () => {
  test('without a terminal it prints help', async () => {
    expect(await makeHome().run([])).toMatchObject({
      exit: 0,
      stdout: expect.stringMatching(/doctor[^]*setup[^]*undo/),
    });
  });
});

describe('over several plans', () => {
  async function pressEnterAt(terminal, ...prompts) {
    for (const prompt of prompts) {
      await terminal.waitFor(prompt);
      terminal.send(KEYS.enter);
    }
  }

  test('a client is offered once a mended file shows that none is set up', async () => {
    const { home } = await homeWithStudio();
    home.write('.cursor/mcp.json', '{"mcpServers":{"a":{"command":"x"}\n"b":{"command":"y"}}}');
    const terminal = runInTerminal(home, ['doctor', '--fix']);
    await pressEnterAt(terminal, /missing comma[^]*No\b/, /\[x\] Cursor/, /Add mcpServers[^]*No\b/);
    expect(await terminal.exit).toBe(0);
    expect(home.readJson('.cursor/mcp.json').mcpServers).toEqual({
      a: { command: 'x' },
      b: { command: 'y' },
      narraleaf: expect.objectContaining({ args: expect.arrayContaining(['--client=cursor']) }),
    });
  });

  test('declining the second does not say that nothing was changed', async () => {
    const { home } = await homeWithStudio();
    home.write('.cursor/mcp.json', '{"mcpServers":{"a":{"command":"x"}\n"b":{"command":"y"}}}');
    const terminal = runInTerminal(home, ['doctor', '--fix']);
    await pressEnterAt(terminal, /missing comma[^]*No\b/, /\[x\] Cursor/);
    await terminal.waitFor(/Add mcpServers[^]*No\b/);
    terminal.send(KEYS.down, KEYS.enter);
    expect(await terminal.exit).toBe(1);
    expect(terminal.text()).toContain('[client.not-configured]');
    expect(terminal.text()).not.toContain('Nothing was changed');
    expect(Object.keys(home.readJson('.cursor/mcp.json').mcpServers)).toEqual(['a', 'b']);
  });

  test('a move away from a proxy does not change a project’s shared file unasked', async () => {
    const { home, studio } = await homeWithStudio();
    installStudio(home);
    configure(home, 'opencode', httpEntry('opencode', studio));
    const file = home.write('novel/opencode.json', { mcp: { narraleaf: httpEntry('opencode', studio) } });
    const before = home.read(file);
    const terminal = runInTerminal(home, ['doctor', '--fix'], {
      cwd: 'novel',
      env: { HTTP_PROXY: 'http://127.0.0.1:9' },
    });
    await pressEnterAt(terminal, /novel.opencode\.json[^]*No\b/);
    expect(await terminal.exit).toBe(1);
    expect(home.read(file)).toBe(before);
  });
});

test.each([
  ['stale', () => OLD_TOKEN, 'needs-author'],
  ['current', (studio) => studio.token, 'changed'],
])('--yes replaces a variable in a local entry only when it is not stale: %s', async (_, tokenOf, outcome) => {
  const { home, studio } = await homeWithStudio({ log: false });
  const narraleaf = httpEntry('claude-code', { url: studio.url, token: '${NL_TOKEN}' });
  home.write('.claude.json', { projects: { [home.folder('novel')]: { mcpServers: { narraleaf } } } });
  const run = await diagnose(home, ['--fix', '--yes'], { env: { NL_TOKEN: tokenOf(studio) } });
  expect(run.json.outcome).toBe(outcome);
  expect(home.read('.claude.json').includes(studio.token)).toBe(outcome === 'changed');
});
