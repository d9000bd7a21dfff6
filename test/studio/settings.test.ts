import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { locateProfile } from '../../src/studio/profile.ts';
import { mayMigrate, readSettings } from '../../src/studio/settings.ts';
import { makeHost } from '../support/host.ts';

const PROFILE = 'AppData\\Roaming\\NarraLeaf Studio';
const TOKEN = 'Zq8'.repeat(14);

function read(content) {
  const { host, write } = makeHost('win32');
  write(`${PROFILE}\\agent-mcp.json`, content);
  return readSettings(host, locateProfile(host));
}

test('every field of a current file is read, and the token cannot be printed', () => {
  const { settings } = read({
    schemaVersion: 2,
    enabled: true,
    allowWrites: true,
    fullAccess: true,
    port: 20_001,
    token: TOKEN,
    url: 'http://127.0.0.1:20002/mcp',
    allowedImportRoots: [{ path: 'D:\\素材', bookmark: 'x' }, 'D:\\bare', { path: 'D:\\素材' }, null],
    blockedPluginTools: ['a.b', 'a.b', '', 'x'.repeat(201), 3],
  });
  const { token, ...rest } = settings;
  expect(rest).toEqual({
    schemaVersion: 2,
    enabled: true,
    allowWrites: true,
    fullAccess: true,
    port: 20_001,
    urlPort: 20_002,
    allowedImportRoots: ['D:\\素材'],
    blockedPluginTools: ['a.b'],
  });
  expect(token.reveal()).toBe(TOKEN);
  expect(JSON.stringify(settings) + inspect(settings, { showHidden: true })).not.toContain(TOKEN);
});

test('a value of the wrong type counts as the default, and is named', () => {
  const wrong = { schemaVersion: '2', enabled: 'true', allowWrites: 1, port: '20001', token: 'x'.repeat(31), url: 5 };
  expect(read({ ...wrong, allowedImportRoots: ['D:\\bare'] }).ignored).toEqual([
    'enabled',
    'allowWrites',
    'port',
    'token',
    'allowedImportRoots',
  ]);
  expect(read({ enabled: false, port: 47_219, token: TOKEN }).ignored).toEqual([]);
  expect(read(wrong).settings).toEqual({
    schemaVersion: 1,
    enabled: false,
    allowWrites: false,
    fullAccess: false,
    port: 47_219,
    allowedImportRoots: [],
    blockedPluginTools: [],
  });
});

test.for([
  [1023, 47_219],
  [1024, 1024],
  [65_535, 65_535],
  [65_536, 47_219],
  [2000.5, 47_219],
])('the port %d is read as %d', ([port, expected]) => {
  expect(read({ port }).settings.port).toBe(expected);
});

test.for(['http://example.test:20002/mcp', 'http://127.0.0.1:20002@example.test/mcp', 'http://127.0.0.1:80/mcp'])(
  'the url %s, which Studio never writes, names no port',
  (url) => {
    expect(read({ url }).settings.urlPort).toBeUndefined();
  },
);

test.for([
  [{ port: 54_080 }, true],
  [{ schemaVersion: 1, port: 54_080 }, true],
  [{ schemaVersion: 1, port: 54_081 }, false],
  [{ schemaVersion: 2, port: 54_080 }, false],
])('whether %j may be migrated is %s', ([file, expected]) => {
  expect(mayMigrate(read(file).settings)).toBe(expected);
});

test.for([
  ['CRLF and tabs', '{\r\n\t"port": 20001\r\n}\r\n'],
  ['a key written twice', '{"port": 20000, "port": 20001}'],
  [
    'a CP932 folder name',
    Buffer.from('{"port": 20001, "allowedImportRoots": [{"path": "\x91\x66\x8D\xDE"}]}', 'latin1'),
  ],
])('a file with %s is read, as Studio reads it', ([, content]) => {
  expect(read(content).settings.port).toBe(20_001);
});

test.for([
  ['a BOM', '\uFEFF{"port": 20001}', 'bom', true],
  ['UTF-16LE', Buffer.from('\uFEFF{"port": 20001}', 'utf16le'), 'encoding', true],
  ['UTF-16BE', Buffer.from('\uFEFF{"port": 20001}', 'utf16le').swap16(), 'encoding', true],
  ['a BOM and a comma too many', '\uFEFF{"port": 20001,}', 'bom', false],
  ['a comma too many', '{"port": 20001,}', 'trailing-comma', false],
  ['its end cut off', '{"port": 20001, "tok', 'truncated', false],
  ['nothing in it', '', 'empty', false],
  ['a list', '[]', 'not-an-object', false],
])('a file with %s is damaged', ([, content, cause, encodingOnly]) => {
  expect(read(content)).toMatchObject({ kind: 'damaged', damage: { cause }, encodingOnly });
});

test('a missing profile, a missing file and a folder in its place are told apart', () => {
  const { host, folder } = makeHost('win32');
  const look = () => readSettings(host, locateProfile(host));
  expect(look()).toEqual({ kind: 'no-profile' });
  folder(PROFILE);
  expect(look()).toEqual({ kind: 'missing' });
  folder(`${PROFILE}\\agent-mcp.json`);
  expect(look()).toMatchObject({ kind: 'damaged', damage: { cause: 'not-a-file' } });
});
