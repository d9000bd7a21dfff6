import { expect, test } from 'vitest';
import { readRegistry } from '../../src/platform/registry.ts';
import { HANG, makeToolHost } from '../support/programs.ts';
import { JAPANESE, LOCALES } from '../support/windows-output.ts';

const KEY = 'HKCU\\Software\\Example';

test.for(LOCALES)('values are read in $name', async (locale) => {
  const { host, tool } = makeToolHost('win32');
  tool('chcp', { '': locale.chcp });
  tool('reg', {
    [`query ${KEY}`]: locale.lines(
      '',
      'HKEY_CURRENT_USER\\Software\\Example',
      `    Install Location    REG_SZ    C:\\My    Apps\\${locale.program}`,
      '    Count    REG_DWORD    0x1f',
      '    Empty    REG_SZ    ',
      '',
      'HKEY_CURRENT_USER\\Software\\Example\\Subkey',
    ),
  });
  expect(await readRegistry(host, KEY)).toEqual({
    'Install Location': `C:\\My    Apps\\${locale.program}`,
    Count: 31,
    Empty: '',
  });
});

test('in an unknown code page, letters are marked as lost and not guessed', async () => {
  const { host, tool } = makeToolHost('win32');
  tool('reg', { query: JAPANESE.lines('    Folder    REG_SZ    C:\\あ') });
  expect(await readRegistry(host, KEY)).toEqual({ Folder: 'C:\\\ufffd\ufffd' });
});

test.for([
  ['finds no such key', { query: { exit: 1 } }, {}],
  ['is missing', undefined, undefined],
  ['is silent', {}, undefined],
  ['hangs', { query: HANG }, undefined],
])('no values are told from no answer when reg %s', async ([, replies, expected]) => {
  const { host, tool } = makeToolHost('win32');
  if (replies) tool('reg', replies);
  expect(await readRegistry(host, KEY)).toEqual(expected);
});
