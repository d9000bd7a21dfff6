import { setValue } from '../../../../config-file/edit.ts';
import { stringsAt, type JsonObject } from '../../../../model/json.ts';
import { TOML } from '../../../../model/syntax.ts';
import type { TurnTest } from '../../../connection-test.ts';
import type { Reader } from '../../../reading/reader.ts';
import { joinedListAt, strongestAt } from '../../../settings/layers.ts';
import { GEMINI_FILTER } from '../../../tools/entry-filter.ts';
import { activeExtensions } from './extensions.ts';
import { policiesOf, TIERS } from './policies.ts';
import { settingsOf } from './settings.ts';
import { toolPrefix } from './tool-access.ts';

export const connectionTest: TurnTest = {
  // We pass `--yolo`, or `-p` mode would hide every tool that needs approval. The user's deny rules still apply.
  args: ['-p', 'hi', '--model', 'gemini-2.5-flash', '--yolo'],
  env: (home, fakeModelUrl) => ({
    GEMINI_CLI_HOME: home,
    // Makes Gemini CLI trust its working folder. That is the test's own empty folder, never one of the user's.
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    GEMINI_CLI_NO_RELAUNCH: 'true',
    GOOGLE_GEMINI_BASE_URL: fakeModelUrl,
    GEMINI_API_KEY: 'none',
  }),
  settings: () => ({
    security: { auth: { selectedType: 'gemini-api-key' } },
    privacy: { usageStatisticsEnabled: false },
  }),
  // An empty `.env` stops Gemini CLI from loading one from a parent folder, such as the user's real home on Windows.
  files: { '.env': '' },
  toolPrefix,
  filterKeys: [GEMINI_FILTER.include, GEMINI_FILTER.exclude, 'trust'],
  rules: (reader, { name }, folder) => ({
    name,
    settings: settingsAboutTools(reader, folder),
    files: { '.gemini/policies/carried.toml': policyFile(reader, folder) },
  }),
};

function settingsAboutTools(reader: Reader, folder?: string): JsonObject {
  const layers = settingsOf(reader, folder);
  const strongest = (parent: string, key: string): JsonObject => {
    const setting = strongestAt(layers, [parent, key]);
    return setting ? { [key]: stringsAt(setting.value, []) } : {};
  };
  const exclude = [
    ...joinedListAt(layers, 'tools.exclude'),
    // Skip items with `*` in an extension's `excludeTools`, because Gemini CLI does not expand wildcards there.
    ...activeExtensions(reader, folder).flatMap(({ manifest }) =>
      stringsAt(manifest, ['excludeTools']).filter((item) => !item.includes('*')),
    ),
  ];
  return {
    tools: {
      ...strongest('tools', 'core'),
      ...strongest('tools', 'allowed'),
      ...strongest('tools', 'confirmationRequired'),
      exclude,
    },
    mcp: strongest('mcp', 'allowed'),
  };
}

/**
 * Merges Gemini CLI's tool policies into one user-level file for the connection test. To keep Gemini CLI's precedence,
 * an administrator's rules get the highest priority number, and extensions' rules get the lowest.
 */
function policyFile(reader: Reader, folder?: string): string {
  const rules = policiesOf(reader, folder).map((policy) => {
    const { toolName, mcpName, decision, toolAnnotations, argsPattern, commandPrefix, commandRegex, tier } = policy;
    const fixedPriority = tier > TIERS.user ? 999 : 0;
    const priority = tier === TIERS.user ? policy.priority : fixedPriority;
    const kept = { toolName, mcpName, decision, priority, toolAnnotations, argsPattern, commandPrefix, commandRegex };
    return Object.fromEntries(
      Object.entries(kept).flatMap(([key, value]) => (value === undefined ? [] : [[key, value] as const])),
    );
  });
  return setValue(undefined, TOML, ['rule'], rules).toString();
}
