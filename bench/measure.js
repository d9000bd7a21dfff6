import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/**
 * @typedef {object} Work
 * @property {string} title
 * @property {string} [program] This Node.js, unless given.
 * @property {string[]} args
 * @property {{ cwd: string, env: NodeJS.ProcessEnv }} home
 * @property {() => void} [reset] Puts back what a run changes.
 * @property {(stdout: string) => boolean} succeeded Asked after every run that exits with 0.
 *
 * @typedef {{ title: string, ms: number, spread: number[], cpuMs: number, peakMb: number }} Result
 */

const WARM_UPS = 2;
const USAGE_ROUNDS = 5;
const USAGE_PROBE = fileURLToPath(new URL('usage.cjs', import.meta.url));

/**
 * Measures the time and memory of each command in `work`. The commands take turns, so that a busy moment on the machine
 * slows them all alike.
 * @template {string} Name
 * @param {Record<Name, Work>} work
 * @param {number} rounds
 * @returns {Record<Name, Result>}
 */
export function measure(work, rounds) {
  const entries = Object.entries(/** @type {Record<string, Work>} */ (work));
  /** @type {(count: number, variables?: NodeJS.ProcessEnv) => (index: number) => ReturnType<typeof runOnce>[]} */
  const takeTurns = (count, variables = {}) => {
    const table = Array.from({ length: count }, () => entries.map(([, piece]) => runOnce(piece, variables)));
    return (index) => table.flatMap((round) => round[index] ?? []);
  };

  takeTurns(WARM_UPS);
  const timed = takeTurns(rounds);
  // CPU and memory are measured in separate rounds, so that the preloaded probe does not affect the timed runs.
  const probed = takeTurns(USAGE_ROUNDS, { NODE_OPTIONS: `--require ${JSON.stringify(USAGE_PROBE)}` });

  const results = entries.map(([name, { title }], index) => {
    const times = timed(index).map(({ ms }) => ms);
    const usage = probed(index).map(({ probe }) => JSON.parse(probe));
    const cpuTimes = usage.map(({ cpuMs }) => cpuMs);
    const result = {
      title,
      ms: quantile(times, 0.5),
      spread: [quantile(times, 0.25), quantile(times, 0.75)],
      cpuMs: quantile(cpuTimes, 0.5),
      peakMb: Math.max(...usage.map(({ peakBytes }) => peakBytes)) / 1e6,
    };
    return [name, result];
  });
  return Object.fromEntries(results);
}

/**
 * @param {Work} work
 * @param {NodeJS.ProcessEnv} variables
 */
function runOnce({ title, program = process.execPath, args, home: { cwd, env }, reset, succeeded }, variables) {
  reset?.();
  const start = performance.now();
  const { status, stdout, stderr, output, error } = spawnSync(program, args, {
    cwd,
    env: { ...env, ...variables },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    timeout: 60_000,
  });
  const ms = performance.now() - start;
  if (status !== 0 || !succeeded(stdout)) {
    throw new Error(`${title} did not do its work (exit ${status}).\n${stdout}${stderr}`, { cause: error });
  }
  return { ms, probe: output[3] ?? '' };
}

/**
 * @param {number[]} values
 * @param {number} share
 */
export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)] ?? NaN;
}
