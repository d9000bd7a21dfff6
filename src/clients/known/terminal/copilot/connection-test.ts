import type { TurnTest } from '../../../connection-test.ts';
import { ENTRY_FILTER } from './tool-access.ts';

export const connectionTest: TurnTest = {
  // A Copilot CLI that is too old to use our fake model also rejects `--disable-client-telemetry`, and so exits at
  // once.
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
