import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  configure,
  diagnose,
  homeWithStudio,
  HTTP_LIMITS,
  httpEntry,
  studioSnippet,
  userFile,
  KEEP_HTTP,
} from '../../support/clients.ts';
import { KEYS, runInTerminal } from '../../support/pty.ts';
import { installStudio } from '../../support/studio.ts';

const limitOf = ({ finding }) => {
  const found = finding('client.call-limit');
  return found && [found.status, found.details.seconds, found.details.cure];
};

describe("a client's limit on calls", () => {
  test.each([
    ['claude-code', ['warn', 60, 'setting'], undefined],
    ['codex', ['warn', 300, 'setting'], undefined],
    ['copilot', ['warn', 180, 'setting'], undefined],
    ['opencode', ['warn', 60, 'setting'], ['note', expect.any(Number), 'bridge']],
    ['gemini', ['warn', 60, 'bridge'], ['warn', 60, 'bridge']],
  ])(
    "is named for Studio's snippet in %s, and --fix --transport http raises it as far as it goes",
    async (client, before, after) => {
      const { home, studio } = await homeWithStudio();
      installStudio(home);
      configure(home, client, studioSnippet(client, studio));
      const named = ['--client', client];
      expect(limitOf(await diagnose(home, named))).toEqual(before);
      const fixed = await diagnose(home, [...named, '--fix', '--yes', ...KEEP_HTTP]);
      expect([fixed.exit, limitOf(fixed), fixed.finding('client.ok').details.transport]).toEqual([0, after, 'http']);
      expect(fixed.json.outcome).toBe(client === 'gemini' ? 'unchanged' : 'changed');
    },
  );

  test('--fix --transport stdio moves the clients that need it, and no other', async () => {
    const { home, studio } = await homeWithStudio();
    installStudio(home);
    for (const client of ['claude-code', 'opencode', 'gemini']) configure(home, client, studioSnippet(client, studio));
    const transports = ({ json }) =>
      json.findings.filter(({ id }) => id === 'client.ok').map(({ details }) => details.transport);
    const fixed = await diagnose(home, ['--fix', '--yes', '--transport', 'stdio']);
    expect([transports(fixed), limitOf(fixed)]).toEqual([['http', 'stdio', 'stdio'], undefined]);
    expect(
      transports(await diagnose(home, ['--fix', '--yes', '--transport', 'stdio', '--client', 'claude-code'])),
    ).toEqual(['stdio']);
  });

  test.each([
    [3_600_000, 3_600_000],
    [1_200_000, 1_260_000],
    [60, 1_260_000],
  ])("setup leaves the author's %d ms as %d", async (timeout, expected) => {
    const { home, studio } = await homeWithStudio();
    configure(home, 'claude-code', { ...studioSnippet('claude-code', { ...studio, token: 'x' }), timeout });
    await home.run(['setup', 'claude-code']);
    expect(home.readJson('.claude.json').mcpServers.narraleaf).toEqual({
      ...httpEntry('claude-code', studio),
      timeout: expected,
    });
  });

  test("a call in Studio's log that outlasted it is named, with the news that Studio finished", async () => {
    const { home, studio } = await homeWithStudio();
    configure(home, 'claude-code', studioSnippet('claude-code', studio));
    const at = new Date().toISOString();
    const calls = [
      'build ok in 241000ms (claude-code)',
      'lint ok in 900ms (claude-code)',
      'test ok in 99000ms (codex)',
    ];
    fs.appendFileSync(
      path.join(home.profileDir, 'logs/main.log'),
      calls.map((call) => `${at} [INFO] [MainProcess] [Agent] ${call}\n`).join(''),
    );
    const { details, summary } = (await diagnose(home)).finding('client.call-limit');
    expect(details.outlasted).toEqual({ tool: 'build', seconds: 241, at });
    expect(summary).toContain('Studio finished that work');
  });
});

describe('a rule of the client', () => {
  const SETTINGS = '.claude/settings.json';
  const DENYING =
    '{\n  "permissions": {\n    "deny": [\n      "Bash(rm:*)",\n      "mcp__narraleaf",\n      "mcp__secret-notes"\n    ]\n  }\n}\n';

  async function withSettings(settings) {
    const { home, studio } = await homeWithStudio();
    configure(home, 'claude-code', httpEntry('claude-code', studio));
    home.write(SETTINGS, settings);
    return home;
  }

  async function answerYes(home, question) {
    const terminal = runInTerminal(home, ['doctor', '--fix']);
    await terminal.waitFor(question);
    await terminal.waitFor('No');
    terminal.send(KEYS.up, KEYS.enter);
    await terminal.waitFor(/Make these changes\?[^]*No/);
    terminal.send(KEYS.enter);
    expect(await terminal.exit).toBe(0);
    return terminal.text();
  }

  test('that hides every tool fails, takes the tick away, and names the file and the rule', async () => {
    const report = await diagnose(await withSettings(DENYING));
    expect([report.failures, report.finding('client.ok')]).toEqual([['client.tools-hidden'], undefined]);
    expect(report.finding('client.tools-hidden')).toMatchObject({
      file: path.join('~', SETTINGS),
      details: { key: 'permissions.deny', value: 'mcp__narraleaf', count: 81 },
    });
  });

  test('that hides some is a warning, and `tools NAME` knows of it for those alone', async () => {
    const home = await withSettings({ permissions: { deny: ['mcp__narraleaf__build'] } });
    const report = await diagnose(home);
    expect([report.failures, report.warnings]).toEqual([[], ['client.tools-hidden']]);
    const idsFor = async (name) => (await home.run(['tools', name, '--json'])).json.findings.map(({ id }) => id);
    expect([await idsFor('build'), await idsFor('lint')]).toEqual([['client.tools-hidden'], ['plugin.stale-list']]);
  });

  test("in one project's settings is a warning that names the folder, where the client gets no tick", async () => {
    const home = await withSettings({});
    home.write('garden/.claude/settings.json', DENYING);
    const report = await diagnose(home, [], { cwd: 'garden' });
    expect(report.finding('client.tools-hidden')).toMatchObject({
      status: 'warn',
      details: { folders: [path.join('~', 'garden')] },
    });
    expect(report.finding('client.ok')).toBeUndefined();
  });

  test.each([
    [DENYING, ['--yes']],
    [DENYING, ['--yes', '--json']],
    [DENYING, ['--yes', '--transport', 'stdio']],
    ['{"permissions":{"defaultMode":"dontAsk"}}', ['--yes']],
  ])('is never changed without a typed yes: %j with %j, even in a terminal', async (settings, flags) => {
    const home = await withSettings(settings);
    await runInTerminal(home, ['doctor', '--fix', ...flags]).exit;
    expect(home.read(SETTINGS)).toBe(settings);
  });

  test("is lifted on a yes, by its own bytes alone and without showing another server's rule, and undo puts it back", async () => {
    const home = await withSettings(DENYING);
    expect(await answerYes(home, 'Lift it for Studio?')).not.toContain('secret-notes');
    expect(home.read(SETTINGS)).toBe(DENYING.replace('      "mcp__narraleaf",\n', ''));
    await home.run(['undo', '--yes']);
    expect(home.read(SETTINGS)).toBe(DENYING);
  });

  test('that refuses calls is answered by pre-approval, on a yes', async () => {
    const home = await withSettings('{"permissions":{"defaultMode":"dontAsk","allow":["Read"]}}');
    expect((await diagnose(home)).warnings).toEqual(['client.calls-refused']);
    await answerYes(home, 'without asking you each time?');
    expect(home.read(SETTINGS)).toBe('{"permissions":{"defaultMode":"dontAsk","allow":["Read","mcp__narraleaf"]}}');
  });

  test("inside the entry outlives setup's rewrite", async () => {
    const { home, studio } = await homeWithStudio();
    installStudio(home);
    configure(home, 'gemini', { ...studioSnippet('gemini', studio), excludeTools: ['build'] });
    await home.run(['setup', 'gemini', '--transport', 'stdio']);
    expect(home.readJson(userFile(home, 'gemini')).mcpServers.narraleaf).toMatchObject({
      excludeTools: ['build'],
      ...HTTP_LIMITS.gemini,
    });
  });
});
