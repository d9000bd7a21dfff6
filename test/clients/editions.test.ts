import { describe, expect, test } from 'vitest';
import { withoutAliases } from '../../src/clients/aliases.ts';
import { CLIENT_IDS, clientOf } from '../../src/clients/index.ts';
import { programOf } from '../../src/clients/installed.ts';
import { isInstalled } from '../../src/clients/observe.ts';
import { createReader } from '../../src/clients/reading/reader.ts';
import { AUTH, holding, machineWith, URL } from './from-documents/machine.ts';

const PATH = 'C:\\bin';
const hostWith = (names) =>
  machineWith('trae', { files: Object.fromEntries(names.map((name) => [name, {}])), env: { PATH } }).host;
const listed = (host) => CLIENT_IDS.filter((id) => isInstalled(createReader(host), clientOf(id)));
const trae = (folder) => `AppData/Roaming/${folder}/User/settings.json`;

test.each([
  [[trae('TRAE SOLO CN')], ['trae']],
  [
    [trae('Trae CN'), trae('TRAE SOLO CN')],
    ['trae', 'trae-work-cn'],
  ],
  [['Trae', 'Trae CN', 'TRAE SOLO', 'TRAE SOLO CN'].map(trae), ['trae', 'trae-cn', 'trae-work', 'trae-work-cn']],
  [[trae('Trae'), 'novel/.trae/mcp.json'], ['trae']],
  [['.workbuddy-ai/mcp.json'], ['workbuddy']],
  [
    ['.workbuddy/mcp.json', '.workbuddy-ai/mcp.json'],
    ['workbuddy', 'workbuddy-ai'],
  ],
  [['.qoderworkcn/mcp.json'], ['qoderwork']],
  [['.zcode/v2/config.json'], ['zcode']],
])('with %j, each installed edition is listed once: %j', (files, ids) => {
  expect(listed(hostWith(files))).toEqual(ids);
});

test('an edition that the main id stands for is still known to be installed when it is named', () => {
  expect(machineWith('trae-work', { files: { [trae('TRAE SOLO')]: {} } }).observe().installed).toBe(true);
});

test('devin is a name for the client that was Windsurf', () => {
  expect(withoutAliases(['devin', 'windsurf'])).toEqual(['windsurf']);
});

describe('the two programs that are called kimi', () => {
  const PYTHON = [`${PATH}\\kimi.exe`, `${PATH}\\kimi-cli.exe`];
  const KIMI_CODE = [`${PATH}\\kimi.cmd`];

  test.each([
    [PYTHON, ['kimi-cli']],
    [[...PYTHON, '.kimi/mcp.json'], ['kimi-cli']],
    [['.kimi/mcp.json'], ['kimi-cli']],
    [KIMI_CODE, ['kimi']],
    [[...KIMI_CODE, '.kimi/mcp.json'], ['kimi']],
  ])('%j shows %j', (files, ids) => {
    expect(listed(hostWith(files))).toEqual(ids);
  });

  test("a link into uv's folder is the Python program, so --deep does not take it for Kimi Code", () => {
    const host = hostWith([`${PATH}\\kimi.exe`]);
    const linked = { ...host, files: { ...host.files, realPath: () => 'C:\\uv\\tools\\kimi-cli\\Scripts\\kimi.exe' } };
    expect(['kimi', 'kimi-cli'].map((id) => programOf(linked, clientOf(id)))).toEqual([undefined, `${PATH}\\kimi.exe`]);
  });

  test("an entry in the Python program's file is misplaced for Kimi Code, and is copied from there", () => {
    const files = { [KIMI_CODE[0]]: '', '.kimi/mcp.json': holding({ url: URL, headers: AUTH }) };
    const machine = machineWith('kimi', { files, env: { PATH } });
    expect(machine.problems()).toEqual(['fail client.entry-misplaced']);
    machine.repair();
    expect(Object.keys(machine.written())).toEqual(['~/.kimi-code/mcp.json']);
  });
});
