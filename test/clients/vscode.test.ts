import { describe, expect, test } from 'vitest';
import { clientOf } from '../../src/clients/index.ts';
import { createReader } from '../../src/clients/reading/reader.ts';
import { setValue } from '../../src/config-file/edit.ts';
import { Secret } from '../../src/model/secret.ts';
import { withClientFixes } from '../../src/repairs/index.ts';
import { observeClients } from '../../src/workflows/observe-clients.ts';
import { httpEntry } from '../support/clients.ts';
import { makeHost } from '../support/host.ts';
import { judgeAndJoin } from '../support/judge.ts';

const STUDIO = { url: 'http://127.0.0.1:47219/mcp', token: 'A'.repeat(43) };
const RIGHT = httpEntry('vscode', STUDIO);
const OLD = httpEntry('vscode', { ...STUDIO, url: 'http://127.0.0.1:54080/mcp' });
const USER = 'C:\\Users\\quillwright\\AppData\\Roaming\\Code\\User';

const servers = (narraleaf) => ({ servers: { narraleaf } });
const destination = (host) => clientOf('vscode').destinations(createReader(host)).user.target;

function judge(host, more) {
  const link = {
    profileDir: 'p',
    standardProfileDir: 'p',
    port: 47219,
    token: new Secret(STUDIO.token),
    endpoint: 'serving',
  };
  const evidence = { link, activity: { connections: [], events: [] }, exposure: { get: () => 'outside' }, ...more };
  const findings = judgeAndJoin(observeClients(host, link, ['vscode']).clients, evidence, true);
  return withClientFixes(findings, evidence).filter(({ status }) => status !== 'note');
}
const brief = (...args) => judge(...args).map(({ id, status, file }) => [id, status, file]);

describe('a folder that opens with a profile', () => {
  const OWN = `${USER}\\profiles\\-1a\\mcp.json`;
  function withProfile({ cwd = '小説 1\\chapter', useDefaultFlags, standard = RIGHT, own } = {}) {
    const { host, write } = makeHost('win32', { cwd });
    write(`${USER}\\globalStorage\\storage.json`, {
      userDataProfiles: [{ name: 'Writing', location: '-1a', useDefaultFlags }],
      profileAssociations: { workspaces: { 'file:///c%3A/Users/quillwright/%E5%B0%8F%E8%AA%AC%201': '-1a' } },
    });
    write(`${USER}\\mcp.json`, servers(standard));
    write(OWN, servers(own));
    return host;
  }

  test("does not get the default profile's entry, which is copied and left in place", () => {
    const host = withProfile();
    expect(brief(host)).toEqual([['client.entry-misplaced', 'fail', `${USER}\\mcp.json`]]);
    expect(judge(host)[0].fix.edits.map(({ kind, target }) => [kind, target.file])).toEqual([['set', OWN]]);
  });

  test("is judged by that profile's entry alone", () => {
    expect(brief(withProfile({ own: OLD }))).toEqual([['client.port-mismatch', 'fail', OWN]]);
    expect(brief(withProfile({ own: RIGHT, standard: OLD }))).toEqual([['client.ok', 'ok', OWN]]);
  });

  test("gets the default profile's entry when the profile shares its servers", () => {
    const host = withProfile({ own: OLD, useDefaultFlags: { mcp: true } });
    expect(brief(host)).toEqual([['client.ok', 'ok', `${USER}\\mcp.json`]]);
  });

  test('does not decide for other folders', () => {
    expect(brief(withProfile({ cwd: 'other', own: OLD }))).toEqual([['client.ok', 'ok', `${USER}\\mcp.json`]]);
  });
});

describe('under WSL', () => {
  const WINDOWS = '/mnt/c/Users/quillwright/AppData/Roaming/Code/User/mcp.json';
  const REMOTE = '/home/quillwright/.vscode-server/data/User/mcp.json';
  function underWsl(file, entry) {
    const { host, write, folder } = makeHost('linux', { env: { WSL_DISTRO_NAME: 'Ubuntu' } });
    folder('.vscode-server');
    folder('/mnt/c/Users/quillwright/AppData/Roaming');
    write(file, servers(entry));
    return host;
  }

  test("Windows' file is read, and its entry reaches Studio even when WSL cannot", () => {
    expect(brief(underWsl(WINDOWS, RIGHT), { behindWsl: true })).toEqual([['client.ok', 'ok', WINDOWS]]);
  });

  test("a wrong entry in Windows' file is never replaced by a path of WSL's", () => {
    const [{ fix }] = judge(underWsl(WINDOWS, { type: 'http' }), { behindWsl: true, executable: '/mnt/c/Studio.exe' });
    expect(fix.edits).toMatchObject([{ target: { file: WINDOWS }, value: { url: STUDIO.url } }]);
  });

  test("the server's file is read and written, and ~/.config/Code is not", () => {
    expect(brief(underWsl(REMOTE, RIGHT))).toEqual([['client.ok', 'ok', REMOTE]]);
    const host = underWsl('.config/Code/User/mcp.json', RIGHT);
    expect(brief(host)).toEqual([['client.entry-misplaced', 'fail', '/home/quillwright/.config/Code/User/mcp.json']]);
    expect(destination(host).file).toBe(REMOTE);
  });
});

test.each([
  ['the type streamable-http', `${USER}\\mcp.json`, servers({ ...RIGHT, type: 'streamable-http' })],
  ['the type sse', `${USER}\\mcp.json`, servers({ ...RIGHT, type: 'sse' })],
  ['full-width spaces', `${USER}\\mcp.json`, JSON.stringify(servers(RIGHT), null, '\u3000')],
  [
    'a number and null in env',
    `${USER}\\mcp.json`,
    servers({ command: 'C:\\NarraLeaf Studio.exe', args: ['--mcp-stdio'], env: { A: 1, B: null } }),
  ],
  [
    "the type local in Copilot's file, where COPILOT_HOME says",
    'D:\\copilot\\mcp-config.json',
    { mcpServers: { narraleaf: { type: 'local', command: 'C:\\NarraLeaf Studio.exe', args: ['--mcp-stdio'] } } },
  ],
])('VS Code works with %s', (_, file, content) => {
  const { host, write } = makeHost('win32', { env: { COPILOT_HOME: 'D:\\copilot' } });
  write('C:\\NarraLeaf Studio.exe', '');
  write(`${USER}\\settings.json`, { 'chat.mcp.discovery.enabled': { copilot: true } });
  write(file, content);
  expect(brief(host)).toEqual([['client.ok', 'ok', file]]);
});

describe("an entry that only Copilot CLI's file has", () => {
  function withDiscovery(discovery) {
    const { host, write } = makeHost('win32');
    write(`${USER}\\settings.json`, { 'chat.mcp.discovery.enabled': discovery });
    write('.copilot\\mcp-config.json', { mcpServers: { narraleaf: RIGHT } });
    return judge(host);
  }

  test.each([true, { copilot: true }])('is right when discovery is %j', (discovery) => {
    expect(withDiscovery(discovery)).toMatchObject([{ id: 'client.ok' }]);
  });

  test.each([undefined, { windsurf: true }, false, { copilot: false }])(
    'is no entry when discovery is %j',
    (discovery) => {
      expect(withDiscovery(discovery)).toMatchObject([{ id: 'client.not-configured' }]);
    },
  );
});

test('an edit leaves full-width spaces as they are', () => {
  const text = (url) => `{\n\u3000"servers":\u3000{"narraleaf": {\u3000"url": "${url}"\u3000}}\n}\n`;
  const { syntax } = destination(makeHost('win32').host);
  expect(setValue(Buffer.from(text('old')), syntax, ['servers', 'narraleaf'], { url: 'new' }).toString()).toBe(
    text('new'),
  );
});

test('an entry under mcp.servers in settings.json is said to be there', () => {
  const { host, write } = makeHost('win32');
  const file = write(`${USER}\\settings.json`, { mcp: servers(RIGHT) });
  expect(brief(host)).toEqual([['client.entry-misplaced', 'fail', file]]);
});

test('an entry that only another edition has is not laid under this one', () => {
  const { host, write } = makeHost('win32', { cwd: 'novel' });
  const workspaces = { 'file:///c%3A/Users/quillwright/novel': '__default__profile__' };
  write(`${USER}\\globalStorage\\storage.json`, { profileAssociations: { workspaces } });
  const file = write('AppData\\Roaming\\VSCodium\\User\\mcp.json', servers(RIGHT));
  expect(brief(host)).toEqual([['client.entry-misplaced', 'fail', file]]);
});
