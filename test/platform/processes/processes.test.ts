import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { currentHost } from '../../../src/platform/host.ts';
import { listProcesses } from '../../../src/platform/processes/list.ts';
import { makeHost } from '../../support/host.ts';
import { HANG, makeToolHost } from '../../support/programs.ts';
import { ENGLISH, LOCALES } from '../../support/system/windows-output.ts';

const STUDIO = 'NarraLeaf Studio.exe';
const ofStudio = (name) => name === STUDIO;
const needsPosix = (skip) => skip(process.platform === 'win32', 'a stand-in for a Unix tool needs a Unix system');

test('this very process is listed', async () => {
  const found = (await listProcesses(currentHost())).find(({ pid }) => pid === process.pid);
  expect(found.name).toContain(path.parse(process.execPath).name);
});

describe('on Windows', () => {
  test.for(LOCALES)('names are read in $name, without PowerShell', async (locale) => {
    const { host, tool } = makeToolHost('win32');
    tool('tasklist', { csv: locale.tasklist(['System', 4], [locale.program, 7312]) });
    tool('chcp', { '': locale.chcp });
    const powershell = tool('powershell', {});

    expect(await listProcesses(host, ofStudio)).toEqual([
      { pid: 4, name: 'System' },
      { pid: 7312, name: locale.program },
    ]);
    expect(powershell()).toEqual([]);
  });

  const bridge = { ProcessId: 8, ExecutablePath: 'C:\\作者\\s.exe', CommandLine: '"C:\\作者\\s.exe" --mcp-stdio' };
  const known = { executable: bridge.ExecutablePath, commandLine: bridge.CommandLine };
  test.for([
    ['one result', JSON.stringify(bridge), known],
    ['several, after a BOM', `\ufeff${JSON.stringify([bridge, { ...bridge, ProcessId: 9 }])}\r\n`, known],
    ['an elevated process', JSON.stringify({ ProcessId: 8, ExecutablePath: null, CommandLine: null }), {}],
    ['silence', '', {}],
    ['an error text', 'Get-CimInstance : Access denied', {}],
  ])('a wanted command line is taken from PowerShell, or left unknown: %s', async ([, output, details]) => {
    const { host, tool } = makeToolHost('win32');
    tool('tasklist', { csv: ENGLISH.tasklist(['System', 4], [STUDIO, 8]) });
    tool('powershell', { "-Filter 'ProcessId=8'": output });
    expect(await listProcesses(host, ofStudio)).toEqual([
      { pid: 4, name: 'System' },
      { pid: 8, name: STUDIO, ...details },
    ]);
  });

  test.for([
    ['is missing', undefined],
    ['is silent', {}],
    ['hangs', { csv: HANG }],
    ['gives a sentence', { csv: 'INFO: No tasks are running.\r\n' }],
  ])('the list is unknown when tasklist %s', async ([, replies]) => {
    const { host, tool } = makeToolHost('win32');
    if (replies) tool('tasklist', replies);
    expect(await listProcesses(host)).toBeUndefined();
  });
});

test('on macOS a name with spaces stays whole', async ({ skip }) => {
  needsPosix(skip);
  const executable = '/Applications/NarraLeaf Studio.app/Contents/MacOS/NarraLeaf Studio';
  const { host, tool } = makeToolHost('darwin');
  expect(await listProcesses(host)).toBeUndefined();

  tool('ps', { 'comm=': `  812 ${executable}\n10001 -zsh\n`, 'args=': `  812 ${executable} --mcp-stdio\n` });
  expect(await listProcesses(host)).toEqual([
    { pid: 812, name: 'NarraLeaf Studio', executable, commandLine: `${executable} --mcp-stdio` },
    { pid: 10_001, name: '-zsh' },
  ]);
});

test("on Linux a name is whole, also after Electron's rewriting, and ended processes are left out", async () => {
  const { host, write } = makeHost('linux');
  expect(await listProcesses(host)).toBeUndefined();

  write('/proc/10/cmdline', '/opt/my apps/narraleaf-studio\0--mcp-stdio\0');
  write('/proc/11/cmdline', '/opt/narraleaf-studio --type=renderer --dir=/a/b\0\0\0');
  write('/proc/12/cmdline', '');
  expect(await listProcesses(host)).toEqual([
    { pid: 10, name: 'narraleaf-studio', commandLine: '/opt/my apps/narraleaf-studio --mcp-stdio' },
    { pid: 11, name: 'narraleaf-studio', commandLine: '/opt/narraleaf-studio --type=renderer --dir=/a/b' },
  ]);
});

test("under WSL the list has Windows' processes, and is unknown without them", async ({ skip }) => {
  needsPosix(skip);
  const { host, tool } = makeToolHost('linux', { env: { WSL_DISTRO_NAME: 'Ubuntu' } });
  expect(await listProcesses(host)).toBeUndefined();

  tool('tasklist.exe', { csv: ENGLISH.tasklist([STUDIO, 8]) });
  expect(await listProcesses(host)).toContainEqual({ pid: 8, name: STUDIO });
});
