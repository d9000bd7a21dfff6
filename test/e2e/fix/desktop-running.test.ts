import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isOwnProcess } from '../../../src/platform/processes/owner.ts';
import { hostIn } from '../../support/changes.ts';
import { bridgeEntry, configure, homeWithStudio, userFile } from '../../support/clients.ts';
import { makeHome } from '../../support/home.ts';
import { KEYS, runInTerminal } from '../../support/pty.ts';
import { installStudio } from '../../support/studio.ts';

const SANDBOX = { env: { SANDBOX_RUNTIME: '1' } };

async function startProgram(argv0, env, { openFile, args = [] } = {}) {
  const stdio = ['pipe', 'ignore', 'ignore', ...(openFile ? [fs.openSync(openFile, 'r')] : [])];
  const child = spawn(process.execPath, ['-e', 'process.stdin.resume()', '--', ...args], { argv0, env, stdio });
  // When the test ends, wait for the child to exit before its temporary home folder is deleted. Otherwise tests running
  // in parallel would mistake the child for an app of their own.
  const exited = once(child, 'exit');
  const stop = () => child.kill() && exited;
  onTestFinished(stop);
  await once(child, 'spawn');
  if (openFile) fs.closeSync(stdio[3]);
  return { pid: child.pid, name: argv0, stop };
}

const storageIn = (home) => home.write(path.join(home.appData, 'Claude/Local Storage/leveldb/LOCK'), '');

describe.runIf(process.platform === 'linux')('on Linux', () => {
  test('a Claude Desktop that runs in another home does not stop setup or undo', async () => {
    const { home } = await homeWithStudio();
    installStudio(home);
    const other = makeHome();
    await startProgram('claude-desktop', other.env);
    await startProgram('claude-desktop', {}, { openFile: storageIn(other) });
    await startProgram('claude-desktop', {}, { args: ['--type=zygote'] });
    for (const args of [['setup', 'claude-desktop'], ['undo']]) {
      expect((await home.run([...args, '--yes', '--json'])).json.outcome).toBe('changed');
    }
  });

  test('a process is ours unless it is seen to use other folders', async () => {
    const [home, other] = [makeHome(), makeHome()];
    fs.symlinkSync(home.dir, other.at('link'));
    const processes = await Promise.all([
      startProgram('some-app', { HOME: other.at('link') }),
      startProgram('some-app', { HOME: other.dir, XDG_CONFIG_HOME: home.appData }),
      startProgram('some-app', { HOME: '' }),
      startProgram('some-app', {}, { openFile: storageIn(home) }),
      startProgram('some-app', other.env),
    ]);
    expect(processes.map((each) => isOwnProcess(hostIn(home), each))).toEqual([true, true, true, true, false]);
  });

  test('a process that has exited since it was listed is not taken for a running app', async () => {
    const home = makeHome();
    const listed = await startProgram('some-app', home.env);
    await listed.stop();
    expect(isOwnProcess(hostIn(home), listed)).toBe(false);
  });

  test('where its process cannot be seen, setup, --fix and undo leave its file alone until the author answers', async () => {
    const { home } = await homeWithStudio();
    configure(home, 'claude-desktop', bridgeEntry('claude-desktop', home.at('gone/narraleaf-studio')));
    const leavesAlone = async (...args) => {
      const before = home.read(userFile(home, 'claude-desktop'));
      const { exit, stdout } = await home.run([...args, '--yes'], SANDBOX);
      expect([exit === 0, home.read(userFile(home, 'claude-desktop'))]).toEqual([false, before]);
      return stdout;
    };
    await leavesAlone('setup', 'claude-desktop');
    await leavesAlone('doctor', '--fix');

    const terminal = runInTerminal(home, ['setup', 'claude-desktop'], SANDBOX);
    await terminal.waitFor('Have you quit it');
    terminal.send('y', KEYS.enter);
    expect(await terminal.exit).toBe(0);
    expect(home.readJson(userFile(home, 'claude-desktop')).mcpServers.narraleaf.args).toContain(
      '--client=claude-desktop',
    );
    expect(await leavesAlone('undo')).toContain('cannot be seen from here');
  });
});
