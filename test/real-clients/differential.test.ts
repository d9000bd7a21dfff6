import { afterAll, expect, test } from 'vitest';
import { ourVerdict } from '../support/scenario.ts';
import { ourToolVerdict, TOOLS } from '../support/tool-verdict.ts';
import { makeBench } from './support/bench.ts';
import { generateToolScenarios } from './support/generate-tool-rules.ts';
import { generateScenarios } from './support/generate.ts';

const seed = Number(process.env.NARRALEAF_SEED ?? 1);
const count = Number(process.env.NARRALEAF_CASES ?? 20);
const numbered = (scenarios) => scenarios.map((scenario, index) => [index + 1, scenario.client, scenario]);
const connected = [];
const offered = [];

afterAll(() => {
  const having = (isSo) => offered.filter(isSo).length;
  console.log(
    `Seed ${seed}: the client connected in ${connected.filter(Boolean).length} of ${connected.length} cases. ` +
      `In ${offered.length} more it offered all tools ${having((each) => each === TOOLS.length)} times, and none ${having((each) => each === 0)} times.`,
  );
});

// This test runs half of the random cases, with random server entries. The next test runs the other half, with random
// settings that hide tools.
test.for(numbered(generateScenarios(seed, Math.ceil(count / 2))))(
  `seed ${seed}, case %i: our verdict is that of %s`,
  async ([, client, scenario], { onTestFailed }) => {
    const bench = await makeBench();
    const place = bench.layOut(scenario);
    // Make our prediction before running the client, because the client may rewrite its config files.
    const ours = ourVerdict(bench.home, client, place, bench.facts);
    const { connects, output } = await bench.ask(client, place);
    connected.push(connects);
    onTestFailed(() => console.error(storyOf(scenario, output)));
    expect(ours).toMatchObject(connects ? { connects, failures: [] } : { connects });
  },
);

test.for(numbered(generateToolScenarios(seed, Math.floor(count / 2))))(
  `seed ${seed}, rules %i: we name the tools that %s offers its model`,
  async ([, client, scenario], { onTestFailed }) => {
    const bench = await makeBench();
    const place = bench.layOut(scenario);
    const { verdicts, findings } = ourToolVerdict(bench.home, client, place, bench.facts);
    const turn = await bench.turn(client, place);
    offered.push(turn.offered.length);
    onTestFailed(() => console.error(storyOf(scenario, turn.output)));

    const ours = Object.keys(verdicts).filter((name) => verdicts[name] !== 'hidden');
    expect(new Set(ours)).toEqual(new Set(turn.offered));
    // If only some of Studio's tools are hidden from the model, `doctor` must warn but not fail. If all are hidden, it
    // must warn or fail. If none is hidden, it must not fail.
    const said = (...statuses) =>
      findings.some(
        ({ id, status }) => statuses.includes(status) && !['client.call-limit', 'client.result-limit'].includes(id),
      );
    expect({
      falseAlarm: ours.length > 0 && said('fail'),
      silence: ours.length < TOOLS.length && !said('fail', 'warn'),
    }).toEqual({ falseAlarm: false, silence: false });
  },
);

function storyOf({ env, files }, output) {
  const shown = Object.entries(files).filter(([file]) => !/\.git\/(?!HEAD)/.test(file));
  return [JSON.stringify(env), ...shown.map((file) => JSON.stringify(file)), output.slice(0, 1500)].join('\n');
}
