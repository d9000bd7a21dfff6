import { expect, test } from 'vitest';
import { bundleMachineCheck } from '../../scripts/machine/bundle.js';
import { writeSkill } from '../support/skill.ts';
import { MAIN } from '../support/stand-in/launch.js';
import { startStudio } from '../support/studio.ts';
import { JAPANESE } from '../support/system/windows-output.ts';
import { BUILDS, installStudio, makePc } from './support/pc.ts';
import { onWindows, WINE } from './support/wine.ts';

const FOLDER = 'AppData/Local/Programs/NarraLeaf Studio';
const IN_PACKAGE = 'AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming';

test('check:machine passes against the stand-ins, and names each one that is made to differ', async () => {
  const pc = makePc(BUILDS[0]);
  const { port, token } = await startStudio(pc, { log: false });
  const program = installStudio(pc, FOLDER);
  writeSkill(pc, `${FOLDER}/resources/resources/agent/skills`);
  pc.folder(`${IN_PACKAGE}/Claude`);
  const bridge = pc.write(`${FOLDER}/studio.cmd`, `@"${onWindows(WINE.nodeExe)}" "${onWindows(MAIN)}" --mcp-stdio\r\n`);
  pc.tool('tasklist', { '': JAPANESE.tasklist(['NarraLeaf Studio.exe', 7312]) });
  pc.tool('netstat', { '': JAPANESE.netstat([`127.0.0.1:${port}`, '0.0.0.0:0', 7312]) });
  // powershell.cmd fakes PowerShell by printing the .txt file named after its second argument. That argument is
  // `-Command` when the script asks for PATHEXT, and `-NonInteractive` when it asks about processes.
  pc.write(`${pc.bin}/powershell.cmd`, '@type "%~dp0powershell%~2.txt"\r\n');
  pc.write(`${pc.bin}/powershell-Command.txt`, '.COM;.EXE;.BAT;.CMD;.CPL\r\n');
  pc.write(`${pc.bin}/powershell-NonInteractive.txt`, {
    ProcessId: 7312,
    ExecutablePath: program,
    CommandLine: `"${program}"`,
  });
  const args = [onWindows(await bundleMachineCheck()), '--studio', onWindows(bridge)];
  async function check() {
    const before = pc.files();
    const { exit, stdout } = await pc.start({ program: onWindows(WINE.nodeExe), args });
    expect(pc.files()).toEqual(before);
    expect(stdout).not.toContain(token);
    return [exit, ...stdout.trim().split('\n').slice(1)];
  }
  // Expect the clipboard check to be skipped: the clipboardy package needs Windows' PowerShell, which Wine lacks.
  const untried = ['', 'Not tried:', expect.stringContaining('the clipboard holds no text')];

  expect(await check()).toEqual([0, '16 of 17 assumptions held.', ...untried]);

  pc.tool('netsh', { dynamicport: JAPANESE.lines('要求された操作には、権限の昇格が必要です。') });
  pc.write(`${IN_PACKAGE}/NarraLeaf Studio/agent-mcp.json`, {
    ...pc.readJson(`${pc.profileDir}/agent-mcp.json`),
    port: 23_456,
  });
  expect(await check()).toEqual([
    1,
    '14 of 17 assumptions held.',
    '',
    'Did not hold:',
    expect.stringMatching(/^- netsh gives the dynamic port range: /),
    expect.stringMatching(
      /^- Claude Desktop's package has no differing copy .+: ~\\AppData\\Local\\Packages.+ \(port\)$/,
    ),
    ...untried,
  ]);
});
