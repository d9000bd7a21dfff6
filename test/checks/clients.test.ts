import { describe, expect, test } from 'vitest';
import { Secret } from '../../src/model/secret.ts';
import { withClientFixes } from '../../src/repairs/index.ts';
import { observeClients } from '../../src/workflows/observe-clients.ts';
import { aboutTheEntry, configOf, httpEntry } from '../support/clients.ts';
import { makeHost } from '../support/host.ts';
import { judgeAndJoin } from '../support/judge.ts';

const STUDIO = { url: 'http://127.0.0.1:47219/mcp', token: 'A'.repeat(43) };
const STALE = { ...STUDIO, url: 'http://127.0.0.1:54080/mcp' };
const link = {
  profileDir: 'profile',
  standardProfileDir: 'profile',
  port: 47219,
  token: new Secret(STUDIO.token),
  endpoint: 'serving',
};
const EVIDENCE = {
  link,
  activity: { connections: [], events: [] },
  exposure: new Map(),
  behindWsl: false,
  hasCcSwitch: false,
};

const config = (client, studio = STUDIO) => configOf(client, { narraleaf: httpEntry(client, studio) });
function judge(host, more = {}) {
  const evidence = { ...EVIDENCE, ...more };
  const findings = judgeAndJoin(observeClients(host, link).clients, evidence, false);
  return withClientFixes(findings, evidence).filter(({ id }) => aboutTheEntry(id));
}
const brief = (findings) => findings.map(({ id, status, file }) => [id, status, file]);

test.each([
  ['win32', 'vscode', 'C:\\Users\\quillwright\\AppData\\Roaming\\Code\\User\\mcp.json'],
  ['win32', 'vscode', 'C:\\Users\\quillwright\\AppData\\Roaming\\Code - Insiders\\User\\profiles\\1a\\mcp.json'],
  ['win32', 'opencode', 'C:\\Users\\quillwright\\.config\\opencode\\opencode.json'],
  ['win32', 'codex', 'C:\\ProgramData\\OpenAI\\Codex\\config.toml'],
  ['win32', 'claude-code', 'C:\\Program Files\\ClaudeCode\\managed-mcp.json'],
  ['darwin', 'vscode', '/Users/quillwright/Library/Application Support/VSCodium/User/mcp.json'],
  ['darwin', 'opencode', '/Library/Application Support/opencode/opencode.json'],
  ['linux', 'codex', '/etc/codex/managed_config.toml'],
])('on %s, %s reads %s', (platform, client, file) => {
  const { host, write } = makeHost(platform);
  write(file, config(client));
  expect(brief(judge(host))).toEqual([['client.ok', 'ok', file]]);
});

describe('Claude Desktop on Windows', () => {
  const PLAIN = 'AppData\\Roaming\\Claude\\claude_desktop_config.json';
  const PACKAGE = 'AppData\\Local\\Packages\\Claude_pzs8sxrjxfjjc';
  const COPY = `${PACKAGE}\\LocalCache\\Roaming\\Claude\\claude_desktop_config.json`;

  function machine() {
    const made = makeHost('win32');
    const command = made.write('AppData\\Local\\Programs\\NarraLeaf Studio\\NarraLeaf Studio.exe', '');
    const plain = made.write(PLAIN, { mcpServers: { narraleaf: { command, args: ['--mcp-stdio'] } } });
    return { ...made, command, plain };
  }

  test('reads the plain file while its package has no copy', () => {
    const { host, folder, plain } = machine();
    folder(PACKAGE);
    expect(brief(judge(host))).toEqual([['client.ok', 'ok', plain]]);
  });

  test('reads only the package’s copy once there is one, so the fix writes that and leaves the other', () => {
    const { host, write, command, plain } = machine();
    const copy = write(COPY, { preferences: {} });
    const findings = judge(host, { executable: command });
    expect(brief(findings)).toEqual([['client.entry-misplaced', 'fail', plain]]);
    expect(findings[0].fix.edits).toMatchObject([
      { kind: 'set', target: { file: copy }, value: { command, args: ['--mcp-stdio'] } },
    ]);
  });
});

test('on Windows, Claude Code uses a key with either drive letter, and never one with backslashes', () => {
  const { host, write, folder } = makeHost('win32');
  folder('D:\\vn');
  const projects = Object.fromEntries(['D:/vn', 'd:/vn', 'D:\\vn'].map((key) => [key, config('claude-code', STALE)]));
  write('.claude.json', { ...config('claude-code'), projects });
  const commands = ({ fix }) => fix.edits.map(({ command }) => command?.folder);
  expect(judge(host).map((finding) => [finding.status, finding.details.folders, commands(finding)])).toEqual([
    ['fail', ['D:/vn', 'd:/vn'], ['D:/vn', 'd:/vn']],
    ['note', ['D:\\vn'], [undefined]],
  ]);
});

test('an administrator’s file is judged, but never rewritten', () => {
  const { host, write } = makeHost('linux');
  write('.codex/config.toml', config('codex'));
  write('/etc/codex/managed_config.toml', `[mcp_servers.narraleaf]\nurl = "${STALE.url}"\n`);
  expect(judge(host)).toMatchObject([{ id: 'client.port-mismatch', scope: 'system', fix: undefined }]);
});

test('a managed list of servers replaces the author’s own', () => {
  const { host, write } = makeHost('darwin');
  write('.claude.json', config('claude-code'));
  const file = write('/Library/Application Support/ClaudeCode/managed-mcp.json', { mcpServers: {} });
  expect(judge(host)).toMatchObject([{ id: 'client.disabled', status: 'fail', file, details: { reason: 'policy' } }]);
});

test.each([
  [{ http: '127.0.0.1:7890', bypass: ['localhost', '127.*', '<local>'], certain: true }, 'fail'],
  [{ http: '127.0.0.1:7890', bypass: [], certain: false }, 'warn'],
  [{ http: '127.0.0.1:7890', bypass: ['127.0.0.1'], certain: true }, undefined],
  [{ bypass: [], certain: true }, undefined],
])('the system proxy %j gives Codex, and Codex alone, %s', (systemProxy, status) => {
  const { host, write } = makeHost('win32');
  write('.codex\\config.toml', config('codex'));
  write('.claude.json', config('claude-code'));
  const findings = judge(host, { systemProxy }).filter(({ id }) => id === 'network.proxy');
  expect(findings.map((finding) => [finding.status, finding.clients])).toEqual(status ? [[status, ['codex']]] : []);
});

test('under WSL, a right HTTP entry gets no tick, and the Windows bridge is offered', () => {
  const { host, write } = makeHost('linux');
  write('.codex/config.toml', config('codex'));
  const executable = '/mnt/c/Program Files/NarraLeaf Studio/NarraLeaf Studio.exe';
  expect(judge(host, { behindWsl: true, executable })).toMatchObject([
    {
      id: 'client.unchecked',
      status: 'skipped',
      fix: { consent: undefined, edits: [{ value: { command: executable } }] },
    },
  ]);
});

test('another server on Studio’s port is ours only while Studio answers there', () => {
  const { host, write } = makeHost('linux');
  write('.cursor/mcp.json', { mcpServers: { wiki: { url: STUDIO.url } } });
  const idsWith = (endpoint) => {
    const seen = { ...link, endpoint };
    return judgeAndJoin(observeClients(host, seen).clients, { ...EVIDENCE, link: seen }, false).map(({ id }) => id);
  };
  expect([idsWith('serving'), idsWith('absent')]).toEqual([['client.token-missing'], ['client.not-configured']]);
});

test('a client whose check throws is skipped without its error’s text, and the others are still judged', () => {
  const { host, write } = makeHost('linux');
  write('.codex/config.toml', config('codex'));
  write('.cursor/mcp.json', config('cursor'));
  const read = (file) => {
    if (file.includes('.codex')) throw new RangeError('a value from the file');
    return host.files.read(file);
  };
  const { clients, crashes } = observeClients({ ...host, files: { ...host.files, read } }, link);
  // Reading .codex/config.toml throws here. Both Codex and MCPorter use that file, so both checks crash.
  expect(crashes).toEqual(
    ['codex', 'mcporter'].map((id) => ({
      id: 'check.crashed',
      status: 'skipped',
      clients: [id],
      details: { check: id, error: 'RangeError' },
    })),
  );

  const spoiled = { ...clients[0], id: 'gemini', locals: undefined };
  const ids = judgeAndJoin([spoiled, ...clients], EVIDENCE, false).map(({ id }) => id);
  expect(ids.filter(aboutTheEntry)).toEqual(['check.crashed', 'client.ok']);
});
