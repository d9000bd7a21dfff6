import type { JsonObject } from '../../../../model/json.ts';
import type { TurnTest } from '../../../connection-test.ts';
import { permissionsOf, type Permission } from '../opencode-family/permissions.ts';
import { toolPrefix } from '../opencode-family/tool-access.ts';
import { PERMISSIONS } from './permissions.ts';

export const connectionTest: TurnTest = {
  args: ['run', 'hi', '--model', 'refusing/none', '--title', 'hi'],
  env: () => ({
    // Stop opencode from searching parent folders for config. On Windows, the test's folder is inside the user's home.
    OPENCODE_DISABLE_PROJECT_CONFIG: '1',
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    // `OPENCODE_PURE` keeps opencode from loading the plugins that a config names.
    OPENCODE_PURE: '1',
    npm_config_offline: 'true',
  }),
  settings: (_host, _folder, fakeModelUrl) => ({
    provider: {
      refusing: { npm: '@ai-sdk/openai-compatible', options: { baseURL: fakeModelUrl }, models: { none: {} } },
    },
    snapshot: false,
  }),
  toolPrefix,
  rules(reader, { name }, folder) {
    const { shared, ofAgent } = permissionsOf(reader, folder, PERMISSIONS);
    return { name, settings: { permission: tableOf(shared), agent: { build: { permission: tableOf(ofAgent) } } } };
  },
  loadTest: {
    args: ['debug', 'config'],
    refusedKey: (stderr) => /^↳ .* (\S+)\s*$/m.exec(stderr)?.[1],
  },
};

function tableOf(permissions: readonly Permission[]): JsonObject {
  return Object.fromEntries(permissions.map(({ pattern, action }) => [pattern, action]));
}
