import { expect, test } from 'vitest';
import { httpEntry } from '../support/clients.ts';
import { render } from '../support/scenario.ts';
import { ACCOUNT } from '../support/home.ts';
import { machineWith, TOKEN, URL } from './from-documents/machine.ts';
import { WINDOWS_PATH_ROWS } from './observed/windows-paths.ts';

const PROJECT = `C:\\Users\\${ACCOUNT}\\小説Ａ Garden`;
/** Lists the upper- and lower-case spellings of `path` that the tests use. Our fake disk is case-sensitive. */
const spellingsOf = (path) => [path, path.replace('Garden', 'garden'), path.replace('Ａ', 'ａ')];

test.for(WINDOWS_PATH_ROWS)('on Windows we agree with $client about $title', ({ client, files, cwd, ...row }) => {
  const given = Object.entries(files(PROJECT, httpEntry(client, { url: URL, token: TOKEN })));
  const machine = machineWith(client, {
    cwd: cwd(PROJECT),
    folders: spellingsOf(PROJECT),
    files: Object.fromEntries(
      given.flatMap(([file, value]) => spellingsOf(file).map((each) => [each, render(file, value)])),
    ),
  });

  expect(machine.problems().filter((each) => each.startsWith('fail'))).toEqual(row.failures.map((id) => `fail ${id}`));
  expect(machine.findings().some(({ id }) => id === 'client.disabled')).toBe(row.isBlocked);
});
