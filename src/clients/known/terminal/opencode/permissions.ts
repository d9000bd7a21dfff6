import * as v from 'valibot';
import { readConfig } from '../../../../config-file/read.ts';
import { jsonOf, objectAt, valueAt, type Json, type KeyPath } from '../../../../model/json.ts';
import { STRICT_JSON, YAML } from '../../../../model/syntax.ts';
import { variable } from '../../../../platform/host.ts';
import { pathsOf } from '../../../../platform/paths.ts';
import type { RefusedSetting } from '../../../client.ts';
import { TABLE } from '../../../reading/dialect.ts';
import type { Reader } from '../../../reading/reader.ts';
import { refusedKeyIn } from '../../../reading/side-file.ts';
import { mergeDeep } from '../../../resolving/definitions.ts';
import { configFolders, configLayers, type Layer } from './files.ts';

const FRONT_MATTER = /^\uFEFF?---\r?\n([^]*?)\r?\n---/;
const ACTION = v.union([v.picklist(['allow', 'ask', 'deny']), v.pipe(v.string(), v.startsWith('{'))]);
const FIELDS = {
  tools: v.pipe(TABLE, v.record(v.string(), v.boolean())),
  permission: v.union([ACTION, v.pipe(TABLE, v.record(v.string(), v.union([ACTION, v.record(v.string(), ACTION)])))]),
};

/** One key of a `permission` or `tools` table. */
export interface Permission {
  readonly pattern: string;
  /** `allow`, `ask` or `deny`, or a table of those by argument. */
  readonly action: Json;
  readonly target: Layer['target'];
  /** Leads to the table, or to the one word that stands for `{"*": word}`. */
  readonly table: KeyPath;
  readonly isOneWord?: boolean;
}

/** What sets a fork's permissions apart from opencode's. */
export interface PermissionRules {
  readonly owner: string;
  readonly layers: (reader: Reader, folder?: string) => readonly Layer[];
  readonly agentFiles?: (reader: Reader, agent: string, folder?: string) => Layer[];
  readonly variable: string;
  /** The agent that a session starts with. */
  readonly agent: string;
  /** What happens to a server's tool that no rule names. */
  readonly byDefault: 'allowed' | 'asks';
}

export const OPENCODE: PermissionRules = {
  owner: 'opencode',
  layers: configLayers,
  agentFiles,
  variable: 'OPENCODE_PERMISSION',
  agent: 'build',
  byDefault: 'allowed',
};

/** The rules for the agent that a session starts with: those for every agent, and its own. The last match wins. */
export function permissionsOf(
  reader: Reader,
  folder?: string,
  rules = OPENCODE,
): { shared: Permission[]; ofAgent: Permission[] } {
  const layers = rules.layers(reader, folder);
  const chosen = layers.map(({ config }) => config.default_agent).findLast((name) => typeof name === 'string');
  const agent = typeof chosen === 'string' ? chosen : rules.agent;
  const ofVariable: Layer = {
    target: { file: rules.variable, syntax: STRICT_JSON, owner: rules.owner, scope: 'environment' },
    config: { permission: objectAt(jsonOf(variable(reader.host, rules.variable) ?? ''), []) },
  };
  const ofAgent = (key: string) => (layer: Layer) => [
    ...switchesAt(layer, [key, agent]),
    ...permissionsAt(layer, [key, agent]),
  ];
  return {
    shared: merged([
      ...layers.flatMap((layer) => switchesAt(layer, [])),
      ...[...layers, ofVariable].flatMap((layer) => permissionsAt(layer, [])),
    ]),
    ofAgent: merged([
      ...[...layers, ...(rules.agentFiles?.(reader, agent, folder) ?? [])].flatMap(ofAgent('agent')),
      ...layers.flatMap(ofAgent('mode')),
    ]),
  };
}

/** A wrong rule stops opencode altogether. */
export function refusedSetting(reader: Reader, folder?: string): RefusedSetting | undefined {
  return configLayers(reader, folder).flatMap(({ target, config }): RefusedSetting[] => {
    const key = refusedKeyIn(config, { target, whenFaulty: 'fatal', fields: FIELDS });
    if (key !== undefined) return [{ target, key }];
    // This is the spelling of its next major version.
    return config.permissions === undefined ? [] : [{ target, key: 'permissions', unconfirmed: true }];
  })[0];
}

/** An agent may also be a Markdown file, with its settings in front. We never edit those, as we do no plugin's files. */
function agentFiles(reader: Reader, agent: string, folder?: string): Layer[] {
  return configFolders(reader.host, folder)
    .flatMap((dir) => ['agent', 'agents'].map((name) => pathsOf(reader.host).join(dir, name, `${agent}.md`)))
    .flatMap((file) => {
      const [, front] = FRONT_MATTER.exec(reader.text(file) ?? '') ?? [];
      const read = front === undefined ? undefined : readConfig(Buffer.from(front), YAML);
      const target = { file, syntax: YAML, owner: 'opencode', scope: 'plugin' } as const;
      return read?.ok ? [{ target, config: { agent: { [agent]: read.value } } }] : [];
    });
}

/** A pattern keeps the place where it first stood, and takes the last value that it was given. */
function merged(permissions: readonly Permission[]): Permission[] {
  const byPattern = new Map<string, Permission>();
  for (const each of permissions) {
    byPattern.set(each.pattern, { ...each, action: mergeDeep(byPattern.get(each.pattern)?.action, each.action) });
  }
  return [...byPattern.values()];
}

function switchesAt({ target, config }: Layer, parent: KeyPath): Permission[] {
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
  if (typeof value === 'string') return [{ pattern: '*', action: value, target, table, isOneWord: true }];
  return Object.entries(objectAt(config, table)).map(([pattern, action]) => ({ pattern, action, target, table }));
}
