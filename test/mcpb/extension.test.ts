import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import pjson from '../../package.json' with { type: 'json' };
import { clientOf } from '../../src/clients/index.ts';
import { observeClient } from '../../src/clients/observe.ts';
import { createReader } from '../../src/clients/reading/reader.ts';
import { currentHost } from '../../src/platform/host.ts';
import { installedRelay } from '../../src/repairs/installed-relay.ts';
import { plainFinding } from '../../src/report/plain/findings.ts';
import { USUAL_TOOLS } from '../relay/support.ts';
import { configure, diagnose, homeWithStudio, userFile } from '../support/clients.ts';
import { makeHome } from '../support/home.ts';
import { BUILT_IN } from '../support/stand-in/tools.js';
import { freePort, startListener, startStudio, writeProfile } from '../support/studio.ts';
import { installInDesktop, packBundle, startInDesktop, unpack } from './support.ts';

const bundle = await packBundle();
const DESKTOP = ['--client', 'claude-desktop'];

async function withExtension(options, studioOptions) {
  const { home, studio } = await homeWithStudio(studioOptions);
  return { home, studio, dir: installInDesktop(home, bundle, options) };
}

const STATES = {
  working: () => {},
  'switched off': (home) => installInDesktop(home, bundle, { isEnabled: false }),
  'missing its script': (_, dir) => fs.rmSync(path.join(dir, 'server/narraleaf.cjs')),
  'cut off': (_, dir) => fs.truncateSync(path.join(dir, 'server/narraleaf-bundle.cjs'), 1000),
  older(home, dir) {
    const note = path.join(dir, 'server/narraleaf.cjs.json');
    home.write(note, { ...home.readJson(note), version: '0.2.9' });
  },
};

test('the bundle is under 2 MB, and the official tool validates its manifest', async () => {
  const home = makeHome();
  const manifest = path.join(unpack(home, bundle, 'unpacked'), 'manifest.json');

  expect(bundle.length).toBeLessThan(2_000_000);
  expect((await execa('mcpb', ['validate', manifest], { preferLocal: true })).stdout).toMatch(/validation passes/);
  expect(home.readJson(manifest)).toMatchObject({ name: 'narraleaf', version: pjson.version });
  expect(home.readJson(manifest)).not.toHaveProperty('user_config');
});

test("under Claude Desktop's host, the extension lists Studio's last tools while Studio is closed", async () => {
  const { home, studio, dir } = await withExtension();
  const first = await startInDesktop(home, dir);
  const names = await first.toolNames();
  expect(names).toEqual(expect.arrayContaining([...USUAL_TOOLS, ...BUILT_IN.map(({ name }) => name)]));
  expect(await first.call('agent_status')).toMatchObject({ isError: false });
  await first.client.close();
  await studio.quit();

  const second = await startInDesktop(home, dir);

  expect(await second.toolNames()).toEqual(names);
  expect([...first.errors, ...second.errors]).toEqual([]);
});

test.each(['claude-ai', 'local-agent-mode-narraleaf'])(
  'the extension knows that it serves Claude Desktop when the app calls itself %s',
  async (name) => {
    const { home, dir } = await withExtension();
    const relay = await startInDesktop(home, dir, { name });

    const { text } = await relay.call('studio_doctor');

    expect(text).toMatch(/Claude Desktop: Settings are right/);
    expect(text).not.toMatch(/client\.other|not-connected|not-configured/);
  },
);

const NEEDS_THE_PROGRAM =
  / --\w|narraleaf\.cjs|double-click|start narraleaf|ダブルクリック|narraleaf を起動|双击|启动 narraleaf/i;

test.each([
  ['en', /change this number to (\d+):\n.*Endpoint port/],
  ['ja', /番号を (\d+) に変えてください。\n.*エンドポイントのポート/],
  ['zh', /数字改成 (\d+)：\n.*端点端口/],
])(
  "in %s, the extension's studio_doctor tells how to leave a taken port from inside Studio",
  async (language, step) => {
    const home = makeHome();
    home.env.NARRALEAF_LANG = language;
    const { port } = await startListener('guarded-mcp-server');
    writeProfile(home, { port });
    const relay = await startInDesktop(home, installInDesktop(home, bundle));

    const { text } = await relay.call('studio_doctor');

    expect(text).toMatch(step);
    expect(Number(step.exec(text)[1])).not.toBe(port);
    expect(text).not.toMatch(NEEDS_THE_PROGRAM);
    // Start Studio on a fresh port, not the one that studio_doctor suggested, which a parallel test may also be given.
    await startStudio(home, { port: await freePort() });
    expect((await relay.call('lint')).text).toBe('lint is done.');
  },
);

test.each([
  ['is not installed', () => {}, /Get it from https:/],
  ['is closed', async (home) => writeProfile(home, { port: await freePort() }), /Open NarraLeaf Studio/],
  ['has access off', (home) => startStudio(home, { enabled: false }), /switch this on:\n.*Allow agents to connect/],
  [
    'has settings with a byte-order mark',
    (home) => home.write(path.join(home.profileDir, 'agent-mcp.json'), '\uFEFF{"enabled": true}'),
    /switch this .*\n.*Allow agents to connect/,
  ],
])("when Studio %s, the extension's studio_doctor gives a step that needs no program", async (_, prepare, step) => {
  const home = makeHome();
  await prepare(home);
  configure(home, 'cursor', { url: 'http://127.0.0.1:1/mcp' });
  const relay = await startInDesktop(home, installInDesktop(home, bundle));

  const { text } = await relay.call('studio_doctor');

  expect(text).toMatch(step);
  expect(text).not.toMatch(NEEDS_THE_PROGRAM);
  expect(text).not.toContain('Cursor');
});

test('doctor finds the extension in order on a computer that has no Node.js', async () => {
  const { home } = await withExtension();

  const { failures, warnings, finding } = await diagnose(home, DESKTOP);

  expect({ failures, warnings }).toEqual({ failures: [], warnings: [] });
  expect(finding('client.ok')).toMatchObject({ scope: 'plugin', details: { transport: 'relay' } });
});

test.each([
  ['switched off', 'client.disabled', /Settings → Extensions/],
  ['missing its script', 'relay.cannot-start', /install it in Claude Desktop again/],
  ['cut off', 'relay.cannot-start', /install it in Claude Desktop again/],
  ['older', 'relay.outdated', /install it in Claude Desktop again/],
])('an extension that is %s gets a warning with a step inside the app', async (state, id, step) => {
  const { home, dir } = await withExtension();
  STATES[state](home, dir);

  const { failures, warnings, finding } = await diagnose(home, DESKTOP);

  expect({ failures, warnings }).toEqual({ failures: [], warnings: [id] });
  expect(finding(id)).toMatchObject({ fixable: false, remedy: expect.stringMatching(step) });
  expect(plainFinding('en', finding(id)).steps).toEqual([finding(id).remedy]);
});

test.each(Object.keys(STATES))('nothing adds an entry beside an extension that is %s', async (state) => {
  const { home, dir } = await withExtension();
  STATES[state](home, dir);
  const before = home.snapshot();

  const setup = await home.run(['setup', 'claude-desktop']);
  await home.run(['setup', 'claude-desktop', '--transport', 'relay']);
  await home.run(['doctor', '--fix', '--yes']);
  await home.run(['doctor', '--fix', '--yes', ...DESKTOP, '--transport', 'relay']);

  expect(setup.stdout + setup.stderr).toContain('no second connection is added');
  const isOurs = (name) => !name.includes('NarraLeaf Studio');
  expect(Object.keys(home.snapshot()).filter(isOurs)).toEqual(Object.keys(before).filter(isOurs));
});

test("another maker's extension, or a damaged one, does not keep setup from adding the entry", async () => {
  const { home, dir } = await withExtension();
  const manifest = path.join(dir, 'manifest.json');
  home.write(manifest, { ...home.readJson(manifest), name: 'weather', display_name: 'Weather' });
  home.write(path.join(dir, '../broken/manifest.json'), '{"name": ');

  expect((await diagnose(home, DESKTOP)).failures).toEqual(['client.not-configured']);
  await home.run(['setup', 'claude-desktop']);

  expect(home.readJson(userFile(home, 'claude-desktop')).mcpServers.narraleaf.args).toContain('relay');
});

test.runIf(process.platform === 'linux')(
  "an administrator's ban on extensions is named, and then an entry may be added",
  () => {
    const home = makeHome();
    installInDesktop(home, bundle);
    home.write('etc/claude-desktop/managed-settings.json', { isDesktopExtensionEnabled: false });
    const current = currentHost();
    const inHome =
      (look) =>
      (file, ...rest) =>
        look(file.replace(/^\/etc/, home.at('etc')), ...rest);
    const { read, info, list } = current.files;
    const files = { ...current.files, read: inHome(read), info: inHome(info), list: inHome(list) };
    const host = { ...current, home: home.dir, env: home.env, files };
    const link = { profileDir: home.profileDir, standardProfileDir: home.profileDir, endpoint: 'absent' };

    const state = observeClient(createReader(host), clientOf('claude-desktop'), link);

    expect(state.everywhere.servers).toMatchObject([{ block: { reason: 'policy', key: 'isDesktopExtensionEnabled' } }]);
    expect(installedRelay(state, { link })).toBeUndefined();
  },
);

test('a damaged bundle in a Claude Code plugin is not taken for a config file', async () => {
  const { home } = await homeWithStudio();
  home.write('.claude/skills/nl/.claude-plugin/plugin.json', { name: 'nl', mcpServers: './narraleaf.mcpb' });
  home.write('.claude/skills/nl/narraleaf.mcpb', bundle.subarray(0, 5000));

  expect((await diagnose(home, ['--client', 'claude-code'])).failures).toEqual(['client.not-configured']);
});

test('uninstall leaves the extension, names it, and says how to remove it', async () => {
  const { home, dir } = await withExtension({ isEnabled: false });

  const { stdout, exit } = await home.run(['uninstall', '--yes']);
  const { json } = await home.run(['uninstall', '--yes', '--json']);

  expect(exit).toBe(0);
  expect(stdout).toMatch(/extension stays in Claude Desktop.*Settings → Extensions/s);
  expect(stdout).not.toContain('nothing to remove');
  expect(json.next).toMatchObject({ who: 'author', step: expect.stringContaining('Settings → Extensions') });
  expect(fs.existsSync(path.join(dir, 'server/narraleaf.cjs'))).toBe(true);
});
