import type { TurnTest } from '../../../connection-test.ts';
import { ENTRY_FILTER } from './tool-access.ts';

export const connectionTest: TurnTest = {
  // A Copilot CLI too old for our fake model provider does not know the last flag either, and so exits at once.
  args: ['-p', 'hi', '--no-auto-update', '--disable-client-telemetry'],
  env: (home, refusing) => ({
    COPILOT_HOME: home,
    COPILOT_OFFLINE: 'true',
    COPILOT_PROVIDER_BASE_URL: refusing,
    COPILOT_MODEL: 'none',
  }),
  toolPrefix: (server) => `${server}-`,
  filterKeys: [ENTRY_FILTER.include, ENTRY_FILTER.exclude],
};
