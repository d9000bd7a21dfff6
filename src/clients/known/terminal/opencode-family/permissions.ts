import { jsonOf, objectAt, valueAt, type Json, type KeyPath } from '../../../../model/json.ts';
import { STRICT_JSON } from '../../../../model/syntax.ts';
import { variable } from '../../../../platform/host.ts';
import type { Reader } from '../../../reading/reader.ts';
import { mergeDeep } from '../../../resolving/definitions.ts';
import type { Layer, LayeredSettings } from '../../../settings/layers.ts';

/** One tool permission rule: a key of the `permission` or `tools` table in an opencode or Kilo Code config. */
export interface Permission {
  readonly pattern: string;
  /** `allow`, `ask` or `deny`, or an object that chooses one of these by matching the tool call's argument. */
  readonly action: Json;
  readonly target: Layer['target'];
  readonly table: KeyPath;
  /** True if the config has a single word in place of the table: `"permission": "deny"` means `{"*": "deny"}`. */
  readonly isShorthand?: boolean;
}

export interface PermissionRules {
  readonly owner: string;
  readonly layers: LayeredSettings;
  readonly agentFiles?: (reader: Reader, agent: string, folder?: string) => Layer[];
  readonly variable: string;
  readonly agent: string;
  readonly byDefault: 'allowed' | 'asks';
}

export function permissionsOf(
  reader: Reader,
  folder: string | undefined,
  rules: PermissionRules,
): { shared: Permission[]; ofAgent: Permission[] } {
  const layers = rules.layers(reader, folder);
  const chosen = layers.map(({ config }) => config.default_agent).findLast((name) => typeof name === 'string');
  const agent = chosen ?? rules.agent;
  const ofVariable: Layer = {
    target: { file: rules.variable, syntax: STRICT_JSON, owner: rules.owner, scope: 'environment' },
    config: { permission: objectAt(jsonOf(variable(reader.host, rules.variable) ?? ''), []) },
  };
  const agentRules = (files: readonly Layer[], key: string): Permission[] =>
    files.flatMap((layer) => [...toolSwitchesAt(layer, [key, agent]), ...permissionsAt(layer, [key, agent])]);
  const agentFiles = rules.agentFiles?.(reader, agent, folder) ?? [];
  return {
    shared: merged([
      ...layers.flatMap((layer) => toolSwitchesAt(layer, [])),
      ...[...layers, ofVariable].flatMap((layer) => permissionsAt(layer, [])),
    ]),
    ofAgent: merged([...agentRules([...layers, ...agentFiles], 'agent'), ...agentRules(layers, 'mode')]),
  };
}

/** Merges rules with the same pattern into one, placed where the first was. Later actions override earlier ones. */
function merged(permissions: readonly Permission[]): Permission[] {
  const byPattern = new Map<string, Permission>();
  for (const each of permissions) {
    byPattern.set(each.pattern, { ...each, action: mergeDeep(byPattern.get(each.pattern)?.action, each.action) });
  }
  return [...byPattern.values()];
}

function toolSwitchesAt({ target, config }: Layer, parent: KeyPath): Permission[] {
  const table = [...parent, 'tools'];
  return Object.entries(objectAt(config, table)).map(([pattern, isOn]) => ({
    pattern,
    action: isOn ? 'allow' : 'deny',
    target,
    table,
  }));
}

function permissionsAt({ target, config }: Layer, parent: KeyPath): Permission[] {
  const table = [...parent, 'permission'];
  const value = valueAt(config, table);
  if (typeof value === 'string') return [{ pattern: '*', action: value, target, table, isShorthand: true }];
  return Object.entries(objectAt(config, table)).map(([pattern, action]) => ({ pattern, action, target, table }));
}
