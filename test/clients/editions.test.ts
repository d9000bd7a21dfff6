import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { withoutAliases } from '../../src/clients/aliases.ts';
import { CLIENT_IDS, clientOf } from '../../src/clients/index.ts';
import { programOf } from '../../src/clients/installed.ts';
import { isInstalled } from '../../src/clients/observe.ts';
import { createReader } from '../../src/clients/reading/reader.ts';
import { bridgeEntry, configure, diagnose, homeWithStudio } from '../support/clients.ts';
import { makeHome } from '../support/home.ts';
import { installStudio, writeProfile } from '../support/studio.ts';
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

test("a relay entry that was written under the main edition's id meets the cap of every edition", () => {
  const entry = { command: 'narraleaf', args: ['relay', '--client=trae'] };
  const files = {
    [trae('Trae')]: {},
    'AppData/Roaming/TRAE SOLO/User/mcp.json': holding(entry),
    [`${PATH}\\narraleaf.exe`]: '',
  };
  expect(machineWith('trae-work', { files, env: { PATH } }).problems()).toEqual([]);
});

test('an edition that is named beside the main id that stands for it is set up once', async () => {
  const home = makeHome();
  writeProfile(home);
  home.write(path.join(home.appData, 'TRAE SOLO/User/settings.json'), {});
  const { json } = await home.run(['setup', 'trae', 'trae-work', '--json']);
  expect([json.restart, json.findings.flatMap(({ clients = [] }) => clients).includes('trae-work')]).toEqual([
    ['trae'],
    false,
  ]);
});

const RIGHT = { type: 'http', url: URL, headers: AUTH };
const CODEBUDDY_IDE = { 'AppData/Roaming/CodeBuddy CN/User/settings.json': {} };

test.each([
  [{ '.codebuddy/.mcp.json': holding(RIGHT), ...CODEBUDDY_IDE }, true],
  [{ '.codebuddy.json': holding(RIGHT), ...CODEBUDDY_IDE }, true],
  [{ '.codebuddy/.mcp.json': holding(RIGHT), '.codebuddy/mcp.json': holding(RIGHT), ...CODEBUDDY_IDE }, false],
  [{ '.codebuddy/mcp.json': holding(RIGHT), ...CODEBUDDY_IDE }, false],
  [{ '.codebuddy/.mcp.json': holding(RIGHT) }, false],
])("case %#: CodeBuddy's IDE is warned of only when it is installed and its own file has no entry", (files, warns) => {
  expect(machineWith('codebuddy', { files }).problems().includes('warn client.ide-file')).toBe(warns);
});

test("an entry in ZCode's fallback file is named once ZCode's own file has a server, and is copied from there", () => {
  const files = {
    '.agents/mcp.json': holding(RIGHT),
    '.zcode/cli/config.json': { mcp: { servers: { notes: { command: 'notes' } } } },
  };
  const machine = machineWith('zcode', { files });
  expect(machine.problems()).toEqual(['warn client.entry-misplaced']);
  machine.repair();
  expect(Object.keys(machine.written())).toEqual(['~/.zcode/cli/config.json']);
});

test("Claude Desktop's call limit is given as both figures that its users report", async () => {
  const { home } = await homeWithStudio();
  configure(home, 'claude-desktop', bridgeEntry('claude-desktop', installStudio(home)));
  expect((await diagnose(home)).finding('client.call-limit').details).toMatchObject({ seconds: 60, orSeconds: 240 });
});
