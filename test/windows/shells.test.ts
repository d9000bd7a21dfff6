import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { configure, httpEntry, KEEP_HTTP, OLD_TOKEN, userFile } from '../support/clients.ts';
import { startStudio } from '../support/studio.ts';
import { BUILDS, installStudio, makePc } from './support/pc.ts';
import { onWindows, WINE } from './support/wine.ts';

const CHECKOUT = path.resolve(import.meta.dirname, '../..');
const EXECUTABLE = String.raw`.\Downloads\診断 ツール (1)\narraleaf-win-x64.exe`;

/** Writes `narraleaf.cmd` and `narraleaf.ps1`, as npm would. The .cmd is simplified, since Wine cannot run npm's. */
function installShims(pc) {
  fs.symlinkSync(CHECKOUT, path.join(pc.folder(`${pc.bin}/node_modules`), 'narraleaf-doctor'));
  const script = String.raw`node_modules\narraleaf-doctor\bin\run.js`;
  pc.write(`${pc.bin}/narraleaf.cmd`, `@"${onWindows(WINE.nodeExe)}" "%~dp0\\${script}" %*\r\n`);
  pc.write(`${pc.bin}/narraleaf.ps1`, `& "${onWindows(WINE.nodeExe)}" "$PSScriptRoot\\${script}" $args`);
}

test.for([
  ['npm', 'typeInPowerShell', 'narraleaf.cmd', 'R&D'],
  ['npm', 'type', 'narraleaf.cmd', '設定 (2)'],
  ['the zip file', 'typeInPowerShell', `& '${EXECUTABLE}'`, "Jo's $設定"],
  ['the zip file', 'type', `"${EXECUTABLE}"`, "Jo's $設定"],
])('the command that doctor prints runs as printed: from %s, by %s', async ([from, shell, typed, profile]) => {
  const pc = makePc(BUILDS[from === 'npm' ? 0 : 1]);
  if (from === 'npm') installShims(pc);
  const studio = await startStudio(pc, { log: false, profileDir: pc.at(profile) });
  configure(pc, 'cursor', httpEntry('cursor', { url: studio.url, token: OLD_TOKEN }));
  const env = { PSModulePath: pc.named('Documents/WindowsPowerShell/Modules') };
  const argument = shell === 'type' ? `"${profile}"` : `'"${profile.replaceAll("'", "''")}"'`;

  const { stdout } = await pc[shell](`${typed} doctor --json --user-data-dir ${argument}`, { env });
  const { command } = JSON.parse(stdout).next;
  expect(command.slice(0, typed.length)).toBe(typed);

  await pc[shell](`${command} --yes --json ${KEEP_HTTP.join(' ')}`, { env });
  expect(pc.readJson(userFile(pc, 'cursor')).mcpServers.narraleaf).toEqual(httpEntry('cursor', studio));
});

test('Tab completion works in PowerShell although no script may run', async () => {
  const pc = makePc(BUILDS[0]);
  installShims(pc);
  // Stubs a PSReadLine command that our completion script calls. Only an interactive PowerShell loads PSReadLine.
  const load =
    'function Get-PSReadLineKeyHandler {}; narraleaf.cmd completion powershell | Out-String | Invoke-Expression';
  const { stdout } = await pc.typeInPowerShell(
    `${load}; (TabExpansion2 'narraleaf.cmd doc' 17).CompletionMatches.CompletionText`,
  );
  expect(stdout.trim()).toBe('doctor');
});

test.for([932, 936])('an entry that PowerShell captures in code page %i names the right path', async (codePage) => {
  const pc = makePc(BUILDS[0], { codePage });
  installShims(pc);
  await startStudio(pc, { log: false });
  const studio = installStudio(pc);
  const capture = 'narraleaf.cmd setup other --print --transport stdio | Out-String | ConvertFrom-Json';
  await pc.typeInPowerShell(`(${capture}).mcpServers.narraleaf.command | Set-Content -NoNewline captured.txt`);
  expect(pc.read('captured.txt')).toBe(studio);
});

test('--copy puts Japanese and Chinese on the clipboard, and no argument holds the token or an encoded script', async () => {
  const pc = makePc(BUILDS[0]);
  installShims(pc);
  const { token } = await startStudio(pc, { log: false });
  const studio = installStudio(pc, '表 简体 𠮷');
  // Install PowerShell 7 as `powershell.exe`, so that it stands in for Windows PowerShell.
  const from = path.dirname(WINE.powerShell);
  for (const name of fs.readdirSync(from)) fs.symlinkSync(path.join(from, name), path.join(pc.bin, name));
  fs.copyFileSync(WINE.powerShell, path.join(pc.bin, 'powershell.exe'));
  const copy = (flags, file) =>
    `narraleaf.cmd setup cursor --copy ${flags}; Get-Clipboard -Raw | Set-Content -NoNewline ${file}`;

  const { started } = await pc.typeInPowerShell(
    `${copy('--transport stdio --studio $env:STUDIO', 'bridge.json')}; ${copy('--transport http', 'http.json')}`,
    { env: { STUDIO: studio } },
  );

  expect(pc.readJson('bridge.json').mcpServers.narraleaf.command).toBe(studio);
  expect(pc.readJson('http.json').mcpServers.narraleaf.headers.Authorization).toBe(`Bearer ${token}`);
  expect(started.filter((line) => line.includes('powershell.exe'))).toHaveLength(2);
  expect(started.filter((line) => line.includes(token) || line.includes('EncodedCommand'))).toEqual([]);
});
