import fs from 'node:fs';
import os from 'node:os';
import { expect, test } from 'vitest';
import { currentHost } from '../../../src/platform/host.ts';
import { readMachineFacts } from '../../../src/platform/machine-facts.ts';
import { CLI, makeHome } from '../../support/home.ts';
import { writeTool } from '../../support/programs.ts';

function setUp() {
  const home = makeHome();
  return { home, host: { ...currentHost(), home: home.dir, cwd: home.dir, env: home.env } };
}

test("the program names this system's edition, runs nothing from the author's PATH and writes nothing", async () => {
  const { home, host } = setUp();
  const tools = ['hostname', 'stat', 'sw_vers', 'chcp'].map((name) => writeTool(home.bin, name, {}));
  const facts = await readMachineFacts(host, { executable: CLI[0], script: CLI[1] }, 60_000);

  const linuxName = () => /^(?:DISTRIB_ID|NAME)="?(\w+)/m.exec(fs.readFileSync('/etc/os-release', 'utf8'))[1];
  expect(facts.edition).toContain({ win32: 'Windows', darwin: 'macOS' }[process.platform] ?? linuxName());
  expect(['edition', 'build', 'hypervisor']).toEqual(expect.arrayContaining(Object.keys(facts)));
  expect(Object.values(facts)).not.toContain(os.hostname());
  expect(tools.flatMap((runs) => runs())).toEqual([]);
  // `readMachineFacts` must write no file. AppData is exempt, because PowerShell keeps its own cache there.
  expect(Object.keys(home.snapshot()).filter((file) => !file.startsWith('AppData'))).toEqual([]);
});

test.each([
  ['hangs', 'setInterval(() => {}, 1000)', 500, undefined],
  ['fails', 'console.log(\'{"edition":"A"}\'); process.exitCode = 1', 30_000, undefined],
  ['prints something else', 'console.log("no")', 30_000, undefined],
  ['says too much', 'console.log(\'{"edition":"A","serial":"1"}\')', 30_000, { edition: 'A' }],
])('a child that %s does no harm', async (_, source, timeoutMs, expected) => {
  const { home, host } = setUp();
  const launch = { executable: process.execPath, script: home.write('child.cjs', source) };
  expect(await readMachineFacts(host, launch, timeoutMs)).toEqual(expected);
});

test.runIf(process.platform === 'linux')('on Linux the child can start no tool that asks a name server', async () => {
  const { home, host } = setUp();
  const source = `const { status } = require('node:child_process').spawnSync('command -v hostname', { shell: true });
    console.log(JSON.stringify({ edition: status === 0 ? 'found' : 'not found' }));`;
  const launch = { executable: process.execPath, script: home.write('child.cjs', source) };
  expect(await readMachineFacts(host, launch, 30_000)).toEqual({ edition: 'not found' });
});
