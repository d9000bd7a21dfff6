import { describe, expect, test } from 'vitest';
import { callLimitOf } from '../../src/clients/tools/call-limit.ts';
import { clientOf } from '../../src/clients/index.ts';
import { isInstalled } from '../../src/clients/observe.ts';
import { createReader } from '../../src/clients/reading/reader.ts';
import { matchesWildcard } from '../../src/clients/reading/wildcard.ts';
import { viewFromFolder } from '../../src/clients/resolving/folder-view.ts';
import { pathsOf } from '../../src/platform/paths.ts';
import { diagnose } from '../support/clients.ts';
import { makeHome } from '../support/home.ts';
import { makeHost } from '../support/host.ts';
import { render } from '../support/scenario.ts';
import { startStudio } from '../support/studio.ts';

const URL = 'http://127.0.0.1:54080/mcp';
const list = (narraleaf) => ({ mcpServers: { narraleaf } });
const userFile = (host, id) => clientOf(id).destinations(createReader(host)).user.target.file;

function machine(files, { platform = 'linux', env } = {}) {
  const { host, write } = makeHost(platform, { env, cwd: 'work' });
  for (const [file, value] of Object.entries(files)) write(file, render(file, value));
  return host;
}

function serverOf(host, id) {
  return viewFromFolder(
    createReader(host),
    clientOf(id),
    { port: 54_080, profileDir: host.home, standardProfileDir: host.home },
    host.cwd,
  ).servers[0];
}

describe.each(['win32', 'darwin', 'linux'])('on %s', (platform) => {
  test.each([
    ['qwen', '.qwen', 'settings.json', 'QWEN_HOME'],
    ['kimi', '.kimi-code', 'mcp.json', 'KIMI_CODE_HOME'],
    ['codebuddy', '.codebuddy', 'mcp.json', 'CODEBUDDY_CONFIG_DIR'],
    ['qoder', '.qoder', 'settings.json', 'QODER_CONFIG_DIR'],
    ['pi', '.pi/agent', 'mcp.json', 'PI_CODING_AGENT_DIR'],
    ['grok', '.grok', 'config.toml', 'GROK_HOME'],
  ])('%s keeps its servers in %s/%s, unless %s moves the folder', (id, folder, name, variable) => {
    const host = machine({}, { platform });
    const { join } = pathsOf(host);
    const moved = join(host.home, '設定');
    expect(userFile(host, id)).toBe(join(host.home, folder, name));
    expect(userFile({ ...host, env: { [variable]: moved } }, id)).toBe(join(moved, name));
  });
});

test.each([
  [['.codebuddy.json'], '.codebuddy.json'],
  [['.codebuddy/.mcp.json'], '.codebuddy/.mcp.json'],
  [['.codebuddy.json', '.codebuddy/mcp.json'], '.codebuddy/mcp.json'],
  [['.codebuddy/mcp.json', '.codebuddy/.mcp.json'], '.codebuddy/.mcp.json'],
])('with %j, CodeBuddy is written to in %s, so that no new file hides its other servers', (files, expected) => {
  const host = machine(Object.fromEntries(files.map((file) => [file, {}])));
  expect(userFile(host, 'codebuddy')).toBe(`${host.home}/${expected}`);
});

test("Qoder's build for China is written to when it alone has settings", () => {
  const host = machine({ '.qoder-cn/settings.json': {}, '.qoder/mcp.json': {} });
  expect(userFile(host, 'qoder')).toBe(`${host.home}/.qoder-cn/settings.json`);
});

test.each([
  ['qoder', { '.qoder/mcp.json': list({ url: URL }) }],
  ['grok', { '.claude.json': list({ url: URL }), '.grok/user-settings.json': {} }],
  ['codebuddy', { 'work/.mcp.json': list({ url: URL }) }],
])("other apps' files are no sign of %s", (id, files) => {
  expect(isInstalled(createReader(machine(files)), clientOf(id))).toBe(false);
});

test.each([
  ['linux', 'wd_work_22d1fc970c37'],
  ['win32', 'wd_work_a64b02a92c29'],
])('on %s, Kimi Code reads the files of a folder that has a record of trust', (platform, record) => {
  const files = { '.kimi-code/mcp.json': list({ url: URL }), 'work/.mcp.json': list({ url: URL }) };
  const scopeWith = (more) => serverOf(machine({ ...files, ...more }, { platform }), 'kimi').top.source.target.scope;
  expect([scopeWith({}), scopeWith({ [`.kimi-code/workspace-trust/${record}`]: {} })]).toEqual(['user', 'project']);
});

test.each(
  [
    ['qwen', 300, { '.qwen/settings.json': list({ httpUrl: URL, timeout: 1_260_000 }) }],
    ['qwen', 600, { '.qwen/settings.json': { ...list({ httpUrl: URL }), mcp: { toolIdleTimeoutMs: 900_000 } } }],
    ['qwen', 20, { '.qwen/settings.json': list({ httpUrl: URL }) }, { QWEN_CODE_MCP_TOOL_IDLE_TIMEOUT_MS: '20000' }],
    [
      'kimi',
      90,
      { '.kimi-code/mcp.json': list({ url: URL }), '.kimi-code/config.toml': { mcp: { tool_timeout_ms: 90_000 } } },
    ],
    ['kimi', 300, { '.kimi-code/mcp.json': list({ url: URL, toolTimeoutMs: 1_260_000 }) }],
    ['codebuddy', 300, { '.codebuddy/.mcp.json': list({ url: URL }) }],
    ['codebuddy', 9, { '.codebuddy/.mcp.json': list({ command: 'x' }) }, { MCP_TOOL_TIMEOUT: '9000' }],
    ['qoder', 300, { '.qoder/settings.json': list({ url: URL, timeout: 999 }) }],
    ['qoder', 1260, { '.qoder/settings.json': list({ url: URL, timeout: 1_260_000 }) }, { MCP_TOOL_TIMEOUT: '9000' }],
    ['pi', 300, { '.pi/agent/mcp.json': list({ url: URL, timeout: 1260 }) }],
    [
      'pi',
      1260,
      { '.pi/agent/mcp.json': list({ url: URL, timeout: 1260 }), '.pi/agent/settings.json': { httpIdleTimeoutMs: 0 } },
    ],
    ['grok', 6000, { '.grok/config.toml': { mcp_servers: { narraleaf: { url: URL } } } }],
  ].map(([id, seconds, files, env]) => ({ id, seconds, files, env })),
)('$id waits $seconds s with $files and $env', ({ id, seconds, files, env }) => {
  const host = machine(files, { env });
  expect(callLimitOf(createReader(host), clientOf(id), serverOf(host, id), host.cwd).ms).toBe(seconds * 1000);
});

test("over HTTP, setup leaves Qwen Code's limit for all servers to the author, and the doctor names the relay", async () => {
  const home = makeHome();
  const { url, token } = await startStudio(home);
  const entry = { httpUrl: url, headers: { Authorization: `Bearer ${token}` } };
  const file = home.write('.qwen/settings.json', { mcp: { excluded: ['other'] }, ...list(entry) });
  const before = home.read(file);
  expect(await home.run(['setup', 'qwen', '--transport', 'http'])).toMatchObject({ exit: 0 });
  expect(home.readJson(file)).toEqual({ mcp: { excluded: ['other'] }, ...list({ ...entry, timeout: 1_260_000 }) });
  const { details } = (await diagnose(home, ['--client', 'qwen'])).finding('client.call-limit');
  expect(details).toEqual({ seconds: 300, cure: 'relay' });
  await home.run(['undo', '--yes']);
  expect(home.read(file)).toBe(before);
});

test("Grok drops a plugin's tool for its name, and no built-in one", () => {
  expect(['narraleaf_gallery__list', 'agent_status'].map(clientOf('grok').toolUse.dropsTool)).toEqual([true, false]);
});

test.each([
  ['a*b*c', 'abc', true],
  ['a*b*c', 'a-c-b', false],
  ['ab*ba', 'aba', false],
  ['a.c', 'abc', false],
  ['*', '', true],
])('the pattern %j against %j gives %s', (pattern, text, expected) => {
  expect(matchesWildcard(pattern, text)).toBe(expected);
});
