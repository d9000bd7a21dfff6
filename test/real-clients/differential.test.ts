import { afterAll, expect, test } from 'vitest';
import { ourVerdict } from '../support/scenario.ts';
import { makeBench } from './support/bench.ts';
import { generateScenarios } from './support/generate.ts';

const seed = Number(process.env.NARRALEAF_SEED ?? 1);
const scenarios = generateScenarios(seed, Number(process.env.NARRALEAF_CASES ?? 20));
const connected = [];

afterAll(() =>
  console.log(
    `Seed ${seed}: the client connected in ${connected.filter(Boolean).length} of ${connected.length} cases.`,
  ),
);

test.for(scenarios.map((scenario, index) => [index + 1, scenario.client, scenario]))(
  `seed ${seed}, case %i: our verdict is that of %s`,
  async ([, client, scenario], { onTestFailed }) => {
    const bench = await makeBench();
    const place = bench.layOut(scenario);
    // Ours comes first, since a client rewrites its files.
    const ours = ourVerdict(bench.home, client, place, bench.facts);
    const { connects, output } = await bench.ask(client, place);
    const shown = Object.entries(scenario.files).filter(([file]) => !/\.git\/(?!HEAD)/.test(file));
    const story = [
      JSON.stringify(scenario.env),
      ...shown.map((file) => JSON.stringify(file)),
      output.slice(0, 1500),
    ].join('\n');
    connected.push(connects);
    onTestFailed(() => console.error(story));
    expect(ours).toMatchObject(connects ? { connects, failures: [] } : { connects });
  },
);
