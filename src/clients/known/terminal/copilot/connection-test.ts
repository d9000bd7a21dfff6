import type { TurnTest } from '../../../connection-test.ts';
import { ENTRY_FILTER } from './tool-access.ts';

export const connectionTest: TurnTest = {
  // `--disable-client-telemetry` makes old Copilot CLI versions exit, as they do not know the flag. We want them to
  // exit, because they would ignore the URL of this test's fake model.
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
