import { expect, test } from 'vitest';
import {
  aboutTheEntry,
  bearer,
  bridgeEntry,
  configure,
  diagnose,
  homeWithStudio,
  HTTP_CLIENTS,
  httpEntry,
} from '../../support/clients.ts';
import { writeProgram } from '../../support/programs.ts';
import { writeSkill } from '../../support/skill.ts';
import { installStudio } from '../../support/studio.ts';

async function expectAllRight(home, clients, options) {
  const run = await diagnose(home, [], options);
  expect([run.exit, run.failures, run.warnings.filter(aboutTheEntry)]).toEqual([0, [], []]);
  const right = run.json.findings.filter(({ id }) => id === 'client.ok').flatMap((finding) => finding.clients);
  expect(new Set(right)).toEqual(new Set(clients));
  return run;
}

test.each([
  ['as Studio gives it', (entry) => entry],
  ['with localhost', (entry) => entry.replace('127.0.0.1', 'localhost')],
  ['with a trailing slash', (entry) => entry.replace('/mcp', '/mcp/')],
  ['with a query', (entry) => entry.replace('/mcp', '/mcp?client=mine')],
  ['with a lower-case bearer', (entry) => entry.replace('Bearer', 'bearer')],
  ['with a lower-case header name', (entry) => entry.replace('Authorization', 'authorization')],
  ['with spaces around the token', (entry) => entry.replace('"Bearer ', '" Bearer   ')],
  ['under another name', (entry) => entry.replace('narraleaf', 'my-novel')],
])('every client’s HTTP entry is right %s', async (_, respell) => {
  const { home, studio } = await homeWithStudio();
  for (const client of HTTP_CLIENTS) {
    const servers = JSON.parse(respell(JSON.stringify({ narraleaf: httpEntry(client, studio) })));
    configure(home, client, undefined, { ...servers, other: bridgeEntry(client, 'not-installed', []) });
  }
  await expectAllRight(home, HTTP_CLIENTS);
});

test.each(['narraleaf', 'studio'])('every client’s bridge is right under the name %s', async (name) => {
  const { home } = await homeWithStudio();
  const executable = installStudio(home);
  const clients = [...HTTP_CLIENTS, 'claude-desktop'];
  for (const client of clients) configure(home, client, undefined, { [name]: bridgeEntry(client, executable) });
  expect((await expectAllRight(home, clients)).finding('client.restart-needed').status).toBe('note');
});

test.each([
  ['claude-code', '${T}'],
  ['claude-code', '${UNSET:-TOKEN}'],
  ['opencode', '{env:T}'],
  ['opencode', '{file:~/token.txt}'],
  ['opencode', '{file:../../token.txt}'],
  ['cursor', '${env:T}'],
  ['gemini', '$T'],
  ['gemini', '${T}'],
  ['vscode', '${env:T}'],
  ['copilot', '$T'],
])('%s takes the token from %s', async (client, reference) => {
  const { home, studio } = await homeWithStudio();
  home.write('token.txt', `${studio.token}\n`);
  configure(home, client, httpEntry(client, { url: studio.url, token: reference.replace('TOKEN', studio.token) }));
  await expectAllRight(home, [client], { env: { T: studio.token } });
});

test.each([
  ['claude-code', '${T}', '.claude/settings.json', (token) => ({ env: { T: token } })],
  ['gemini', '$T', '.gemini/.env', (token) => `T=${token}\n`],
])('%s takes a variable from its own settings', async (client, token, file, content) => {
  const { home, studio } = await homeWithStudio();
  home.write(file, content(studio.token));
  configure(home, client, httpEntry(client, { url: studio.url, token }));
  expect((await expectAllRight(home, [client])).finding('client.ok').details.variable).toBe('T');
});

test.each([
  ['claude-code', ({ url, token }) => ({ type: 'streamable-http', url, headers: bearer(token), disabled: true })],
  ['claude-code', ({ token }) => ({ type: 'http', url: 'http://127.0.0.1:${PORT}/mcp', headers: bearer(token) })],
  ['codex', ({ url }) => ({ url, bearer_token_env_var: 'FROM_DOTENV' })],
  ['codex', ({ url }) => ({ url, env_http_headers: { Authorization: 'HEADER' } })],
  ['codex', ({ url, token }) => ({ url, http_headers: bearer(token), env_http_headers: { Authorization: 'UNSET' } })],
  ['codex', ({ url, token }) => ({ type: 'sse', url, http_headers: bearer(token) })],
  ['opencode', ({ url, token }) => ({ type: 'remote', url, headers: bearer(token), enabled: true, oauth: false })],
  ['cursor', ({ url, token }) => ({ url, headers: bearer(token) })],
  ['gemini', ({ url, token }) => ({ url, headers: bearer(token) })],
  ['gemini', ({ url, token }) => ({ type: 'http', url, headers: bearer(token) })],
  ['gemini', ({ url, token }) => ({ type: 'sse', httpUrl: url, headers: bearer(token) })],
  ['copilot', ({ url, token }) => ({ url, headers: bearer(token), tools: ['*'] })],
])('%s accepts its other form %#', async (client, entry) => {
  const { home, studio } = await homeWithStudio();
  if (client === 'codex') home.write('.codex/.env', `FROM_DOTENV="${studio.token}"\n`);
  configure(home, client, entry(studio));
  await expectAllRight(home, [client], { env: { PORT: String(studio.port), HEADER: `Bearer ${studio.token}` } });
});

test.each([[['--header', 'Authorization:${NARRALEAF_AUTH}']], [['--header-file', '~/headers.txt']]])(
  'mcp-remote is right with %j',
  async (args) => {
    const { home, studio } = await homeWithStudio();
    writeProgram(home.bin, 'npx', 'throw new Error("A config is data: nothing in it may be run.")');
    home.write('headers.txt', `Authorization: Bearer ${studio.token}\n`);
    const env = { NARRALEAF_AUTH: `Bearer ${studio.token}` };
    configure(home, 'claude-desktop', { command: 'npx', args: ['-y', 'mcp-remote@latest', studio.url, ...args], env });
    expect((await expectAllRight(home, ['claude-desktop'])).finding('client.ok').details.transport).toBe('mcp-remote');
  },
);

test.each([
  ['claude-code', 'CLAUDE_CONFIG_DIR', 'moved', 'moved/.claude.json'],
  ['claude-code', 'UNUSED', '', '.claude/.config.json'],
  ['opencode', 'OPENCODE_CONFIG', 'moved.json', 'moved.json'],
  ['opencode', 'OPENCODE_CONFIG_DIR', 'moved', 'moved/opencode.json'],
  ['opencode', 'UNUSED', '', '.opencode/opencode.json'],
  ['opencode', 'UNUSED', '', '.config/opencode/opencode.jsonc'],
  ['copilot', 'COPILOT_HOME', 'moved', 'moved/mcp-config.json'],
])('%s with %s=%s reads %s, which beats a stale usual file', async (client, variable, value, file) => {
  const { home, studio } = await homeWithStudio();
  const usual = configure(home, client, httpEntry(client, studio));
  home.write(file, home.read(usual));
  configure(home, client, httpEntry(client, { url: 'http://127.0.0.1:54080/mcp', token: 'stale' }));
  await expectAllRight(home, [client], { env: { [variable]: home.at(value) } });
});

test('a token that a helper supplies is skipped, and the helper is not run', async () => {
  const { home, studio } = await homeWithStudio({ log: false });
  const helper = writeProgram(
    home.bin,
    'helper',
    `require('node:fs').writeFileSync(${JSON.stringify(home.at('ran'))}, '')`,
  );
  configure(home, 'claude-code', { type: 'http', url: studio.url, headersHelper: helper });
  configure(home, 'vscode', httpEntry('vscode', { url: studio.url, token: '${input:token}' }));
  configure(home, 'cursor', { command: helper });
  const before = home.snapshot();
  const run = await diagnose(home);
  expect(run.failures).toEqual([]);
  expect(run.json.findings.filter(({ id }) => id === 'client.unchecked').map(({ details }) => details.reason)).toEqual([
    'computed-value',
    'unknown-command',
    'computed-value',
  ]);
  expect(home.snapshot()).toEqual(before);
});

test('a broken second entry beside one that works is only a warning', async () => {
  const { home, studio } = await homeWithStudio();
  const narraleaf = httpEntry('cursor', { url: 'http://127.0.0.1:54080/mcp', token: studio.token });
  configure(home, 'cursor', undefined, { narraleaf, studio: httpEntry('cursor', studio) });
  const run = await diagnose(home);
  expect(run).toMatchObject({ failures: [], warnings: ['client.port-mismatch'] });
  expect(run.finding('client.port-mismatch').summary).toMatch(/That entry is not the one used in this folder$/);
});

test('a client is told to restart until Studio’s log shows it connected, and then when that was', async () => {
  const { home, studio } = await homeWithStudio();
  configure(home, 'codex', httpEntry('codex', studio));
  expect((await expectAllRight(home, ['codex'])).finding('client.restart-needed')).toMatchObject({
    status: 'note',
    clients: ['codex'],
    fixable: false,
  });

  const params = {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'codex-mcp-client', version: '1' },
  };
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params });
  await fetch(studio.url, { method: 'POST', headers: bearer(studio.token), body });
  const run = await expectAllRight(home, ['codex']);
  expect(run.finding('client.restart-needed')).toBeUndefined();
  expect(run.finding('client.ok').summary).toBe('Settings are right (HTTP). Last connected just now');
});

test('while Studio is down, a tick claims only that the settings are right', async () => {
  const { home, studio } = await homeWithStudio();
  configure(home, 'codex', httpEntry('codex', studio));
  await studio.quit();
  const run = await diagnose(home);
  expect(run.failures).toEqual(['studio.not-running']);
  expect(run.finding('client.ok').summary).toBe('Settings are right (HTTP), waiting for Studio');
});

test('a healthy report for eight clients fits one screen', async () => {
  const { home } = await homeWithStudio();
  configure(home, 'gemini', undefined, {});
  await home.run(['setup', ...HTTP_CLIENTS, 'claude-desktop']);
  for (const folder of ['.claude/skills', '.agents/skills']) writeSkill(home, folder);
  await expectAllRight(home, [...HTTP_CLIENTS, 'claude-desktop']);
  expect((await home.run(['doctor'])).stdout.trimEnd().split('\n').length).toBeLessThanOrEqual(25);
});
