import { afterAll, beforeAll } from 'vitest';
import { makeThrowAwayHome } from '../../scripts/throw-away-home.js';
import { OBSERVED } from '../clients/observed/index.ts';
import { TOOL_USE_ROWS } from '../clients/observed/tool-use/index.ts';
import { OBSERVED as MORE_CLIENTS, rowsOf, toolRulesOf } from '../clients/observed-more/rows.ts';
import { makeHome } from './home.ts';
import { layOut } from './scenario.ts';
import { launchStudio } from './stand-in/launch.js';
import { installStudio, writeProfile } from './studio.ts';

async function setupsOf(client) {
  return [
    ...(await rowsOf(client)).map(([title, works, scenario]) => ({ client, title, works, scenario })),
    ...(await toolRulesOf(client)).map(([title, verdict, scenario]) => {
      return { client, title, works: verdict === 'allowed' || verdict === 'asks', scenario };
    }),
  ];
}

/**
 * Every client configuration in test/clients/observed/ and observed-more/, as `{client, title, works, scenario}`.
 * `works` says whether the real client worked with it.
 */
export const EVERY_SETUP = [
  ...OBSERVED.map((row) => ({ ...row, works: row.connects })),
  ...TOOL_USE_ROWS.map((row) => ({ ...row, works: row.offered.length > 0 && row.verdict !== 'refused' })),
  ...(await Promise.all(MORE_CLIENTS.map(setupsOf))).flat(),
];

/**
 * Starts one Studio for a whole test file, since a start for each of hundreds of tests would cost more than the tests.
 * The returned function makes a home folder with that Studio's port and token, and with the given scenario's files.
 */
export function shareStudio() {
  let studio;
  let ownHome;
  beforeAll(async () => {
    ownHome = makeThrowAwayHome('test', 'studio');
    studio = await launchStudio(ownHome.profileDir, { projects: [], env: ownHome.env, log: false });
  });
  afterAll(async () => {
    await studio.crash();
    await ownHome.remove();
  });
  return (scenario = { files: {} }) => {
    const home = makeHome();
    const { port, token } = studio;
    writeProfile(home, { port, token });
    // OLD_PORT and PROXY, below, are hard-coded: no test connects to them, so their ports need not be free.
    const facts = {
      PORT: port,
      TOKEN: token,
      OLD_PORT: 20_002,
      PROXY: 'http://127.0.0.1:20003',
      STUDIO: installStudio(home),
    };
    return { home, studio, place: layOut(home, scenario, facts) };
  };
}
