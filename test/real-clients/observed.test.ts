import { expect, test } from 'vitest';
import { OBSERVED } from '../clients/observed/index.ts';
import { makeBench } from './support/bench.ts';

// Opt-in, because these tests are slow and their results change only with a new version of a client.
test.runIf(process.env.NARRALEAF_OBSERVED).each(OBSERVED)(
  '$client does as recorded with $title',
  async ({ client, scenario, connects }) => {
    const bench = await makeBench();
    expect(await bench.ask(scenario.route ?? client, bench.layOut(scenario))).toMatchObject({ connects });
  },
);
