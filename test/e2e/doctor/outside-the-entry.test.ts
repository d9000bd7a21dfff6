import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  bearer,
  bridgeEntry,
  configOf,
  configure,
  diagnose,
  homeWithStudio,
  httpEntry,
} from '../../support/clients.ts';
import { declaredClients } from '../../support/declared-clients.ts';
import { makeHome } from '../../support/home.ts';
import { installStudio, startStudio } from '../../support/studio.ts';

const onWindows = process.platform === 'win32';

test("an entry in a misnamed file beside the client's own is found, for every client that has a folder", async () => {
  const { home, studio } = await homeWithStudio();
  const clients = declaredClients(home).filter(({ file }) => path.dirname(file) !== home.dir);
  const misnamed = ({ file }) => path.join(path.dirname(file), 'mcp_settings.json');
  const entry = { url: studio.url, headers: bearer(studio.token) };
  for (const client of clients) home.write(misnamed(client), { mcpServers: { narraleaf: entry } });
  const { json } = await diagnose(
    home,
    clients.flatMap(({ id }) => ['--client', id]),
  );
  const found = json.findings.filter(({ id }) => id === 'client.entry-misplaced');
  expect(found.flatMap((each) => each.clients)).toEqual(clients.map(({ id }) => id));
  expect(found.find((each) => each.clients[0] === 'cline').summary.replaceAll('\\', '/')).toBe(
    'The entry is in ~/.cline/data/settings/mcp_settings.json, where Cline does not look. It reads ~/.cline/data/settings/cline_mcp_settings.json',
  );
});

test.each([
  ['a full path', (home) => ({ command: home.at('gone'), required: true }), 'fail'],
  ['a bare name, which another PATH may have', () => ({ command: 'gone', required: true }), 'warn'],
  [
    'a server that is switched off',
    (home) => ({ command: home.at('gone'), required: true, enabled: false }),
    undefined,
  ],
  ['a server that is not required', (home) => ({ command: home.at('gone') }), undefined],
  ['a program that is there', () => ({ command: process.execPath, required: true }), undefined],
])("Codex's required server, given %s", async (_, otherIn, status) => {
  const { home, studio } = await homeWithStudio();
  home.write('.codex/config.toml', configOf('codex', { other: otherIn(home), narraleaf: httpEntry('codex', studio) }));
  const finding = (await diagnose(home)).finding('client.setting-refused');
  expect(finding && [finding.status, finding.details.key]).toEqual(status && [status, 'mcp_servers.other.required']);
});

test.each([
  ['{file:./gone}', ['opencode', 'kilo']],
  ['{file:~/key}', []],
  ['{file:{env:HOME}/key}', []],
])("a provider's key of %s stops %j", async (apiKey, stopped) => {
  const { home, studio } = await homeWithStudio();
  home.write('key', 'k');
  const config = { provider: { x: { options: { apiKey } } }, mcp: { narraleaf: httpEntry('opencode', studio) } };
  for (const id of ['opencode', 'kilo']) home.write(`.config/${id}/${id}.json`, config);
  const failures = (await diagnose(home)).json.findings.filter(({ status }) => status === 'fail');
  expect(failures).toMatchObject(
    stopped.map((id) => ({ id: 'client.setting-refused', clients: [id], details: { key: 'provider' } })),
  );
});

test.skipIf(onWindows).each([
  ['.local/share/claude/versions/2.1.22', false],
  ['.local/share/claude/versions/2.1.23', true],
  ['.local/share/claude/versions/2.1.31', true],
  ['.local/share/claude/versions/2.1.38', false],
  ['node_modules/@anthropic-ai/claude-code/cli.js', false],
])('Claude Code at %s, behind a proxy with a right no_proxy, is warned of: %s', async (program, warns) => {
  const { home, studio } = await homeWithStudio();
  configure(home, 'claude-code', httpEntry('claude-code', studio));
  home.write('node_modules/@anthropic-ai/claude-code/package.json', {
    name: '@anthropic-ai/claude-code',
    version: '2.1.31',
  });
  home.write(program, '');
  fs.chmodSync(home.at(program), 0o755);
  fs.symlinkSync(home.at(program), path.join(home.bin, 'claude'));
  const report = await diagnose(home, [], { env: { HTTP_PROXY: 'http://127.0.0.1:9', no_proxy: '127.0.0.1' } });
  const finding = report.finding('network.proxy');
  expect(finding && [finding.status, finding.remedy.split('\n')[0]]).toEqual(
    warns ? ['warn', `Update Claude Code, since version ${path.basename(program)} may ignore no_proxy`] : undefined,
  );
});

describe.runIf(process.platform === 'linux')('with Studio 2.2.0 running', () => {
  async function bridgeTo(version) {
    const home = makeHome();
    await startStudio(home, { version: '2.2.0' });
    const file = configure(home, 'cursor', bridgeEntry('cursor', installStudio(home, { version })));
    return { home, file };
  }

  test('a bridge that starts 2.1.0 is named, and is moved to 2.2.0 once that file is found', async () => {
    const { home, file } = await bridgeTo('2.1.0');
    const warning = { status: 'warn', details: { version: '2.1.0', running: '2.2.0' } };
    expect((await diagnose(home)).finding('bridge.old-studio')).toMatchObject({ ...warning, fixable: false });
    const newer = installStudio(home, { version: '2.2.0' });
    expect((await home.run(['doctor', '--fix', '--yes'])).exit).toBe(0);
    expect(home.readJson(file).mcpServers.narraleaf.command).toBe(newer);
    expect((await diagnose(home)).finding('bridge.old-studio')).toBeUndefined();
  });

  test.each(['2.2.0', '2.10.0'])('a bridge that starts %s is right', async (version) => {
    const report = await diagnose((await bridgeTo(version)).home);
    expect([report.finding('bridge.old-studio'), report.finding('client.ok').status]).toEqual([undefined, 'ok']);
  });
});

test('setup says that an app is absent, and ticks only one that is there', async () => {
  const { home } = await homeWithStudio();
  home.write('.cursor/argv.json', {});
  const { exit, stdout } = await home.run(['setup', 'cursor', 'trae']);
  expect([exit, stdout]).toEqual([0, expect.stringMatching(/Cursor: [^]*Not found on this computer: Trae\./)]);
  expect(stdout).not.toMatch(/Trae: /);
  expect((await home.run(['setup', 'cursor', 'zcode', '--json'])).json.absent).toEqual(['zcode']);
});
