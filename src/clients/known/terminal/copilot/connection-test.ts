import type { TurnTest } from '../../../connection-test.ts';
import { ENTRY_FILTER } from './tool-access.ts';

export const connectionTest: TurnTest = {
  // Old Copilot CLI versions ignore our fake model's URL. `--disable-client-telemetry` makes them exit at once.
  args: ['-p', 'hi', '--no-auto-update', '--disable-client-telemetry'],
  env: (home, fakeModelUrl) => ({
    COPILOT_HOME: home,
    COPILOT_OFFLINE: 'true',
    COPILOT_PROVIDER_BASE_URL: fakeModelUrl,
    COPILOT_MODEL: 'none',
  }),
  toolPrefix: (server) => `${server}-`,
  filterKeys: [ENTRY_FILTER.include, ENTRY_FILTER.exclude],
};
