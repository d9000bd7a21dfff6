import { expect, test } from 'vitest';
import { httpEntry } from '../support/clients.ts';
import { render } from '../support/scenario.ts';
import { ACCOUNT } from '../support/home.ts';
import { machineWith, TOKEN, URL } from './from-documents/machine.ts';
import { WINDOWS_PATH_ROWS } from './observed/windows-paths.ts';

const PROJECT = `C:\\Users\\${ACCOUNT}\\小説Ａ Garden`;

test.for(WINDOWS_PATH_ROWS)('on Windows we agree with $client about $title', ({ client, files, cwd, ...row }) => {
  const given = Object.entries(files(PROJECT, httpEntry(client, { url: URL, token: TOKEN })));
  const machine = machineWith(client, {
    cwd: cwd(PROJECT),
    // Windows finds the folder under either name, and the simulated disk does not.
    folders: [PROJECT.replace('Garden', 'garden')],
    files: Object.fromEntries(given.map(([file, value]) => [file, render(file, value)])),
  });

  expect(machine.problems().filter((each) => each.startsWith('fail'))).toEqual(row.failures.map((id) => `fail ${id}`));
  expect(machine.findings().some(({ id }) => id === 'client.disabled')).toBe(row.isBlocked);
});
