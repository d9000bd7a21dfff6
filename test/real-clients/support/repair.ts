import { expect } from 'vitest';
import { diagnose } from '../../support/clients.ts';
import { runInTerminal } from '../../support/pty.ts';
import { makeBench } from './bench.ts';
import { expectExplained } from './explained.ts';

/**
 * Asserts that the client fails in `scenario`, that `doctor` reports only `cause`, and that `--fix` makes the client
 * connect. Returns the test environment.
 */
export async function expectRepair(client, cause, scenario) {
  const bench = await makeBench();
  const place = bench.layOut(scenario);
  await expectCause(bench, client, cause, place);
  const { exit, stdout } = await bench.home.run(['doctor', '--client', client, '--fix', '--yes'], place);
  expect({ exit, stdout }).toMatchObject({ exit: 0 });
  expect(await bench.ask(client, place)).toMatchObject({ connects: true });
  return bench;
}

/** Expects that the client fails, `doctor` reports only `cause`, and `explain` finds it in the client's output. */
export async function expectCause(bench, client, cause, place) {
  expect((await diagnose(bench.home, ['--client', client], place)).failures).toEqual([cause]);
  const answer = await bench.ask(client, place);
  expect(answer).toMatchObject({ connects: false });
  await expectExplained(bench.home, answer.output, cause, place);
}

/** Expects that the client connects and `doctor` reports no failure. Gives the report. */
export async function expectWorking(bench, client, place) {
  const report = await diagnose(bench.home, ['--client', client], place);
  expect(report.failures).toEqual([]);
  expect(await bench.ask(client, place)).toMatchObject({ connects: true });
  return report;
}

/** Runs `doctor --fix` in a terminal and answers Yes to both of its prompts. Use it when `--yes` is not enough. */
export async function fixInTerminal({ home, place }, client) {
  const terminal = runInTerminal(home, ['doctor', '--client', client, '--fix'], { ...place, env: { TERM: 'dumb' } });
  for (let question = 0; question < 2; question++) {
    await terminal.waitFor(/1\) Yes[^[]+\[\d\]/);
    terminal.send('1\r');
  }
  expect(await terminal.exit).toBe(0);
}
