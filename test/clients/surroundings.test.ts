import { expect, test } from 'vitest';
import { Secret } from '../../src/model/secret.ts';
import { observeClients } from '../../src/workflows/observe-clients.ts';
import { configOf, httpEntry } from '../support/clients.ts';
import { makeHost } from '../support/host.ts';
import { judgeAndJoin } from '../support/judge.ts';

const STUDIO = { url: 'http://127.0.0.1:47219/mcp', token: 'A'.repeat(43) };
const FILES = { gemini: '.gemini/settings.json', copilot: '.copilot/mcp-config.json' };

/** Diagnoses a client with a correct entry. Returns its failures and warnings, except ids that end in `-limit`. */
function problems(client, { platform = 'linux', top, files = {}, env }) {
  const { host, write } = makeHost(platform, { env: { GEMINI_CLI_TRUST_WORKSPACE: 'true', ...env } });
  write(FILES[client], { ...configOf(client, { narraleaf: httpEntry(client, STUDIO) }), ...top });
  for (const [file, content] of Object.entries(files)) write(file, content);
  const link = {
    profileDir: 'p',
    standardProfileDir: 'p',
    port: 47219,
    token: new Secret(STUDIO.token),
    endpoint: 'serving',
  };
  const evidence = { link, activity: { connections: [], events: [] }, exposure: new Map() };
  return judgeAndJoin(observeClients(host, link, [client]).clients, evidence, true)
    .filter(({ id, status }) => ['fail', 'warn'].includes(status) && !id.endsWith('-limit'))
    .map(({ id, status }) => `${status} ${id}`);
}

test.each([
  ['linux', 'docker', undefined, true],
  ['linux', { enabled: true, command: 'podman' }, undefined, true],
  ['linux', { enabled: false, command: 'podman' }, undefined, false],
  ['linux', 'docker', 'false', false],
  ['linux', false, ' Docker', true],
  ['win32', true, undefined, true],
  ['win32', 'windows-native', undefined, false],
  ['darwin', true, undefined, false],
])(
  'on %s, with the sandbox %j and GEMINI_SANDBOX %j, Gemini CLI is in a container: %s',
  (platform, sandbox, GEMINI_SANDBOX, isInside) => {
    const found = problems('gemini', { platform, top: { tools: { sandbox } }, env: { GEMINI_SANDBOX } });
    expect(found).toEqual(isInside ? ['warn client.runs-elsewhere'] : []);
  },
);

test("the proxy in Copilot CLI's settings would get the token, unless loopback is exempt", () => {
  const files = { '.copilot/settings.json': { proxyUrl: 'http://127.0.0.1:7890' } };
  expect(problems('copilot', { files })).toEqual(['fail network.proxy']);
  expect(problems('copilot', { files, env: { NO_PROXY: '127.0.0.1' } })).toEqual([]);
});

test.each([
  [{ deniedMcpServers: [{ serverName: 'narraleaf' }] }, ['warn client.disabled']],
  [{ allowedMcpServers: [] }, ['warn client.disabled']],
  [{ allowedMcpServers: [{ serverUrl: 'http://127.0.0.1:*' }] }, []],
])("an administrator's %j for Copilot CLI gives %j", (policy, expected) => {
  expect(problems('copilot', { files: { '/etc/github-copilot/managed-settings.json': policy } })).toEqual(expected);
});
