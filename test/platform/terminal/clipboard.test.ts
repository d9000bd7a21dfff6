import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { copyText } from '../../../src/platform/terminal/clipboard.ts';
import { currentHost } from '../../../src/platform/host.ts';
import { findProgram } from '../../../src/platform/processes/programs.ts';
import { makeHome } from '../../support/home.ts';

const TEXT = '✔ 設定は正しいです\n表\n';

describe.skipIf(process.platform === 'win32')('with shell scripts as the programs, which Windows cannot run', () => {
  function machine(programs, fields) {
    const home = makeHome();
    for (const [name, body] of Object.entries<string>(programs)) {
      fs.chmodSync(home.write(path.join(home.bin, name), `#!/bin/sh\n${body}`), 0o755);
    }
    const host = {
      ...currentHost(),
      platform: 'linux',
      release: '6.1.0',
      ...fields,
      env: { ...home.env, ...fields.env },
    };
    return { host, copied: () => fs.readFileSync(home.at('copied')) };
  }
  const SAVE = '/bin/cat > "$HOME/copied"';

  test('with no display there is no clipboard', async () => {
    expect(await copyText(machine({ xclip: SAVE }, {}).host, TEXT)).toBe(false);
  });

  test('a program that fails, and one that hangs, give way to the next', async () => {
    const programs = { 'wl-copy': 'exit 1', xclip: 'exec /bin/sleep 600', xsel: SAVE };
    const { host, copied } = machine(programs, { env: { DISPLAY: ':0', WAYLAND_DISPLAY: 'wayland-0' } });
    expect(await copyText(host, TEXT)).toBe(true);
    expect(copied().toString()).toBe(TEXT);
  });

  test('pbcopy is told that the text is UTF-8', async () => {
    const programs = { pbcopy: `[ "$LC_ALL" = en_US.UTF-8 ] && ${SAVE}` };
    const { host, copied } = machine(programs, { platform: 'darwin', env: { LC_ALL: 'C' } });
    expect(await copyText(host, TEXT)).toBe(true);
    expect(copied().toString()).toBe(TEXT);
  });

  const POWERSHELL = `printf '%s\\n' "$@" > "$HOME/arguments"; ${SAVE}`;

  test('PowerShell gets the text on stdin, and a script with nothing that scanners flag', async () => {
    const programs = { 'powershell.exe': `${POWERSHELL}; echo copied`, 'clip.exe': 'echo clip > "$HOME/copied"' };
    const { host, copied } = machine(programs, { env: { WSL_DISTRO_NAME: 'Ubuntu' } });
    expect(await copyText(host, `${TEXT}简体`)).toBe(true);
    expect(copied().toString()).toBe(`${TEXT}简体`);
    const args = fs.readFileSync(path.join(host.env.HOME, 'arguments'), 'utf8');
    expect(args).toMatch(/^-NoProfile\n-NonInteractive\n-Command\n[ -~]+\n$/);
    expect(args).not.toMatch(/EncodedCommand|Bypass|Base64/i);
  });

  test('a PowerShell that ends well without copying gives way to clip.exe', async () => {
    const { host, copied } = machine(
      { 'powershell.exe': 'exit 0', 'clip.exe': SAVE },
      { env: { WSL_DISTRO_NAME: 'Ubuntu' } },
    );
    expect(await copyText(host, '23456')).toBe(true);
    expect(copied().toString()).toBe('23456');
  });

  test('under WSL, clip.exe gets Japanese as UTF-16 and a port number bare', async () => {
    const { host, copied } = machine({ 'clip.exe': SAVE }, { env: { WSL_DISTRO_NAME: 'Ubuntu' } });
    await copyText(host, TEXT);
    expect(copied()).toEqual(Buffer.from(`\ufeff${TEXT}`, 'utf16le'));
    await copyText(host, '23456');
    expect(copied().toString()).toBe('23456');
  });
});

const [xvfb, xclip] = ['Xvfb', 'xclip'].map((name) => findProgram(currentHost(), name));

test.skipIf(!xvfb || !xclip)('doctor --copy puts Japanese on a real X clipboard (needs Xvfb and xclip)', async () => {
  const home = makeHome();
  const server = spawn(xvfb, ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void server.kill());
  const env = { DISPLAY: `:${String(await once(server.stdout, 'data')).trim()}` };
  fs.symlinkSync(xclip, path.join(home.bin, 'xclip'));

  const saved = path.join(import.meta.dirname, '../../fixtures/report-v1.json');
  const { stdout, stderr } = await home.run(['doctor', '--from', saved, '--copy', '--lang', 'ja'], { env });
  expect(stderr).toContain('クリップボードにコピーしました');
  expect(stdout).toContain('問題');
  expect(execFileSync(xclip, ['-o', '-selection', 'clipboard'], { env, encoding: 'utf8' })).toBe(stdout);
});
