import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';

if (!process.env.NARRALEAF_WINE) throw new Error('Run these tests with: npm run test:windows');

/** The Wine environment and the Windows programs that scripts/test-windows.js has prepared for these tests. */
export const WINE = JSON.parse(process.env.NARRALEAF_WINE);

const LAUNCHER = fileURLToPath(new URL('launch.cjs', import.meta.url));

/** Converts a Linux path to the Windows path that programs under Wine see. */
export function onWindows(file) {
  const named = file.startsWith(`${WINE.driveC}/`) ? `C:${file.slice(WINE.driveC.length)}` : `Z:${file}`;
  return named.replaceAll('/', '\\');
}

/** Builds the command that runs `job` under Wine. `job` has a `program`, `args` and spawn options, in Windows paths. */
export function wineCommand(job) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'narraleaf-job-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const file = path.join(folder, 'job.json');
  fs.writeFileSync(file, JSON.stringify(job));
  return { file, command: [WINE.nodeExe, LAUNCHER, file].map(onWindows) };
}

/** Runs a program under Wine. `started` has the command line of every process that it spawned, from Wine's trace. */
export async function runInWine({ codePage = 932, limitMs = 120_000, ...job }) {
  const { file, command } = wineCommand({ ...job, timeout: limitMs });
  const redirected = 'exec wine "$@" </dev/null >/dev/null 2>"$0.trace"';
  const env = { ...WINE.env, LC_ALL: WINE.locales[codePage], WINEDEBUG: '-all,trace+process', USER: job.env.USERNAME };
  await execa('/bin/sh', ['-c', redirected, file, ...command], {
    env,
    extendEnv: false,
    reject: false,
    timeout: limitMs + 30_000,
  });

  const trace = fs.readFileSync(`${file}.trace`, 'utf8');
  const outcome = JSON.parse(fs.readFileSync(file, 'utf8'));
  if (outcome.timedOut || !('exit' in outcome)) {
    const said = [outcome.stdout, outcome.stderr, trace.replace(/^\w+:trace:.*\n/gm, '')].join('\n');
    throw new Error(`${job.program} did not run to its end:\n${said}`);
  }
  const started = [...trace.matchAll(/NtCreateUserProcess .* image (.+)/g)].map(([, line]) => line);
  return { ...outcome, started };
}

/** Sets registry values with Wine's reg until the test ends. A number is written as a DWORD. */
export async function setRegistry(key, values) {
  const reg = (...args) => execa('wine', ['reg', ...args, '/f'], { env: WINE.env, extendEnv: false, stdio: 'ignore' });
  for (const [name, value] of Object.entries(values)) {
    await reg('add', key, '/v', name, '/t', typeof value === 'number' ? 'REG_DWORD' : 'REG_SZ', '/d', String(value));
    // Ignore a failed delete. If a test sets the same value twice, the second cleanup finds it already deleted.
    onTestFinished(() => reg('delete', key, '/v', name).catch(() => {}));
  }
}

/** Until the test ends, makes binding any port below `port` fail, as Windows does in an excluded port range. */
export function denyPortsBelow(port) {
  if (!process.env.NARRALEAF_LOOPBACK_ONLY) throw new Error("Only a network namespace's own settings may be changed.");
  const setting = '/proc/sys/net/ipv4/ip_unprivileged_port_start';
  const before = fs.readFileSync(setting);
  fs.writeFileSync(setting, String(port));
  onTestFinished(() => fs.writeFileSync(setting, before));
}
