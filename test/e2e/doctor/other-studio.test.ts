import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CLI, makeHome } from '../../support/home.ts';
import { writeProfile } from '../../support/studio.ts';

/**
 * A script that starts a fake Studio process with the file `held` open, then runs the CLI. It runs as the first process
 * of a PID namespace, so its exit also ends the fake Studio.
 */
const BESIDE = `
  const { studio, studioEnv, held, command: [program, ...args], env } = JSON.parse(process.argv[1]);
  const stdio = ['ignore', 'ignore', 'ignore', fs.openSync(held)];
  child_process.spawn(studio, ['-e', 'setTimeout(() => {}, 60000)'], { env: studioEnv, stdio });
  process.exit(child_process.spawnSync(program, args, { env, stdio: 'inherit' }).status);`;

/**
 * Runs `doctor` in the test home folder `home` while a fake Studio process is running, and returns the first finding.
 * The fake Studio keeps its data in the home folder `owner`. A PID namespace hides it from other tests.
 */
function verdictBeside(skip, home, owner, studioEnv) {
  skip(process.platform !== 'linux', 'only Linux has PID namespaces');
  const flags = ['--pid', '--fork', '--mount-proc', ...(process.getuid() === 0 ? [] : ['--map-root-user'])];
  skip(spawnSync('unshare', [...flags, 'true']).status !== 0, 'this account cannot make a PID namespace');

  const studio = path.join(owner.folder('unpacked'), 'narraleaf-studio');
  fs.symlinkSync(process.execPath, studio);
  const held = owner.write(path.join(owner.profileDir, 'Local Storage/leveldb/LOCK'), '');
  const job = JSON.stringify({ studio, studioEnv, held, command: [...CLI, 'doctor', '--json'], env: home.env });
  const options = { cwd: home.dir, env: { HOME: home.dir, PATH: '/usr/bin:/bin' }, encoding: 'utf8' };
  return JSON.parse(spawnSync('unshare', [...flags, process.execPath, '-e', BESIDE, job], options).stdout).findings[0];
}

function crashedHome() {
  const home = makeHome();
  writeProfile(home);
  home.write(path.join(home.profileDir, 'session.running'), '');
  return home;
}

test.for(['shows', 'is wiped'])(
  "another home's Studio is not this one's, when its environment %s",
  (state, { skip }) => {
    const [home, other] = [crashedHome(), makeHome()];
    const envOf = (owner) => (state === 'shows' ? owner.env : {});
    expect(verdictBeside(skip, home, other, envOf(other)).id).toBe('studio.not-running');
    expect(verdictBeside(skip, home, home, envOf(home)).id).toBe('studio.not-serving');
  },
);

test("the program of another home's Studio is not this home's install", ({ skip }) => {
  const other = makeHome();
  const { id, details } = verdictBeside(skip, makeHome(), other, other.env);
  expect([id, details.installed]).toEqual(['studio.not-found', undefined]);
});
