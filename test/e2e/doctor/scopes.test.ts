import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  aboutTheEntry,
  configOf,
  configure,
  diagnose,
  homeWithStudio,
  httpEntry,
  install,
  OLD_TOKEN,
} from '../../support/clients.ts';
import { writeProgram } from '../../support/programs.ts';
import { installStudio } from '../../support/studio.ts';

const keyOf = (folder) => folder.replaceAll('\\', '/');
const oldPort = (client, { token }) => httpEntry(client, { url: 'http://127.0.0.1:54080/mcp', token });
const local = (entry, more = {}) => ({ mcpServers: { narraleaf: entry }, ...more });

describe('C7: Claude Code’s local scope', () => {
  test('is a failure from any other folder, a warning inside, and is moved to the user scope', async () => {
    const { home, studio } = await homeWithStudio();
    const entry = { ...httpEntry('claude-code', studio), timeout: 9_000_000 };
    const [garden, moon] = [home.folder('novels/garden'), home.folder('novels/月の庭')];
    home.write('.claude.json', {
      projects: { [keyOf(garden)]: local(entry, { history: [1] }), [keyOf(moon)]: local(entry) },
    });

    const outside = await diagnose(home);
    expect(outside.failures).toEqual(['client.local-scope']);
    expect(outside.finding('client.local-scope').details.folders).toEqual(['~/novels/garden', '~/novels/月の庭']);
    expect(await diagnose(home, [], { cwd: garden })).toMatchObject({
      failures: [],
      warnings: ['client.local-scope'],
      exit: 0,
    });

    expect(await diagnose(home, ['--fix', '--yes'])).toMatchObject({ failures: [], warnings: [], exit: 0 });
    expect(home.readJson('.claude.json')).toEqual({
      projects: { [keyOf(garden)]: { mcpServers: {}, history: [1] }, [keyOf(moon)]: { mcpServers: {} } },
      mcpServers: { narraleaf: entry },
    });
  });

  test('is removed by `claude` itself, after the user entry is there, and by hand where it cannot reach', async () => {
    const { home, studio } = await homeWithStudio();
    const garden = home.folder('garden');
    const keys = [keyOf(garden), `${keyOf(garden)}/`, 'D:/vn', 'd:/vn', 'D:\\vn'];
    const file = home.write('.claude.json', {
      projects: Object.fromEntries(keys.map((key) => [key, local(httpEntry('claude-code', studio))])),
    });
    writeProgram(
      home.bin,
      'claude',
      `const fs = require('node:fs');
      const config = JSON.parse(fs.readFileSync(${JSON.stringify(file)}, 'utf8'));
      config.calls = [...(config.calls ?? []), [process.argv.slice(2).join(' '), process.cwd(), 'mcpServers' in config]];
      delete config.projects[process.cwd().replaceAll('\\\\', '/')].mcpServers.narraleaf;
      fs.writeFileSync(${JSON.stringify(file)}, JSON.stringify(config));`,
    );
    expect((await diagnose(home, ['--fix', '--yes'])).failures).toEqual([]);
    const after = home.readJson(file);
    expect(after.calls).toEqual([['mcp remove narraleaf -s local', garden, true]]);
    expect(after.projects).toEqual(Object.fromEntries(keys.map((key) => [key, { mcpServers: {} }])));
  });

  test('a wrong local entry over a right user entry is that finding alone, from any folder', async () => {
    const { home, studio } = await homeWithStudio();
    const garden = home.folder('garden');
    const stale = httpEntry('claude-code', { url: studio.url, token: OLD_TOKEN });
    home.write('.claude.json', {
      ...local(httpEntry('claude-code', studio)),
      projects: { [keyOf(garden)]: local(stale) },
    });
    for (const cwd of [home.dir, garden]) {
      const run = await diagnose(home, [], { cwd });
      expect(run.failures).toEqual(['client.shadowed']);
      expect(run.finding('client.shadowed')).toMatchObject({
        scope: 'local',
        details: { reason: 'client.token-stale', folders: ['~/garden'] },
      });
    }
    expect((await diagnose(home, ['--fix', '--yes'])).exit).toBe(0);
    expect(home.readJson('.claude.json').projects[keyOf(garden)]).toEqual({ mcpServers: {} });
  });

  test('a stale user entry and a stale local one take one run', async () => {
    const { home, studio } = await homeWithStudio();
    const garden = home.folder('garden');
    const stale = local(oldPort('claude-code', studio));
    home.write('.claude.json', { ...stale, projects: { [keyOf(garden)]: stale } });
    expect((await diagnose(home, ['--fix', '--yes'], { cwd: garden })).failures).toEqual([]);
    expect(home.readJson('.claude.json')).toEqual({
      ...local(httpEntry('claude-code', studio)),
      projects: { [keyOf(garden)]: { mcpServers: {} } },
    });
  });

  test.each([
    [
      'an invalid entry, which Claude Code skips',
      (home) => home.folder('garden'),
      { url: 'http://127.0.0.1:1/mcp' },
      undefined,
    ],
    ['a folder that is gone', (home) => home.at('gone'), undefined, 'missing-folder'],
    ['a key that Claude Code never uses', (home) => `${home.folder('garden')}/`, undefined, 'unused-key'],
  ])('%s shadows nothing', async (_, folder, entry, dormant) => {
    const { home, studio } = await homeWithStudio();
    const projects = { [keyOf(folder(home))]: local(entry ?? oldPort('claude-code', studio)) };
    home.write('.claude.json', { ...local(httpEntry('claude-code', studio)), projects });
    const run = await diagnose(home);
    expect(run.failures).toEqual([]);
    expect(run.finding('client.shadowed')?.details.dormant).toBe(dormant);
  });
});

const PROJECT_FILES = {
  'claude-code': '.mcp.json',
  codex: '.codex/config.toml',
  opencode: 'opencode.json',
  cursor: '.cursor/mcp.json',
  gemini: '.gemini/settings.json',
  vscode: '.vscode/mcp.json',
  copilot: '.github/mcp.json',
};

/** Marks `folder` as trusted in the client's settings. Some clients ignore a project's MCP config until then. */
function trust(home, client, folder) {
  if (client === 'claude-code') home.write('.claude/settings.json', { enableAllProjectMcpServers: true });
  if (client === 'gemini') home.write('.gemini/trustedFolders.json', { [folder]: 'TRUST_FOLDER' });
  if (client === 'copilot') home.write('.copilot/config.json', { trustedFolders: [folder] });
  if (client !== 'codex') return;
  const before = home.snapshot()[path.join('.codex', 'config.toml')] ? home.read('.codex/config.toml') : '';
  home.write('.codex/config.toml', `${before}[projects.${JSON.stringify(folder)}]\ntrust_level = "trusted"\n`);
}

describe.each(Object.entries(PROJECT_FILES))('%s’s %s', (client, name) => {
  test('alone is a warning', async () => {
    const { home, studio } = await homeWithStudio();
    const cwd = home.folder('garden');
    home.write(path.join(cwd, name), configOf(client, { narraleaf: httpEntry(client, studio) }));
    trust(home, client, cwd);
    const run = await diagnose(home, [], { cwd });
    expect([run.failures, run.warnings.filter(aboutTheEntry)]).toEqual([[], ['client.local-scope']]);
    expect(run.finding('client.ok')).toMatchObject({ clients: [client], scope: 'project' });
  });

  test('with an old port shadows the user entry, and --yes leaves the shared file alone', async () => {
    const { home, studio } = await homeWithStudio();
    const cwd = home.folder('garden');
    configure(home, client, httpEntry(client, studio));
    const file = home.write(path.join(cwd, name), configOf(client, { narraleaf: oldPort(client, studio) }));
    trust(home, client, cwd);
    const before = home.read(file);
    const run = await diagnose(home, ['--fix', '--yes'], { cwd });
    expect(run.failures).toEqual(['client.shadowed']);
    expect(run.finding('client.shadowed').details).toMatchObject({ reason: 'client.port-mismatch', found: 54080 });
    expect([run.exit, run.json.outcome, home.read(file)]).toEqual([1, 'needs-author', before]);
  });
});

test('an ancestor’s .mcp.json shadows too, but only warns until it is approved', async () => {
  const { home, studio } = await homeWithStudio();
  configure(home, 'claude-code', httpEntry('claude-code', studio));
  home.write('novels/.mcp.json', local(oldPort('claude-code', studio)));
  const cwd = home.folder('novels/garden/chapter1');
  expect(await diagnose(home, [], { cwd })).toMatchObject({ failures: [], warnings: ['client.shadowed'] });
  trust(home, 'claude-code', cwd);
  expect((await diagnose(home, [], { cwd })).failures).toEqual(['client.shadowed']);
});

test('a file that three clients share is reported once', async () => {
  const { home, studio } = await homeWithStudio();
  const cwd = home.folder('garden');
  install(home, path.join(home.appData, 'Code/User'));
  for (const client of ['claude-code', 'copilot']) trust(home, client, cwd);
  home.write('garden/.mcp.json', local(oldPort('claude-code', studio)));
  const run = await diagnose(home, [], { cwd });
  expect(run.failures).toEqual(['client.port-mismatch']);
  expect(run.finding('client.port-mismatch').clients).toEqual(['claude-code', 'vscode', 'copilot']);
});

test('a shared file that shadows is reported once, though one client has yet to approve it', async () => {
  const { home, studio } = await homeWithStudio();
  for (const client of ['claude-code', 'vscode']) configure(home, client, httpEntry(client, studio));
  home.write('garden/.mcp.json', local(oldPort('claude-code', studio)));
  const run = await diagnose(home, [], { cwd: 'garden' });
  expect(run).toMatchObject({ failures: ['client.shadowed'], warnings: [] });
  expect(run.finding('client.shadowed').clients).toEqual(['claude-code', 'vscode']);
});

test('a client whose only entry is a wrong one in a folder that it remembers fails from anywhere', async () => {
  const { home, studio } = await homeWithStudio();
  home.write('garden/.codex/config.toml', configOf('codex', { narraleaf: oldPort('codex', studio) }));
  trust(home, 'codex', home.at('garden'));
  expect((await diagnose(home)).failures).toEqual(['client.port-mismatch']);
});

test('Copilot CLI carries on with a project’s entry when its user file is damaged', async () => {
  const { home, studio } = await homeWithStudio();
  trust(home, 'copilot', home.folder('garden'));
  home.write('.copilot/mcp-config.json', '{"mcpServers":{"narraleaf":');
  home.write('garden/.github/mcp.json', local(httpEntry('copilot', studio)));
  const run = await diagnose(home, [], { cwd: 'garden' });
  expect(run).toMatchObject({ failures: [], warnings: ['client.config-unreadable'] });
  expect(run.finding('client.ok').clients).toEqual(['copilot']);
});

test('Codex merges a project’s url with the user’s command, and refuses the result', async () => {
  const { home, studio } = await homeWithStudio();
  const cwd = home.folder('garden');
  configure(home, 'codex', { command: installStudio(home), args: ['--mcp-stdio'] });
  home.write('garden/.codex/config.toml', configOf('codex', { narraleaf: httpEntry('codex', studio) }));
  expect((await diagnose(home, [], { cwd })).failures).toEqual([]);
  trust(home, 'codex', cwd);
  expect((await diagnose(home, [], { cwd })).finding('client.shadowed')).toMatchObject({
    status: 'fail',
    details: { reason: 'client.entry-invalid' },
  });
});

describe('a client that is kept from using the entry', () => {
  test.each([
    ['codex', 'switched-off', { enabled: false }, undefined, undefined],
    ['opencode', 'switched-off', { enabled: false }, undefined, undefined],
    ['gemini', 'switched-off', {}, '.gemini/mcp-server-enablement.json', { narraleaf: { enabled: false } }],
    ['gemini', 'untrusted', {}, '.gemini/trustedFolders.json', {}],
    ['claude-code', 'policy', {}, '.claude/settings.json', { deniedMcpServers: [{ serverName: 'narraleaf' }] }],
    ['claude-code', 'policy', {}, '.claude/settings.json', { allowedMcpServers: [{ serverName: 'other' }] }],
    ['copilot', 'listed', {}, '.copilot/settings.json', { disabledMcpServers: ['narraleaf'] }],
  ])('%s: %s is the author’s to change, never ours', async (client, reason, extra, file, content) => {
    const { home, studio } = await homeWithStudio({ log: false });
    configure(home, client, { ...httpEntry(client, studio), ...extra });
    if (file) home.write(file, content);
    const before = home.snapshot();
    const run = await diagnose(home, ['--fix', '--yes']);
    expect(run.failures).toEqual(['client.disabled']);
    expect(run.finding('client.disabled').details.reason).toBe(reason);
    expect(run.json.next.who).toBe('author');
    expect(home.snapshot()).toEqual(before);
  });

  test('in some folders only is a warning that names them', async () => {
    const { home, studio } = await homeWithStudio();
    const projects = { [keyOf(home.folder('garden'))]: { disabledMcpServers: ['narraleaf'] } };
    home.write('.claude.json', { ...local(httpEntry('claude-code', studio)), projects });
    configure(home, 'gemini', httpEntry('gemini', studio));
    home.write('.gemini/trustedFolders.json', { [home.at('garden')]: 'TRUST_FOLDER' });
    const run = await diagnose(home);
    expect(run.failures).toEqual([]);
    expect(
      run.json.findings.filter(({ id }) => id === 'client.disabled').map(({ details }) => details.folders),
    ).toEqual([['~/garden'], ['~']]);
  });

  test.each([
    ['claude-code', 'unapproved'],
    ['codex', 'untrusted'],
  ])('%s with only a project entry that is %s', async (client, reason) => {
    const { home, studio } = await homeWithStudio();
    home.write(`garden/${PROJECT_FILES[client]}`, configOf(client, { narraleaf: httpEntry(client, studio) }));
    const run = await diagnose(home, [], { cwd: 'garden' });
    expect(run.failures).toEqual(['client.disabled']);
    expect(run.finding('client.disabled').details.reason).toBe(reason);
  });
});

describe('a project under git', () => {
  async function repository() {
    const { home, studio } = await homeWithStudio();
    const cwd = home.folder('garden');
    const env = { ...home.env, PATH: process.env.PATH };
    const git = (...args) => execFileSync('git', args, { cwd, env, stdio: 'ignore' });
    git('init');
    const gitDir = process.env.PATH.split(path.delimiter).filter((dir) => /^\/usr\/bin$|git/i.test(dir));
    return { home, studio, git, options: { cwd, env: { PATH: [home.env.PATH, ...gitDir].join(path.delimiter) } } };
  }

  test('a token in a tracked file is a warning', async () => {
    const { home, studio, git, options } = await repository();
    home.write('garden/.cursor/mcp.json', local(httpEntry('cursor', studio)));
    expect((await diagnose(home, [], options)).warnings).not.toContain('client.token-exposed');
    git('add', '.');
    expect((await diagnose(home, [], options)).finding('client.token-exposed').status).toBe('warn');
  });

  test('setup refuses to put the token where git would pick it up, and writes the bridge when it can', async () => {
    const { home, options } = await repository();
    const setup = (...args) => home.run(['setup', 'cursor', '--scope', 'project', '--json', ...args], options);
    expect(await setup()).toMatchObject({
      exit: 1,
      json: { outcome: 'failed', error: { code: 'token-exposed' }, changes: [] },
    });
    const executable = installStudio(home);
    expect((await setup('--transport', 'http')).json.error.code).toBe('token-exposed');
    expect((await setup()).exit).toBe(0);
    expect(home.readJson('garden/.cursor/mcp.json')).toEqual(local({ command: executable, args: ['--mcp-stdio'] }));
  });

  test('setup writes the token to a file that git ignores', async () => {
    const { home, studio, options } = await repository();
    home.write('garden/.gitignore', '.cursor/\n');
    expect((await home.run(['setup', 'cursor', '--scope', 'project'], options)).exit).toBe(0);
    expect(home.readJson('garden/.cursor/mcp.json')).toEqual(local(httpEntry('cursor', studio)));
  });

  test('Claude Code’s local scope belongs to the repository’s root', async () => {
    const { home, studio, options } = await repository();
    const inside = { ...options, cwd: home.folder('garden/chapter1') };
    expect((await home.run(['setup', 'claude-code', '--scope', 'local'], inside)).exit).toBe(0);
    expect(home.readJson('.claude.json')).toEqual({
      projects: { [keyOf(options.cwd)]: local(httpEntry('claude-code', studio)) },
    });
  });
});
