import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { bearer, diagnose, homeWithStudio, install, OLD_TOKEN } from '../../support/clients.ts';
import { render } from '../../support/scenario.ts';

const OLD_URL = 'http://127.0.0.1:54080/mcp';
const ofClient = ({ json }) =>
  json.findings.filter(({ clients }) => clients).map(({ status, id }) => `${status} ${id}`);

test.each([
  [({ token }) => ({ type: 'websocket', headers: bearer(token) }), 'fail client.entry-invalid'],
  [({ token }) => ({ type: 'stdio', headers: bearer(token) }), 'fail client.entry-invalid'],
  [({ token }) => ({ headers: [{ name: 'Authorization', value: `Bearer ${token}` }] }), 'skipped client.unchecked'],
  [({ token }) => ({ headers: `Authorization=Bearer ${token}` }), 'skipped client.unchecked'],
])('doctor --config gives no tick to another transport, and no alarm to unknown headers %#', async (entry, verdict) => {
  const { home, studio } = await homeWithStudio();
  const file = home.write('a.json', { servers: { narraleaf: { url: studio.url, ...entry(studio) } } });
  expect(ofClient(await diagnose(home, ['--config', file]))).toEqual([verdict]);
});

describe('doctor --config', () => {
  const SHAPES = [
    ['a.json', (url, token) => ({ mcp: { servers: { narraleaf: { serverUrl: url, headers: bearer(token) } } } })],
    ['a.toml', (url, token) => ({ tools: { narraleaf: { url, http_headers: bearer(token) } } })],
    [
      'a.yaml',
      (url, token) =>
        `mcpServers:\n  - name: narraleaf\n    url: ${url}\n    requestOptions:\n      headers:\n        Authorization: Bearer ${token}\n`,
    ],
    [
      'config',
      (url, token) => ({ servers: { narraleaf: { transport: { type: 'http', url, headers: bearer(token) } } } }),
    ],
  ];

  test.each(SHAPES)('judges the address and the token in %s, and changes nothing', async (name, shapeOf) => {
    const { home, studio } = await homeWithStudio();
    const judge = async (url, token) => {
      const config = shapeOf(url, token);
      home.write(name, typeof config === 'string' ? config : render(name, config));
      const report = await diagnose(home, ['--config', name]);
      expect(report.stdout).not.toMatch(new RegExp(`${token}|"fixable": true`));
      expect(report.json.next?.who).toBe(report.exit === 0 ? undefined : 'author');
      return ofClient(report);
    };
    expect(await judge(studio.url, studio.token)).toEqual(['ok client.ok']);
    expect(await judge(OLD_URL, OLD_TOKEN)).toEqual(['fail client.port-mismatch', 'fail client.token-stale']);
  });

  test.each([
    [
      'the old transport',
      ({ url, token }) => ({ narraleaf: { type: 'SSE', url, headers: bearer(token) } }),
      'fail client.legacy-sse',
    ],
    ['no token', ({ url }) => ({ narraleaf: { url } }), 'fail client.token-missing'],
    [
      "a token under the app's own key",
      ({ url, token }) => ({ narraleaf: { url, apiKey: token } }),
      'skipped client.unchecked',
    ],
    ['a variable', ({ url }) => ({ narraleaf: { url, headers: bearer('{{ TOKEN }}') } }), 'skipped client.unchecked'],
    [
      'a bridge that has moved',
      () => ({ narraleaf: { command: '/gone/narraleaf-studio', args: ['--mcp-stdio'] } }),
      'fail bridge.executable-missing',
    ],
    [
      'only a server that mentions Studio',
      ({ url }) => ({ backup: { command: 'node', env: { url } } }),
      'fail client.not-configured',
    ],
    ['damage', () => '{"servers": {"narraleaf"', 'fail client.config-unreadable'],
  ])('a file with %s', async (_, configOf, expected) => {
    const { home, studio } = await homeWithStudio();
    home.write('app.json', configOf(studio));
    expect(ofClient(await diagnose(home, ['--config', 'app.json']))).toEqual([expected]);
  });

  test('names a file that is not there', async () => {
    const { home } = await homeWithStudio();
    const { exit, json } = await home.run(['doctor', '--config', 'none.json', '--json']);
    expect([exit, json.error]).toEqual([1, { code: 'file-missing', message: expect.stringContaining('none.json') }]);
  });
});

describe("an app that only Studio's log knows", () => {
  async function withLog(...messages) {
    const { home } = await homeWithStudio();
    install(home, path.join(home.appData, 'Code/User'));
    const lines = messages.map(
      (message, index) => `${new Date(Date.now() + index).toISOString()} [INFO] [MainProcess] [Agent] ${message}\n`,
    );
    fs.appendFileSync(path.join(home.profileDir, 'logs/main.log'), lines.join(''));
    return diagnose(home);
  }
  const CONNECTED = 'Quill Chat connected (protocol 2025-06-18)';

  test('is named as connected and not checked, and an editor that is merely installed does not fail', async () => {
    const report = await withLog(CONNECTED);
    expect(ofClient(report)).toEqual(['note client.other-app', 'note client.not-configured']);
    expect([report.exit, report.finding('client.other-app').details.apps]).toEqual([0, ['Quill Chat']]);
  });

  test('no longer counts once the token has been replaced', async () => {
    const report = await withLog(CONNECTED, 'Token replaced; clients with the old one are no longer let in');
    expect(ofClient(report)).toEqual(['note client.not-connected', 'fail client.not-configured']);
  });
});

test('an empty folder, or one that holds only skills, is no install', async () => {
  const { home } = await homeWithStudio();
  home.folder('.cursor');
  home.write('.claude/skills/narraleaf-make-game/SKILL.md', 'skill');
  install(home, '.codex');
  expect((await diagnose(home)).finding('client.not-configured').clients).toEqual(['codex']);
});
