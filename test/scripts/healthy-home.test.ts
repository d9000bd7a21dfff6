import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { makeHealthyHome } from '../../scripts/healthy-home.js';
import { CLI } from '../../scripts/root.js';

test('the home of the benchmarks and the demo has six working clients, no warning and nothing to repair', async () => {
  const { cwd, env, remove } = await makeHealthyHome();
  onTestFinished(remove);
  const { stdout } = await execa(process.execPath, [CLI, 'doctor', '--json'], { cwd, env, extendEnv: false });
  const { findings } = JSON.parse(stdout);
  expect(findings.filter(({ id }) => id === 'client.ok')).toHaveLength(6);
  expect(findings.filter(({ status, fixable }) => fixable || status === 'warn' || status === 'fail')).toEqual([]);
});
