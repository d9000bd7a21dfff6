import { describe, expect, test } from 'vitest';
import { makeHome } from '../support/home.ts';
import { layOut, ourVerdict } from '../support/scenario.ts';
import { installStudio } from '../support/studio.ts';
import { OBSERVED, rowsOf } from './observed-more/rows.ts';

// Skipped on Windows: the results were recorded on Linux, where paths and environment variables work differently.
describe.skipIf(process.platform === 'win32').each(OBSERVED)('we judge as the real %s behaved', async (id) => {
  test.each(await rowsOf(id))('%s (connects: %s)', (_, connects, scenario) => {
    const home = makeHome();
    const facts = {
      PORT: 54_080,
      OLD_PORT: 47_219,
      TOKEN: 'n3wn3wn3wn3wn3wn3wn3wn3wn3wn3wn3wn3wn3wn3wA',
      STUDIO: installStudio(home),
      PROXY: 'http://127.0.0.1:7890',
    };
    const verdict = ourVerdict(home, id, layOut(home, scenario, facts), facts);
    expect(verdict).toMatchObject(connects ? { connects, failures: [] } : { connects });
  });
});
