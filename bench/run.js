// Times our commands against similar tools and checks the speed targets. docs/speed.md has the method.
import os from 'node:os';
import { parseArgs } from 'node:util';
import { enterLoopbackNamespace } from '../scripts/isolate.js';
import { measure } from './measure.js';
import { installPeers, prepareWork } from './work.js';

const rounds = Number(parseArgs({ options: { rounds: { type: 'string', default: '51' } } }).values.rounds);
if (!Number.isInteger(rounds) || rounds < 1) {
  console.error('--rounds takes a whole number from 1.');
  process.exit(2);
}

const peers = await installPeers();
await enterLoopbackNamespace();

const { work, remove } = await prepareWork(peers);
const load = os.loadavg()[0]?.toFixed(1);
try {
  const results = measure(work, rounds);
  const targets = judge(results);
  console.log(`Node.js ${process.version}, ${os.availableParallelism()} × ${os.cpus()[0]?.model}, load ${load}`);
  console.log(`Medians of ${rounds} rounds\n`);
  printTable([
    ['Work', 'Median', 'Middle half', 'CPU time', 'Peak memory'],
    ...Object.values(results).map(({ title, ms, spread, cpuMs, peakMb }) => [
      title,
      `${ms.toFixed(0)} ms`,
      `${spread.map((time) => time.toFixed(0)).join('–')} ms`,
      `${cpuMs.toFixed(0)} ms`,
      `${peakMb.toFixed(0)} MB`,
    ]),
  ]);
  printTable([
    ['Work', 'Beside', 'Measured', 'Must reach', 'Result'],
    ...targets.map(({ cells, holds }) => [...cells, holds ? 'pass' : 'FAIL']),
  ]);
  if (!targets.every(({ holds }) => holds)) process.exitCode = 1;
} finally {
  await remove();
}

/** @param {Record<keyof typeof work, import('./measure.js').Result>} results */
function judge({ bare, doctor, packaged, everyClient, mcporter, setup, addMcp, doctor2, doctor20 }) {
  /** @type {(ours: typeof bare, beside: typeof bare, most: number) => { cells: string[], holds: boolean }} */
  const time = (ours, beside, most) => ({
    cells: [ours.title, beside.title, `${(ours.ms / beside.ms).toFixed(2)}×`, `${most}× or less`],
    holds: ours.ms / beside.ms <= most,
  });
  /** @type {(ours: typeof bare, limit: number) => ReturnType<typeof time>} */
  const memory = (ours, limit) => ({
    cells: [ours.title, '', `${ours.peakMb.toFixed(0)} MB`, `under ${limit} MB`],
    holds: ours.peakMb < limit,
  });
  // Each target is 15% above the figure in docs/speed.md, so that it catches a regression and not noise.
  return [
    time(doctor, bare, 4.9),
    time(doctor, mcporter, 0.27),
    time(setup, addMcp, 1.34),
    time(packaged, bare, 5.2),
    time(everyClient, doctor, 1.7),
    memory(everyClient, 84),
    time(doctor20, doctor2, 2.7),
  ];
}

/**
 * Formats rows as a Markdown table, ready for docs/speed.md.
 * @param {string[][]} rows
 */
function printTable([heading = [], ...rows]) {
  const widths = heading.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  for (const row of [heading, widths.map((width) => '-'.repeat(width)), ...rows]) {
    console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`);
  }
  console.log();
}
