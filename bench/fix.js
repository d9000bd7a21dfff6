// Checks that the time of `doctor --fix` grows linearly with the entries repaired. docs/speed.md has the method.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { makeHealthyHome } from '../scripts/healthy-home.js';
import { CLI } from '../scripts/root.js';

const MAX_RATIO = 12;
const ROUNDS = 3;

const home = await makeHealthyHome();
try {
  const [hundred, thousand] = [medianMs(100, ROUNDS), medianMs(1000, ROUNDS)];
  const holds = thousand <= hundred * MAX_RATIO;
  console.log(`Node.js ${process.version}, ${os.availableParallelism()} × ${os.cpus()[0]?.model}`);
  console.log(`100 stale local entries: ${hundred.toFixed(0)} ms`);
  console.log(
    `1,000: ${thousand.toFixed(0)} ms, ${(thousand / hundred).toFixed(1)} times as long, must be within ${MAX_RATIO}: ${holds ? 'pass' : 'FAIL'}`,
  );
  console.log(`10,000: ${medianMs(10_000, 1).toFixed(0)} ms, every one removed`);
  if (!holds) process.exitCode = 1;
} finally {
  await home.remove();
}

/** @type {(count: number, rounds: number) => number} */
function medianMs(count, rounds) {
  const times = Array.from({ length: rounds }, () => timeFix(count)).sort((a, b) => a - b);
  return times[Math.floor(rounds / 2)] ?? Number.NaN;
}

/**
 * Times `doctor --fix` on a ~/.claude.json that lists `count` project folders. Each folder exists, and has an entry for
 * Studio with a different outdated token.
 * @param {number} count
 */
function timeFix(count) {
  const projects = Array.from({ length: count }, (_, index) => {
    const folder = path.join(home.dir, 'novels', `story-${index}`);
    fs.mkdirSync(folder, { recursive: true });
    const headers = { Authorization: `Bearer ${`OldToken${index}`.padEnd(43, 'x')}` };
    return [folder.replaceAll('\\', '/'), { allowedTools: [], mcpServers: { narraleaf: { ...home.entry, headers } } }];
  });
  home.write('.claude.json', { mcpServers: { narraleaf: home.entry }, projects: Object.fromEntries(projects) });

  const start = performance.now();
  const options = { cwd: home.cwd, env: home.env, maxBuffer: Infinity };
  const { status } = spawnSync(process.execPath, [CLI, 'doctor', '--fix', '--yes'], options);
  const ms = performance.now() - start;
  if (status !== 0 || fs.readFileSync(path.join(home.dir, '.claude.json'), 'utf8').includes('OldToken')) {
    throw new Error(`--fix did not remove all ${count} entries.`);
  }
  return ms;
}
