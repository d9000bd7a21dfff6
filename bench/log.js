// Checks the peak memory of `narraleaf log` on a full set of rotated logs. docs/speed.md has the method.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CLI } from '../scripts/root.js';
import { measure } from './measure.js';

const FILES = ['main.5.log', 'main.4.log', 'main.3.log', 'main.2.log', 'main.1.log', 'main.log'];
const FILE_BYTES = 5 * 1024 * 1024;
const LIMIT_MB = 150;
const ROUNDS = 5;
const CODES = ['check_failed', 'not_found', 'writes_disabled', 'stale_revision', 'path_not_allowed'];

const home = fs.mkdtempSync(path.join(os.tmpdir(), 'narraleaf-bench-'));
try {
  const written = writeLogs(path.join(home, 'logs'));
  const { log } = measure(
    {
      log: {
        title: 'log, 30 MiB',
        args: [CLI, 'log', '--json', '--lang', 'en', '--user-data-dir', home],
        home: { cwd: home, env: { HOME: home, USERPROFILE: home, SystemRoot: process.env.SystemRoot } },
        succeeded: (stdout) => countsMatch(JSON.parse(stdout), written),
      },
    },
    ROUNDS,
  );
  const holds = log.peakMb < LIMIT_MB;
  console.log(`Node.js ${process.version}, ${os.availableParallelism()} × ${os.cpus()[0]?.model}`);
  console.log(`${log.title}: ${written.calls} calls, ${written.refused} refused, every one counted`);
  console.log(`Median of ${ROUNDS} runs: ${log.ms.toFixed(0)} ms (CPU time ${log.cpuMs.toFixed(0)} ms)`);
  console.log(`Peak memory: ${log.peakMb.toFixed(0)} MB, must be under ${LIMIT_MB} MB: ${holds ? 'pass' : 'FAIL'}`);
  if (!holds) process.exitCode = 1;
} finally {
  fs.rmSync(home, { recursive: true, force: true });
}

/**
 * Fills main.log and every rotated log file with tool calls, the lines that are slowest to parse. One call in five is
 * refused, and one in a hundred is followed by a stack trace.
 * @param {string} folder
 */
function writeLogs(folder) {
  const counts = { calls: 0, refused: 0 };
  fs.mkdirSync(folder);
  for (const name of FILES) {
    let text = '';
    while (text.length < FILE_BYTES) {
      const call = counts.calls++;
      const time = new Date(Date.UTC(2026, 0, 1) + call * 1000).toISOString();
      const code = call % 5 === 0 ? CODES[counts.refused++ % CODES.length] : undefined;
      text += `${time} [${code ? 'WARN' : 'INFO'}] [MainProcess] [Agent] tool_${call % 77} ${code ?? 'ok'} in 12ms (claude-code)\n`;
      if (call % 100 === 0)
        text += `${time} [ERROR] [MainProcess] Error: failed\n${'    at run (main.js:1:1)\n'.repeat(10)}`;
    }
    fs.writeFileSync(path.join(folder, name), text);
  }
  return counts;
}

/** @type {(read: {calls: number, refusals: {count: number}[]}, written: ReturnType<typeof writeLogs>) => boolean} */
function countsMatch({ calls, refusals }, written) {
  return calls === written.calls && refusals.reduce((sum, { count }) => sum + count, 0) === written.refused;
}
