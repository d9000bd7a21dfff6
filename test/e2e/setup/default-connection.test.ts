import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { APPS_WITHOUT_FILE } from '../../../src/clients/by-hand/index.ts';
import { CLIENT_IDS } from '../../../src/clients/index.ts';
import { relayFolder } from '../../../src/platform/relay-copy.ts';
import { hostIn } from '../../support/changes.ts';
import { bearer, configure, diagnose, homeWithStudio, httpEntry } from '../../support/clients.ts';
import { declaredClients } from '../../support/declared-clients.ts';
import { GALLERY, installStudio } from '../../support/studio.ts';

const LIMITS = ['client.call-limit', 'client.tool-cap', 'client.result-limit'];

async function arrange() {
  const { home, studio } = await homeWithStudio({ plugins: [GALLERY] });
  home.write('.gemini/trustedFolders.json', { [home.dir]: 'TRUST_FOLDER' });
  const clients = declaredClients(home);
  return { home, studio, clients, client: (id) => clients.find((each) => each.id === id) };
}

const limitsIn = ({ json }) =>
  json.findings.filter(({ id }) => LIMITS.includes(id)).map(({ id, clients }) => `${clients} ${id}`);
const connectionsIn = ({ json }) =>
  Object.fromEntries(
    json.findings.filter(({ id }) => id === 'client.ok').map(({ clients, details }) => [clients[0], details.transport]),
  );
const fix = (home, ...flags) => home.run(['doctor', '--fix', '--yes', '--json', ...flags]);

describe('setup with no flag', () => {
  test('gives Claude Code HTTP and every other client the relay, and leaves no finding about a limit', async () => {
    const { home } = await arrange();
    installStudio(home);
    const setup = await home.run(['setup', ...CLIENT_IDS, '--json']);
    expect(setup.exit).toBe(0);
    expect(JSON.stringify(setup.json)).not.toContain('--transport');
    const report = await diagnose(home);
    expect(connectionsIn(report)).toEqual(
      Object.fromEntries(CLIENT_IDS.map((id) => [id, id === 'claude-code' ? 'http' : 'relay'])),
    );
    expect(limitsIn(report)).toEqual([]);
  });

  test.each(APPS_WITHOUT_FILE.map(({ id }) => id))(
    'gives %s a relay that is in place, and no step about a limit',
    async (id) => {
      const { home } = await arrange();
      const { json } = await home.run(['setup', id, '--json']);
      expect(json.snippets).toMatchObject([{ transport: 'relay', holdsToken: false }]);
      const { command, args } = JSON.parse(json.snippets[0].text).mcpServers.narraleaf;
      expect(args).toContain(`--client=${id}`);
      expect(fs.existsSync(args[0] === 'relay' ? command : args[0])).toBe(true);
      expect(json.next.step).not.toMatch(/timeout/i);

      const report = await diagnose(home, ['--config', home.write('pasted.json', json.snippets[0].text)]);
      expect(Object.values(connectionsIn(report))).toEqual(['relay']);
      expect(limitsIn(report)).toEqual([]);
    },
  );

  test('prints with --print the entry that it would write', async () => {
    const { home, client } = await arrange();
    const printed = JSON.parse((await home.run(['setup', 'trae', '--print'])).stdout).mcpServers.narraleaf;
    expect(fs.existsSync(printed.args[0] === 'relay' ? printed.command : printed.args[0])).toBe(true);
    await home.run(['setup', 'trae']);
    expect(client('trae').servers().narraleaf).toEqual(printed);
  });

  test("writes no path of the relay's into a project's file, and says what that leaves broken", async () => {
    const { home, studio } = await arrange();
    const cwd = home.folder('novel');
    const { json } = await home.run(['setup', 'trae', '--scope', 'project', '--json'], { cwd });
    expect(home.readJson('novel/.trae/mcp.json').mcpServers.narraleaf.url).toBe(studio.url);
    expect(json.findings.find(({ id }) => id === 'client.tool-cap')).toMatchObject({
      fixable: false,
      details: { noRelay: 'shared-file' },
    });
  });

  test("gives a project's entry the bridge where Codex would merge an address with the user entry's command", async () => {
    const { home } = await arrange();
    const executable = installStudio(home);
    const cwd = home.folder('novel');
    await home.run(['setup', 'codex']);
    expect((await home.run(['setup', 'codex', '--scope', 'project'], { cwd })).exit).toBe(0);
    expect(home.read('novel/.codex/config.toml')).toContain(`command = ${JSON.stringify(executable)}`);
  });
});

describe('entries that this version did not write', () => {
  test.each([
    ['doctor --fix', (home) => fix(home)],
    ['setup', (home) => home.run(['setup', ...CLIENT_IDS])],
  ])('%s moves each HTTP entry that a limit breaks, and keeps the others', async (_, repair) => {
    const { home, studio, clients } = await arrange();
    const overHttp = clients.filter(({ dialect }) => dialect.http);
    for (const each of overHttp) each.write({ narraleaf: each.http(studio.url, bearer(studio.token)) });
    const before = await diagnose(home);
    const limits = before.json.findings.filter(({ id }) => LIMITS.includes(id));
    expect(limits.filter(({ remedy, fixNeeds }) => fixNeeds || !/doctor --fix\b(?! --)/.test(remedy))).toEqual([]);

    await repair(home);
    const after = await diagnose(home);
    expect(limitsIn(after)).toEqual([]);
    const kept = overHttp.map(({ id }) => id).filter((id) => connectionsIn(after)[id] === 'http');
    expect(kept.toSorted()).toEqual([
      'antigravity',
      'claude-code',
      'cursor',
      'goose',
      'junie',
      'kiro',
      'lm-studio',
      'qoderwork',
      'qoderwork-cn',
      'windsurf',
      'workbuddy',
      'workbuddy-ai',
      'zcode',
    ]);
    expect((await fix(home)).json.outcome).toBe('unchanged');
  });

  test('a cut scene is a warning for Codex, and no finding for Claude Code', async () => {
    const { home, studio } = await arrange();
    for (const id of ['claude-code', 'codex']) configure(home, id, httpEntry(id, studio));
    const report = await diagnose(home);
    expect(limitsIn(report)).toEqual(['codex client.result-limit']);
    expect(report.finding('client.result-limit')).toMatchObject({
      status: 'warn',
      details: { size: 12_000, unit: 'bytes', rest: 'lost' },
    });
  });

  test.each([
    [{ max_bytes: 500_000, max_lines: 10_000 }, undefined],
    [{ max_bytes: 500_000 }, { size: 2000, unit: 'lines' }],
    [{ max_bytes: 60_000 }, { size: 60_000, unit: 'bytes' }],
  ])("opencode's tool_output %j gives the limit %j", async (raised, limit) => {
    const { home, studio } = await arrange();
    home.write('.config/opencode/opencode.json', {
      tool_output: raised,
      mcp: { narraleaf: httpEntry('opencode', studio) },
    });
    const { json } = await diagnose(home);
    expect(json.findings.find(({ id }) => id === 'client.result-limit')?.details).toEqual(
      limit && { ...limit, rest: 'in-file' },
    );
  });

  test('--fix --transport http leaves an HTTP entry as it is', async () => {
    const { home, studio } = await arrange();
    configure(home, 'codex', httpEntry('codex', studio));
    expect((await fix(home, '--transport', 'http')).json.changes).toEqual([]);
  });

  test("curing Grok's limit leaves alone the entry that it borrows from Claude Code", async () => {
    const { home, studio, client } = await arrange();
    const file = configure(home, 'claude-code', httpEntry('claude-code', studio));
    const before = home.read(file);
    await fix(home, '--client', 'grok');
    expect(home.read(file)).toBe(before);
    expect(client('grok').servers().narraleaf.args).toContain('--client=grok');
  });

  test.each([
    ['trae', ['--max-tools=40'], ['--client=trae', '--max-tools=40']],
    ['trae', ['--max-tools=70'], ['--client=trae']],
    ['claude-desktop', [], []],
    ['claude-desktop', ['--wait-limit=200'], ['--client=claude-desktop']],
  ])("--fix turns %s's relay flags %j into %j", async (id, flags, cured) => {
    const { home, client } = await arrange();
    await home.run(['setup', id]);
    const written = client(id).servers().narraleaf;
    const withFlags = (words) => ({
      ...written,
      args: written.args.flatMap((arg) => (arg.startsWith('--client') ? words : arg)),
    });
    client(id).write({ narraleaf: withFlags(flags) });
    const cap = (await diagnose(home)).json.findings.find((each) => each.id === 'client.tool-cap');
    expect(cap?.details.capCharacters).toBe(id === 'trae' ? 8000 : undefined);
    expect(limitsIn(await fix(home))).toEqual([]);
    expect(client(id).servers().narraleaf).toEqual(withFlags(cured));
  });
});

describe("where the relay's copy cannot run", () => {
  async function arrangeWithoutRelay() {
    const arranged = await arrange();
    // Makes installing the relay fail, by putting a plain file at the path of the relay's folder.
    arranged.home.write(relayFolder(hostIn(arranged.home)), '');
    return arranged;
  }
  const WARNING = 'Without the relay, an app may stop waiting';

  test.each([
    ['stdio', installStudio],
    ['http', () => {}],
  ])('setup falls back to %s, and says what that leaves broken', async (connection, install) => {
    const { home } = await arrangeWithoutRelay();
    install(home);
    const setup = await home.run(['setup', 'codex', '--json']);
    expect(setup.exit).toBe(0);
    expect(setup.stderr).toContain(WARNING);
    expect(connectionsIn(setup)).toEqual({ codex: connection });
    expect(setup.json.findings.find(({ id }) => id === 'client.result-limit')).toMatchObject({
      fixable: false,
      details: { noRelay: 'cannot-run' },
    });
  });

  test.each(['cursor', 'cherry-studio'])('setup %s --print gives the bridge', async (id) => {
    const { home } = await arrangeWithoutRelay();
    installStudio(home);
    const { exit, stdout, stderr } = await home.run(['setup', id, '--print']);
    expect({ exit, stdout, stderr }).toEqual({
      exit: 0,
      stdout: expect.stringContaining('--mcp-stdio'),
      stderr: expect.stringContaining(WARNING),
    });
  });

  test('--fix moves to the bridge only the entry that gains by it, and asks for no second run', async () => {
    const { home, studio } = await arrangeWithoutRelay();
    installStudio(home);
    for (const id of ['codex', 'gemini']) configure(home, id, httpEntry(id, studio));
    const fixed = await fix(home);
    expect(connectionsIn(fixed)).toEqual({ codex: 'http', gemini: 'stdio' });
    expect(limitsIn(fixed)).toEqual(['codex client.result-limit', 'gemini client.result-limit']);
    expect(fixed.json.findings.filter(({ fixable }) => fixable)).toEqual([]);
    expect(fixed.stderr.split(WARNING)).toHaveLength(2);
  });

  test('setup claude-code does not try the relay', async () => {
    const { home } = await arrangeWithoutRelay();
    expect((await home.run(['setup', 'claude-code'])).stderr).toBe('');
  });
});

test('setup --remove leaves and names a server on the internet that is also called narraleaf', async () => {
  const { home } = await arrange();
  const file = configure(home, 'cursor', { url: 'https://docs.example.org/mcp', headers: { 'X-Key': 'k' } });
  const before = home.read(file);
  const { stdout } = await home.run(['setup', 'cursor', '--remove']);
  expect(home.read(file)).toBe(before);
  expect(stdout).toContain('stays, because it does not lead to Studio');
});
