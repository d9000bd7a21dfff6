import type { TurnTest } from '../../../connection-test.ts';
import { ENTRY_FILTER } from './tool-access.ts';

export const connectionTest: TurnTest = {
  // Old Copilot CLI versions would ignore our fake model's URL. We pass `--disable-client-telemetry` because those
  // versions do not know that flag, and so exit at once.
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
