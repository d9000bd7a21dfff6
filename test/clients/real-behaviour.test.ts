import { expect, test } from 'vitest';
import { makeHome } from '../support/home.ts';
import { layOut, ourVerdict } from '../support/scenario.ts';
import { installStudio } from '../support/studio.ts';
import { OBSERVED } from './observed/index.ts';

/** Fixed ports are safe: these tests only read config files, and never open a connection. */
const FACTS = {
  PORT: 20_001,
  OLD_PORT: 20_002,
  PROXY: 'http://127.0.0.1:20003',
  TOKEN: 'Kq3vXw9LmT2pRz7YbN4cHd8FgJ5sAe1UoWi6Bt0MnCx',
};

// The clients were observed on Linux. Windows differs: it ignores case in environment variable names, and uses `\` in
// paths.
test.skipIf(process.platform === 'win32').each(OBSERVED)(
  'we agree with $client about $title',
  ({ client, scenario, connects }) => {
    const home = makeHome();
    const facts = { ...FACTS, STUDIO: installStudio(home) };
    const verdict = ourVerdict(home, client, layOut(home, scenario, facts), facts);
    expect(verdict).toMatchObject(connects ? { connects, failures: [] } : { connects });
  },
);
