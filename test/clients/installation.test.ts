import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLIENT_IDS, clientOf } from '../../src/clients/index.ts';
import { isInstalled, observeClient } from '../../src/clients/observe.ts';
import { createReader } from '../../src/clients/reading/reader.ts';
import { installedVersion } from '../../src/clients/version.ts';
import { Secret } from '../../src/model/secret.ts';
import { currentHost } from '../../src/platform/host.ts';
import { withClientFixes } from '../../src/repairs/index.ts';
import { configOf, httpEntry } from '../support/clients.ts';
import { makeHome } from '../support/home.ts';
import { makeHost } from '../support/host.ts';
import { judgeAndJoin } from '../support/judge.ts';

const STUDIO = { url: 'http://127.0.0.1:47219/mcp', token: 'A'.repeat(43) };
const EXECUTABLE = 'C:\\Studio\\NarraLeaf Studio.exe';
const RELAY = 'C:\\relay\\narraleaf.exe';
const BRIDGE = { command: EXECUTABLE, args: ['--mcp-stdio'] };
const link = {
  profileDir: 'profile',
  standardProfileDir: 'profile',
  port: 47219,
  token: new Secret(STUDIO.token),
  endpoint: 'serving',
};
const ABOUT_TOOL_USE = /^client\.(?:call-limit|result-limit|skill-)/;

/**
 * Simulates a machine with Studio installed. The returned `judge` gives one client's findings, except those about call
 * timeouts, result size limits and skills.
 */
function machine(platform, env = {}) {
  const { host, write, folder } = makeHost(platform, { env });
  write(EXECUTABLE, '');
  function judge(id, { registry = {}, connections = [], systemProxy } = {}) {
    const state = observeClient(createReader(host, new Map(Object.entries(registry))), clientOf(id), link);
    const evidence = {
      link,
      activity: { connections, events: [] },
      exposure: { get: () => 'outside' },
      executable: EXECUTABLE,
      relay: { file: RELAY },
      systemProxy,
    };
    const findings = withClientFixes(judgeAndJoin([state], evidence, true), evidence);
    return findings.filter((finding) => !ABOUT_TOOL_USE.test(finding.id));
  }
  return { write, folder, judge };
}

const brief = (findings) => findings.map(({ id, status }) => `${status} ${id}`);
const codexConfig = (top = '', entry = httpEntry('codex', STUDIO)) =>
  `${top}\n`.concat(configOf('codex', { narraleaf: entry }));

test('on Windows, a long PATH is listed once, and not searched for each client', () => {
  const folders = Array.from({ length: 30 }, (_, index) => `C:\\Tools\\${index}`);
  const { host, write, folder } = makeHost('win32', { env: { PATH: folders.join(';') } });
  folders.forEach((each) => folder(each));
  write('C:\\Tools\\29\\qwen.cmd', '');
  const asked = [];
  const info = (path) => (asked.push(path), host.files.info(path));
  const reader = createReader({ ...host, files: { ...host.files, info } });

  expect(CLIENT_IDS.filter((id) => isInstalled(reader, clientOf(id)))).toEqual(['qwen']);
  expect(asked.filter((path) => /^C:\\Tools\\\d+\\(?!qwen)/.test(path))).toEqual([]);
});

describe('the version on PATH', () => {
  test.skipIf(process.platform === 'win32').each([
    ['codex', 'lib/node_modules/@openai/codex/bin/codex.js', '0.36.0'],
    ['codex', 'Caskroom/codex/0.63.0/codex-aarch64-apple-darwin', '0.63.0'],
    ['codex', 'Cellar/codex/0.41.0_1/bin/codex', '0.41.0'],
    ['claude-code', '.local/share/claude/versions/2.1.358', '2.1.358'],
    ['codex', 'Cellar/volta/0.9.3/bin/volta-shim', undefined],
    ['codex', 'lib/node_modules/other/codex.js', undefined],
  ])('of %s at %s is %s', (id, file, version) => {
    const home = makeHome();
    home.write('lib/node_modules/@openai/codex/package.json', { name: '@openai/codex', version: '0.36.0' });
    home.write('lib/node_modules/other/package.json', { name: 'other', version: '0.1.0' });
    fs.chmodSync(home.write(file, ''), 0o755);
    fs.symlinkSync(home.at(file), `${home.bin}/${clientOf(id).program}`);
    expect(installedVersion(createReader({ ...currentHost(), env: home.env }), clientOf(id))).toBe(version);
  });

  function withCodex(version, config = codexConfig()) {
    const windows = machine('win32', { PATH: 'C:\\npm' });
    windows.write('C:\\npm\\codex.cmd', '');
    windows.write('C:\\npm\\node_modules\\@openai\\codex\\package.json', { name: '@openai/codex', version });
    windows.write('.codex\\config.toml', config);
    return windows;
  }

  test('Codex 0.36 is too old for an address, and is offered the relay', () => {
    const findings = withCodex('0.36.0').judge('codex');
    expect(findings).toMatchObject([{ id: 'client.outdated', status: 'fail', details: { version: '0.36.0' } }]);
    expect(findings[0].fix).toMatchObject({ consent: undefined, edits: [{ value: { command: RELAY } }] });
  });

  test.each([
    ['0.36.0', BRIDGE],
    ['0.47.0', undefined],
    ['0.100.0', undefined],
  ])('Codex %s takes the entry %j', (version, entry) => {
    expect(brief(withCodex(version, codexConfig('', entry)).judge('codex'))).toEqual(['ok client.ok']);
  });

  test('an old Codex is only a warning when some copy of Codex has connected', () => {
    const connections = [{ client: 'codex-mcp-client', at: new Date('2026-12-01T09:00:00Z') }];
    expect(brief(withCodex('0.36.0').judge('codex', { connections }))).toEqual([
      'ok client.ok',
      'warn client.outdated',
    ]);
  });

  test('an old Codex with no entry gets the relay', () => {
    expect(withCodex('0.36.0', '').judge('codex')[0].fix.edits).toMatchObject([{ value: { command: RELAY } }]);
  });

  test.each([
    ['0.177.3', 'profile = "work"', ['fail client.setting-refused']],
    ['0.177.3', 'approval_policy = "untrusted"', ['fail client.setting-refused']],
    ['0.100.0', 'profile = "work"', ['ok client.ok', 'warn client.setting-refused']],
    ['0.100.0', 'model_provider = "custom"', ['fail client.setting-refused']],
    ['0.100.0', 'model_provider = "custom"\nmodel_providers.custom.name = "Custom"', ['ok client.ok']],
    ['0.100.0', 'model_provider = "ollama"', ['ok client.ok']],
  ])('Codex %s with %j gives %j', (version, top, expected) => {
    expect(brief(withCodex(version, codexConfig(top)).judge('codex'))).toEqual(expected);
  });
});

test("on macOS, Codex is warned of the system's proxy even when 127.0.0.1 is among its exceptions", () => {
  const { write, judge } = machine('darwin');
  write('.codex/config.toml', codexConfig());
  const systemProxy = { http: '127.0.0.1:7890', bypass: ['127.0.0.1'], certain: false };
  expect(brief(judge('codex', { systemProxy }))).toEqual(['ok client.ok', 'warn network.proxy']);
});

describe('Codex on Windows', () => {
  const IN_WSL = codexConfig('[desktop]\nrunCodexInWindowsSubsystemForLinux = true');

  test('its agent in WSL gets a warning in place of the tick, unless the network is mirrored', () => {
    const { write, judge } = machine('win32');
    const file = write('.codex\\config.toml', IN_WSL);
    expect(judge('codex')).toMatchObject([
      { id: 'client.runs-elsewhere', status: 'warn', file, details: { where: 'wsl' } },
    ]);
    write('.wslconfig', '[wsl2]\r\nnetworkingMode=Mirrored\r\n');
    expect(brief(judge('codex'))).toEqual(['ok client.ok']);
  });

  test('managed_config.toml is in its own folder', () => {
    const { write, judge } = machine('win32', { CODEX_HOME: 'D:\\codex' });
    write('D:\\codex\\config.toml', codexConfig());
    const file = write('D:\\codex\\managed_config.toml', '[mcp_servers.narraleaf]\nenabled = false\n');
    expect(judge('codex')).toMatchObject([{ id: 'client.disabled', status: 'fail', file }]);
  });

  test.each([
    [STUDIO.url, ['ok client.ok']],
    ['http://127.0.0.1:54080/mcp', ['ok client.ok', 'warn client.disabled']],
  ])('a requirement that ties our name to %s gives %j', (url, expected) => {
    const { write, judge } = machine('win32');
    write('.codex\\config.toml', codexConfig());
    write('C:\\ProgramData\\OpenAI\\Codex\\requirements.toml', `mcp_servers.narraleaf.identity.url = "${url}"\n`);
    expect(brief(judge('codex'))).toEqual(expected);
  });
});

describe("Claude Code under an administrator's rules", () => {
  const MACHINE = 'HKLM\\SOFTWARE\\Policies\\ClaudeCode';
  const DENY = { permissions: { deny: ['mcp__narraleaf'] } };

  function managed(settings) {
    const windows = machine('win32');
    windows.write('.claude.json', configOf('claude-code', { narraleaf: httpEntry('claude-code', STUDIO) }));
    windows.write('.claude\\settings.json', settings);
    return windows;
  }

  test('a deny in the registry is named, and not offered to be lifted', () => {
    const findings = managed({}).judge('claude-code', { registry: { [MACHINE]: { Settings: JSON.stringify(DENY) } } });
    expect(findings.find(({ id }) => id === 'client.tools-hidden')).toMatchObject({ file: MACHINE, fix: undefined });
  });

  test("the user's deny does not count when only managed rules do", () => {
    const { write, judge } = managed(DENY);
    write('C:\\Program Files\\ClaudeCode\\managed-settings.json', { allowManagedPermissionRulesOnly: true });
    expect(brief(judge('claude-code'))).toEqual(['ok client.ok']);
  });
});

describe('Claude Desktop', () => {
  const USUAL = 'AppData\\Roaming\\Claude\\claude_desktop_config.json';
  const SERVERS = { mcpServers: { narraleaf: BRIDGE } };
  const [MACHINE, ACCOUNT] = ['HKLM', 'HKCU'].map((hive) => `${hive}\\SOFTWARE\\Policies\\Claude`);

  test.each([
    ['win32', 'AppData\\Roaming\\Claude', 'AppData\\Local\\Claude-3p'],
    [
      'win32',
      'AppData\\Roaming\\Claude',
      'AppData\\Local\\Packages\\Claude_pzs8sxrjxfjjc\\LocalCache\\Roaming\\Claude-3p',
    ],
    ['darwin', 'Library/Application Support/Claude', 'Library/Application Support/Claude-3p'],
    ['linux', '.config/Claude', '.config/Claude-3p'],
  ])("on %s with a third party's models, an entry in %s belongs in %s", (platform, usual, thirdParty) => {
    const { write, judge } = machine(platform);
    const unread = write(`${usual}/claude_desktop_config.json`, { deploymentMode: '3p', ...SERVERS });
    const file = write(`${thirdParty}/claude_desktop_config.json`, { deploymentMode: '3p' });
    expect(judge('claude-desktop')).toMatchObject([
      {
        id: 'client.entry-misplaced',
        status: 'fail',
        file: unread,
        fix: { edits: [{ kind: 'set', target: { file } }] },
      },
    ]);
  });

  test('back on its own models, it reads the usual file again', () => {
    const { write, judge } = machine('win32');
    const file = write(USUAL, SERVERS);
    write('AppData\\Local\\Claude-3p\\claude_desktop_config.json', { deploymentMode: '1p' });
    expect(judge('claude-desktop')).toMatchObject([{ id: 'client.ok', file }]);
  });

  test.each([
    [{ [MACHINE]: { isLocalDevMcpEnabled: 0 } }, { id: 'client.disabled', status: 'fail', file: MACHINE }],
    [{ [ACCOUNT]: { isLocalDevMcpEnabled: 'false' } }, { id: 'client.disabled', status: 'fail', file: ACCOUNT }],
    [{ [MACHINE]: { isLocalDevMcpEnabled: 1 } }, { id: 'client.ok' }],
    [{ [MACHINE]: { disableAutoUpdates: 1 }, [ACCOUNT]: { isLocalDevMcpEnabled: 0 } }, { id: 'client.ok' }],
  ])('the policy %j gives %j', (registry, expected) => {
    const { write, judge } = machine('win32');
    write(USUAL, SERVERS);
    expect(judge('claude-desktop', { registry })).toMatchObject([expected]);
  });

  function withMcpRemote(header, env) {
    const windows = machine('win32', { PATH: 'C:\\node' });
    windows.write('C:\\node\\npx.cmd', '');
    const entry = { command: 'npx', args: ['-y', 'mcp-remote', STUDIO.url, '--header', header], env };
    windows.write(USUAL, { mcpServers: { narraleaf: entry } });
    return windows.judge('claude-desktop');
  }

  test('on Windows, a space in an argument for mcp-remote gets a warning and an offer of the relay', () => {
    expect(withMcpRemote(`Authorization: Bearer ${STUDIO.token}`)).toMatchObject([
      { id: 'client.ok' },
      {
        id: 'client.argument-split',
        status: 'warn',
        fix: { consent: undefined, edits: [{ value: { command: RELAY } }] },
      },
    ]);
  });

  test("the manual's mcp-remote form names no variable that may be unset", () => {
    const findings = withMcpRemote('Authorization:${AUTH}', { AUTH: `Bearer ${STUDIO.token}` });
    expect(findings).toMatchObject([{ id: 'client.ok', details: { variable: undefined } }]);
  });
});
