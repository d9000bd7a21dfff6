import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { currentHost } from '../../../src/platform/host.ts';
import { commandToStartSelf } from '../../../src/platform/terminal/invocation.ts';
import { pathAsShellWord } from '../../../src/platform/terminal/shell-words.ts';
import { typedPath } from '../../../src/platform/terminal/typed-path.ts';
import { isKnownProgram } from '../../../src/report/doctor/program.ts';
import { createMask } from '../../../src/report/mask/index.ts';
import { ACCOUNT, makeHome } from '../../support/home.ts';
import { makeHost } from '../../support/host.ts';

function spell(host, launch) {
  const mask = createMask(host);
  return commandToStartSelf(host, launch, (spelling) => mask(spelling) === spelling);
}

describe('on Windows', () => {
  const HOME = `C:\\Users\\${ACCOUNT}`;
  const cmd = { PROMPT: '$P$G', PATHEXT: '.COM;.EXE;.BAT;.CMD', USERNAME: ACCOUNT };
  const powershell = { PATHEXT: '.COM;.EXE;.BAT;.CMD;.CPL', USERNAME: ACCOUNT };
  const ownModules = { PSModulePath: `${HOME}\\Documents\\WindowsPowerShell\\Modules;C:\\Windows` };

  test.each([
    [cmd, '', `${HOME}\\narraleaf.exe`, '.\\narraleaf.exe'],
    [{}, 'ツール', `${HOME}\\ツール\\narraleaf.exe`, '.\\narraleaf.exe'],
    [cmd, '', `${HOME}\\My Tools\\narraleaf (1).exe`, '".\\My Tools\\narraleaf (1).exe"'],
    [powershell, '', `${HOME}\\Jo's　ツール\\n.exe`, "& '.\\Jo''s　ツール\\n.exe'"],
    [{ ...cmd, ...powershell }, '', `${HOME}\\a b\\n.exe`, "& '.\\a b\\n.exe'"],
    [{ ...cmd, ...ownModules }, '', `${HOME}\\a b\\n.exe`, '".\\a b\\n.exe"'],
    [cmd, 'D:\\', `${HOME}\\a b\\n.exe`, '"%USERPROFILE%\\a b\\n.exe"'],
    [powershell, 'D:\\', `${HOME}\\$a b\\n.exe`, '& "$HOME\\`$a b\\n.exe"'],
    [{ MSYSTEM: 'MINGW64' }, 'D:\\', `${HOME}\\a b\\n.exe`, "~/'a b/n.exe'"],
    [cmd, '', 'D:\\tools\\n.exe', 'D:\\tools\\n.exe'],
    [cmd, '', `D:\\${ACCOUNT}\\n.exe`, '"D:\\%USERNAME%\\n.exe"'],
    [powershell, '', `D:\\${ACCOUNT}\\n.exe`, '& "D:\\${env:USERNAME}\\n.exe"'],
  ])('the single executable is spelled for its shell (%#)', (env, cwd, executable, spelling) => {
    expect(spell(makeHost('win32', { env, cwd }).host, { executable })).toBe(spelling);
  });

  test.each([
    [cmd, 'narraleaf.cmd', 'npx.cmd narraleaf-doctor'],
    [powershell, 'narraleaf.cmd', 'npx.cmd narraleaf-doctor'],
    [{ MSYSTEM: 'MINGW64' }, 'narraleaf', 'npx narraleaf-doctor'],
  ])("npm's .ps1 shims, which PowerShell refuses by default, are passed over (%#)", (env, global, local) => {
    const { host, write } = makeHost('win32', { env: { ...env, PATH: `${HOME}\\npm` } });
    const started = (folder) => ({
      executable: 'C:\\node.exe',
      script: write(`${folder}node_modules\\narraleaf-doctor\\bin\\run.js`, ''),
    });
    for (const name of ['narraleaf.ps1', 'npx.ps1', 'npx.cmd']) write(`npm\\${name}`, '');
    write('npm\\narraleaf.cmd', '"%dp0%\\node_modules\\narraleaf-doctor\\bin\\run.js" %*');
    write('node_modules\\.bin\\narraleaf-doctor.cmd', '"%dp0%\\..\\narraleaf-doctor\\bin\\run.js" %*');

    expect([spell(host, started('npm\\')), spell(host, started(''))]).toEqual([global, local]);
    expect([global, local].every(isKnownProgram)).toBe(true);
  });

  test.each([
    ['D:\\小説 (1)', '"D:\\小説 (1)"', '"D:\\小説 (1)"'],
    [`${HOME}\\Jo's　小説`, `"~\\Jo's　小説"`, `"~\\Jo's　小説"`],
    [`${HOME}\\小説`, '"~\\小説"', '"~\\小説"'],
    ['D:\\$a b', '"D:\\$a b"', "'D:\\$a b'"],
    ['D:\\R&D', '"D:\\R&D"', `'"D:\\R&D"'`],
  ])('the argument %s is spelled alike for cmd and PowerShell, unless that cannot be', (folder, ...spellings) => {
    const hosts = [cmd, powershell].map((env) => makeHost('win32', { env, cwd: 'E:\\' }).host);
    expect(hosts.map((host) => pathAsShellWord(host, folder, 'argument', () => true))).toEqual(spellings);
    expect(typedPath(hosts[0], spellings[0])).toBe(folder);
  });

  test("npm's shim counts only when it starts this package", () => {
    const { host, write } = makeHost('win32', { env: { PATH: `${HOME}\\npm` } });
    const script = write('npm\\node_modules\\narraleaf-doctor\\bin\\run.js', '');
    write('npm\\narraleaf.cmd', '"%_prog%" "%dp0%\\node_modules\\narraleaf\\cli.js" %*');
    write('npm\\narraleaf-doctor.cmd', '"%_prog%" "%dp0%\\node_modules\\narraleaf-doctor\\bin\\run.js" %*');
    expect(spell(host, { executable: 'C:\\node\\node.exe', script })).toBe('narraleaf-doctor');
  });
});

describe.skipIf(process.platform === 'win32')('in a POSIX shell, which Windows lacks', () => {
  function machine(cwd = '', env = {}) {
    const home = makeHome();
    const host = {
      ...currentHost(),
      home: home.dir,
      account: ACCOUNT,
      cwd: home.folder(cwd),
      env: { ...home.env, ...env },
    };
    const program = (file) => {
      fs.chmodSync(home.write(file, '#!/bin/sh\necho started'), 0o755);
      return home.at(file);
    };
    const link = (target, file) => {
      home.folder(path.dirname(file));
      fs.symlinkSync(target, home.at(file));
      return home.at(file);
    };
    for (const name of ['node', 'npx']) program(path.join(home.bin, name));
    return { home, host, program, link, executable: path.join(home.bin, 'node') };
  }

  test.each([
    ['', 'narraleaf'],
    ['', "My Tools/Jo's $HOME `x` !/narraleaf"],
    ['novels', '道具　箱/narraleaf-linux-x64'],
    ['../../..', 'a b/narraleaf'],
    ['', '../../opt/a b/narraleaf'],
    ['', `../../opt/${ACCOUNT} tools/narraleaf`],
  ])('from "%s", the spelling of %s starts it', (cwd, file) => {
    const { host, program } = machine(cwd, { USER: ACCOUNT });
    const spelling = spell(host, { executable: program(file) });
    expect(spelling).not.toContain(ACCOUNT);
    expect(execFileSync('/bin/sh', ['-c', spelling], { cwd: host.cwd, env: host.env, encoding: 'utf8' })).toBe(
      'started\n',
    );
  });

  test('a global install keeps the name that it was started by', () => {
    const { home, host, program, link, executable } = machine();
    const real = program('lib/bin/run.js');
    for (const name of ['narraleaf', 'narraleaf-doctor']) {
      expect(spell(host, { executable, script: link(real, path.join(home.bin, name)) })).toBe(name);
    }
  });

  test("the game framework's narraleaf on PATH is not taken for this program", () => {
    const { home, host, program, executable } = machine('checkout');
    program(path.join(home.bin, 'narraleaf'));
    expect(spell(host, { executable, script: program('checkout/bin/run.js') })).toBe('node bin/run.js');
  });

  test('a local install is started by npx, although npx had put it on PATH', () => {
    const { home, host, program, link, executable } = machine('game/src', { npm_execpath: 'npm-cli.js' });
    const real = program('game/node_modules/narraleaf-doctor/bin/run.js');
    const script = link(real, 'game/node_modules/.bin/narraleaf-doctor');
    host.env.PATH = `${path.dirname(script)}:${home.bin}`;
    expect(spell(host, { executable, script })).toBe('npx narraleaf-doctor');
  });

  test('under npm start, the path is from the folder that npm was started in', () => {
    const { home, host, program, executable } = machine('checkout', { npm_execpath: 'npm-cli.js' });
    host.env.INIT_CWD = home.folder('checkout/docs');
    expect(spell(host, { executable, script: program('checkout/bin/run.js') })).toBe('node ~/checkout/bin/run.js');
  });
});
