import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';

if (!process.env.NARRALEAF_WINE) throw new Error('Run these tests with: npm run test:windows');

/** What scripts/test-windows.js has prepared: `nodeExe`, `driveC`, `executable`, and the `env` that Wine needs. */
export const WINE = JSON.parse(process.env.NARRALEAF_WINE);

const LAUNCHER = fileURLToPath(new URL('launch.cjs', import.meta.url));

/** How Windows programs name a Linux path. */
export function onWindows(file) {
  const named = file.startsWith(`${WINE.driveC}/`) ? `C:${file.slice(WINE.driveC.length)}` : `Z:${file}`;
  return named.replaceAll('/', '\\');
}

/** The Windows command that does a job: a `program`, its `args`, and options of `spawnSync`, all in Windows' terms. */
export function wineCommand(job) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'narraleaf-job-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const file = path.join(folder, 'job.json');
  fs.writeFileSync(file, JSON.stringify(job));
  return { file, command: [WINE.nodeExe, LAUNCHER, file].map(onWindows) };
}

/** Does a job. `started` is the command line of every process that came of it, at any depth, from Wine's own trace. */
export async function runInWine(job) {
  const { file, command } = wineCommand(job);
  const redirected = 'exec wine "$@" </dev/null >/dev/null 2>"$0.trace"';
  const env = { ...WINE.env, WINEDEBUG: '-all,trace+process', USER: job.env.USERNAME };
  await execa('/bin/sh', ['-c', redirected, file, ...command], {
    env,
    extendEnv: false,
    reject: false,
    timeout: 50_000,
  });

  const trace = fs.readFileSync(`${file}.trace`, 'utf8');
  const outcome = JSON.parse(fs.readFileSync(file, 'utf8'));
  if (!('exit' in outcome)) throw new Error(`${job.program} did not run to its end:\n${trace}`);
  const started = [...trace.matchAll(/NtCreateUserProcess .* image (.+)/g)].map(([, line]) => line);
  return { ...outcome, started };
}

/** Sets values with Wine's real reg, until the test ends. A number is a DWORD. */
export async function setRegistry(key, values) {
  const reg = (...args) => execa('wine', ['reg', ...args, '/f'], { env: WINE.env, extendEnv: false, stdio: 'ignore' });
  for (const [name, value] of Object.entries(values)) {
    await reg('add', key, '/v', name, '/t', typeof value === 'number' ? 'REG_DWORD' : 'REG_SZ', '/d', String(value));
    // A value that was set twice is gone by its second turn.
    onTestFinished(() => reg('delete', key, '/v', name).catch(() => {}));
  }
}

/** Until the test ends, the kernel refuses to bind any lower port, as Windows does in an excluded range. */
export function denyPortsBelow(port) {
  if (!process.env.NARRALEAF_LOOPBACK_ONLY) throw new Error("Only a network namespace's own settings may be changed.");
  const setting = '/proc/sys/net/ipv4/ip_unprivileged_port_start';
  const before = fs.readFileSync(setting);
  fs.writeFileSync(setting, String(port));
  onTestFinished(() => fs.writeFileSync(setting, before));
}
