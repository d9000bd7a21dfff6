import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KnownSecrets, Secret } from '../../src/model/secret.ts';
import { createMask, hideTokensIn, registerTokensIn } from '../../src/report/mask/index.ts';
import { makeHost } from '../support/host.ts';

const maskOn = (platform, account) => createMask(makeHost(platform, { account }).host);

test.each([
  ['linux', '/home/quillwright', '~'],
  ['linux', '/home/quillwright/.codex/config.toml', '~/.codex/config.toml'],
  ['linux', "open '/home/quillwright/a' and /home/quillwright.", "open '~/a' and ~."],
  ['linux', 'file:///home/quillwright/a', 'file://~/a'],
  ['linux', '/home/quillwright2/a', '/home/<user>/a'],
  ['linux', '/tmp/claude/-home-quillwright-novels', '/tmp/claude/-home-<user>-novels'],
  ['linux', '/media/quillwright/usb', '/media/<user>/usb'],
  ['linux', '/mnt/c/Users/Taro Yamada/AppData/Roaming', '/mnt/c/Users/<user>/AppData/Roaming'],
  ['linux', '/home/linuxbrew/bin/node', '/home/linuxbrew/bin/node'],
  ['darwin', '/users/QUILLWRIGHT/Library', '~/Library'],
  ['darwin', '/Users/Shared/Studio.app', '/Users/Shared/Studio.app'],
  ['win32', 'C:\\Users\\quillwright\\.claude.json', '~\\.claude.json'],
  ['win32', 'c:/users/QuillWright/novels', '~/novels'],
  ['win32', 'C:\\\\Users\\\\quillwright\\\\a', '~\\\\a'],
  ['win32', 'C:\\Users\\QUILLW~1\\AppData', 'C:\\Users\\<user>\\AppData'],
  ['win32', 'D:\\Novels by quillwright\\a', 'D:\\Novels by <user>\\a'],
  ['win32', '\\\\wsl.localhost\\Ubuntu\\home\\taro\\a', '\\\\wsl.localhost\\Ubuntu\\home\\<user>\\a'],
])('on %s, %s is shown as %s', (platform, text, shown) => {
  const mask = maskOn(platform, 'quillwright');
  expect(mask(text)).toBe(shown);
  expect(mask(shown)).toBe(shown);
});

test('the home is also known by its real path', () => {
  const { host } = makeHost('linux');
  const mask = createMask({ ...host, files: { ...host.files, realPath: () => '/srv/disk2/q' } });
  expect(mask('/srv/disk2/q/.claude.json')).toBe('~/.claude.json');
});

test('a Japanese account is masked in either Unicode form', () => {
  const mask = maskOn('darwin', 'かがみ');
  expect(mask('/Users/かがみ/小説'.normalize('NFD'))).toBe('~/小説');
  expect(mask('/Volumes/SSD/かがみの作品')).toBe('/Volumes/SSD/<user>の作品');
});

test.each(['山田　花子', '花子(仕事)', '王', "O'Neil"])('no part of the Windows account %s is shown', (account) => {
  const paths = (name) => [
    `D:\\Users\\${name}\\a`,
    `/c/Users/${name}/a`,
    `\\\\nas\\home\\${name}\\a`,
    `D:\\原稿\\${name}`,
  ];
  expect(maskOn('win32', account)(paths(account))).toEqual(paths('<user>'));
  expect(maskOn('win32', 'other')(`C:\\Users\\${account}\\王国`)).toBe('C:\\Users\\<user>\\王国');
  expect(maskOn('win32', account)('D:\\王国\\女王')).toBe('D:\\王国\\女王');
});

test.each(['root', 'user', 'a', 'claude', 'codex', 'studio'])(
  'an account called %s mangles no other word',
  (account) => {
    const mask = maskOn('linux', account);
    const ordinary = [
      'a root user ran claude',
      'studio.listening',
      'claude-code',
      '/usr/local/bin/claude',
      '~/.claude.json',
      '~/.codex/config.toml',
      '~/.config/Code/User/mcp.json',
      '~/.config/NarraLeaf Studio/a/root',
    ];
    expect(mask(ordinary)).toEqual(ordinary);
    expect(mask([`/home/${account}/x`, `/media/${account}/x`])).toEqual(['~/x', '/media/<user>/x']);
  },
);

test.each(['', '/'])('a home of "%s" turns no path into ~', (home) => {
  expect(createMask({ ...makeHost('linux').host, home })('/etc/codex/config.toml')).toBe('/etc/codex/config.toml');
});

test.each([
  ['http://me:hunter2@proxy:8080/', 'http://<hidden>@proxy:8080/'],
  ['via socks5://me:p@ss/w#rd@10.0.0.1:1080 now', 'via socks5://<hidden>@10.0.0.1:1080 now'],
  ['http://me:12/34@proxy:8080', 'http://<hidden>@proxy:8080'],
  ['me:hunter2@proxy.example:8080', '<hidden>@proxy.example:8080'],
  ['http://127.0.0.1:47219/mcp?token=old', 'http://127.0.0.1:47219/mcp?<hidden>'],
  ['http://127.0.0.1:47219/mcp', 'http://127.0.0.1:47219/mcp'],
  ['https://example.com/@scope/name', 'https://example.com/@scope/name'],
  ['mcp-remote@latest', 'mcp-remote@latest'],
])('the address %s is shown as %s', (text, shown) => {
  expect(maskOn('linux', 'quillwright')(text)).toBe(shown);
});

test('a secret is hidden in keys and values, also when a colour code splits it', () => {
  const secret = new Secret('planted-secret-value');
  const { host } = makeHost('linux');
  host.secrets.add(secret);
  const masked = createMask(host)({
    'planted-secret-value': ['/x/planted-secret-value', 'planted-\x1b[0msecret-value', 7, null],
    secret,
  });
  expect(JSON.stringify(masked)).toBe('{"<hidden>":["/x/<hidden>","<hidden>",7,null],"secret":"<hidden>"}');
});

test('text stays on one line, with no code that a terminal would obey', () => {
  const mask = maskOn('linux', 'quillwright');
  expect(mask('a\r\nb\x1b[31mc\x1b]0;t\x07\x9b\u202ed')).toBe('a bc\ufffd]0;t\ufffd\ufffd\ufffdd');
  const units = fc.constantFrom(...'\x1b[;0m]\n\r\t\0\x7f\x85\x9b\u202e\u2066\u2028/a語'.split(''));
  fc.assert(
    fc.property(fc.string({ unit: units }), (text) => !/[\p{Cc}\p{Bidi_Control}\p{Zl}]/u.test(mask(text))),
    { seed: 1 },
  );
});

test('a word shaped like a token is hidden, and a long tool name is not', () => {
  const token = `Ab-${'x'.repeat(39)}_`;
  const tool = 'mcp__narraleaf__gallery_list_unlocked_items';
  expect(hideTokensIn(`Bearer ${token}, ${tool}`)).toBe(`Bearer <hidden>, ${tool}`);
  const secrets = new KnownSecrets();
  registerTokensIn(secrets, `--token=${token} ${tool}`);
  expect(secrets.scrub(`${token} ${tool}`)).toBe(`<hidden> ${tool}`);
});
