import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { currentHost } from '../../../src/platform/host.ts';
import { acceptsConnections } from '../../../src/platform/ports/loopback.ts';
import { runChild } from '../../../src/platform/processes/child-process.ts';
import { findProgram, runProgram } from '../../../src/platform/processes/programs.ts';
import { makeHome } from '../../support/home.ts';
import { makeHost } from '../../support/host.ts';
import { writeProgram } from '../../support/programs.ts';

describe('findProgram', () => {
  test('follows PATH, then PATHEXT, and passes over the shell script that npm puts beside a .cmd', () => {
    const env = { Path: 'C:\\none;"C:\\npm tools\\";C:\\later', PATHEXT: '.JS;.EXE;.CMD' };
    const { host, write } = makeHost('win32', { env });
    for (const file of ['claude', 'claude.js', 'claude.cmd', 'git.cmd', 'git.exe']) write(`C:\\npm tools\\${file}`, '');
    write('C:\\later\\claude.exe', '');

    expect(findProgram(host, 'claude')).toBe('C:\\npm tools\\claude.cmd');
    expect(findProgram(host, 'git')).toBe('C:\\npm tools\\git.exe');
    expect(findProgram(host, 'claude.exe')).toBe('C:\\later\\claude.exe');
    expect(findProgram(host, 'codex')).toBeUndefined();
  });

  test.for(['', '.', ';', 'bin', '.\\bin', 'C:'])('never looks in the working folder when PATH is "%s"', (PATH) => {
    const { host, write } = makeHost('win32', { env: { PATH } });
    write('git.exe', '');
    write('bin\\git.exe', '');
    expect(findProgram(host, 'git')).toBeUndefined();
  });

  test('passes over a folder and a file that cannot be run', ({ skip }) => {
    skip(process.platform === 'win32', 'Windows has no executable bit');
    const home = makeHome();
    home.folder('a/git');
    home.write('b/git', '');
    const program = writeProgram(home.bin, 'git', '');
    const env = { PATH: [home.at('a'), home.at('b'), home.bin].join(':') };
    expect(findProgram({ ...currentHost(), env }, 'git')).toBe(program);
  });
});

describe('runProgram', () => {
  function setUp(source) {
    const home = makeHome();
    const host = { ...currentHost(), env: { ...home.env, FROM_HOST: 'yes' } };
    const program = writeProgram(home.bin, 'tool', source);
    const run = (args = [], options = {}) => runProgram(host, program, args, { timeoutMs: 30_000, ...options });
    return { home, host, program, run };
  }

  /**
   * Source of a program that starts a child, which inherits stdout and stderr and listens on a port. The program writes
   * the child's port and pid to the file `grandchild`, and then runs the code in `then`.
   */
  const withGrandchild = (then) => `
    const listen = "const s = net.createServer().listen(0, '127.0.0.1', () => process.send(s.address().port))";
    const stdio = ['ignore', 1, 2, 'ipc'];
    const child = require('node:child_process').spawn(process.execPath, ['-e', listen], { stdio, cwd: '/' });
    child.on('message', (port) => {
      require('node:fs').writeFileSync(__dirname + '/grandchild', JSON.stringify({ port, pid: child.pid }));
      process.stdout.write('started', () => { ${then} });
    });`;
  const grandchildOf = (home) => JSON.parse(home.read(path.join(home.bin, 'grandchild')));

  test('gives both streams as bytes, with the exit status', async () => {
    const { run } = setUp('process.stdin.pipe(process.stdout); process.stderr.write("e\\n"); process.exitCode = 7');
    const input = Buffer.from([0x95, 0x5c, 0xff, 0x0d, 0x0a]);
    expect(await run([], { input })).toEqual({
      outcome: 'exited',
      exitCode: 7,
      stdout: input,
      stderr: Buffer.from('e\n'),
    });
  });

  test('passes arguments as they are', async () => {
    const args = ['a b', '{"x":"y"}', '&', '$HOME', '(作者)'];
    const { stdout } = await setUp('console.log(JSON.stringify(process.argv.slice(2)))').run(args);
    expect(JSON.parse(stdout)).toEqual(args);
  });

  test("runs in the program's folder with the host's environment, unless given others", async () => {
    const { home, run } = setUp('console.log(JSON.stringify([process.cwd(), process.env.FROM_HOST]))');
    expect(JSON.parse((await run()).stdout)).toEqual([home.bin, 'yes']);
    expect(JSON.parse((await run([], { cwd: home.dir, env: home.env })).stdout)).toEqual([home.dir, null]);
  });

  test('on Windows keeps cmd from looking for programs in the working folder', async () => {
    const { host, program } = setUp('console.log(process.env.NoDefaultCurrentDirectoryInExePath)');
    const options = { cwd: path.dirname(program), timeoutMs: 30_000 };
    expect(String((await runProgram({ ...host, platform: 'win32' }, program, [], options)).stdout)).toBe('1\n');
  });

  test('does not start a batch file in a network share, where cmd would pick another folder', async () => {
    const { host } = makeHost('win32');
    const run = await runProgram(host, 'C:\\npm\\claude.cmd', [], { cwd: '//nas/novels', timeoutMs: 30_000 });
    expect(run).toMatchObject({ outcome: 'not-started', code: 'EINVAL' });
  });

  test('does not throw when the program cannot be started', async () => {
    const { home, host, run } = setUp('');
    expect(await run([], { cwd: home.at('gone') })).toMatchObject({ outcome: 'not-started', code: 'ENOENT' });
    expect(await run(['a\0b'])).toMatchObject({ outcome: 'not-started' });
    const missing = await runProgram(host, home.at('missing.exe'), [], { timeoutMs: 30_000 });
    expect(missing.outcome === 'not-started' || missing.exitCode > 0).toBe(true);
  });

  test('at the deadline ends the program and all that it started, and keeps the output so far', async () => {
    const { home, program } = setUp(withGrandchild('process.on("SIGTERM", () => {})'));
    // Fake timers make the timeout fire only after the program prints "started", however slowly it starts.
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const stopsWhen = ({ stdout }) => {
      if (String(stdout) === 'started') vi.advanceTimersByTime(5000);
      return false;
    };
    const result = await runChild(program, [], { cwd: home.dir, env: home.env, timeoutMs: 5000, stopsWhen });
    vi.useRealTimers();
    expect(result).toMatchObject({ outcome: 'timed-out', stdout: Buffer.from('started') });
    await expect.poll(() => acceptsConnections(grandchildOf(home).port), { timeout: 20_000 }).toBe(false);
  });

  test('returns when the program exits, although its own child still holds the pipes', async ({ skip }) => {
    skip(process.platform === 'win32', 'on Windows the child ends with its parent');
    const { home, run } = setUp(withGrandchild('process.exit(4)'));
    const result = await run([], { timeoutMs: 600_000 });
    onTestFinished(() => void process.kill(grandchildOf(home).pid));
    expect(result).toMatchObject({ outcome: 'exited', exitCode: 4, stdout: Buffer.from('started') });
  });

  test('ends a program that floods its output', async () => {
    const { run } = setUp('const more = () => process.stdout.write(Buffer.alloc(1 << 20), more); more()');
    const { outcome, stdout } = await run();
    expect(outcome).toBe('killed');
    expect(stdout.length).toBeLessThanOrEqual(8 * 1024 * 1024);
  });

  test('Ctrl-C still ends the caller, and the program with it', async ({ skip }) => {
    skip(process.platform === 'win32', 'Windows has no signals');
    const { home, program } = setUp(withGrandchild(''));
    const contents = `import { currentHost } from './host.ts'; import { runProgram } from './processes/programs.ts';
      runProgram(currentHost(), process.argv[2], [], { timeoutMs: 600_000 });`;
    const resolveDir = fileURLToPath(new URL('../../../src/platform', import.meta.url));
    await build({ stdin: { contents, resolveDir }, bundle: true, platform: 'node', outfile: home.at('caller.cjs') });

    const caller = spawn(process.execPath, [home.at('caller.cjs'), program], { env: home.env });
    // Wait until the file with the grandchild process's port and pid parses. It may exist but still be empty.
    await vi.waitFor(() => grandchildOf(home), 30_000);
    caller.kill('SIGINT');
    expect(await once(caller, 'exit')).toEqual([null, 'SIGINT']);
    await expect.poll(() => acceptsConnections(grandchildOf(home).port), { timeout: 20_000 }).toBe(false);
  });
});
