import { isObject, itemsAt, jsonOf, textAt, valueAt, type JsonObject } from '../model/json.ts';
import type { Host } from '../platform/host.ts';
import { pathsOf } from '../platform/paths.ts';
import type { Profile } from './profile.ts';

export const PLUGIN_FAULTS = ['disabled', 'unauthorized', 'error'] as const;

type PluginFault = (typeof PLUGIN_FAULTS)[number];

export interface InstalledPlugin {
  readonly id: string;
  readonly name?: string;
  readonly fault?: PluginFault;
  readonly error?: string;
  /** The MCP tools that the plugin's manifest declares, under the names that agent apps see. */
  readonly tools: readonly string[];
}

export function readPlugins(host: Host, profile: Profile): InstalledPlugin[] | undefined {
  const file = host.files.read(pathsOf(host).join(profile.dir, 'plugins', 'plugin-registry.json'));
  const registry = file.kind === 'file' ? jsonOf(new TextDecoder().decode(file.bytes)) : undefined;
  const records = valueAt(registry, ['plugin.records']) ?? valueAt(registry, ['plugin', 'records']);
  if (!isObject(records)) return undefined;
  const plugins = Object.entries(records).flatMap(([id, record]) =>
    isObject(record) && isObject(record.manifest) ? [toPlugin(id, record, record.manifest)] : [],
  );
  return plugins.length === 0 && Object.keys(records).length > 0 ? undefined : plugins;
}

export function toolPrefix(pluginId: string): string {
  return `${flatten(pluginId)}__`;
}

function toPlugin(id: string, record: JsonObject, manifest: JsonObject): InstalledPlugin {
  const names = itemsAt(manifest, ['contributes', 'agentTools']).flatMap((tool) => textAt(tool, ['name']) ?? []);
  const error = textAt(record, ['lastError']) || undefined;
  return {
    id,
    name: textAt(manifest, ['name']),
    fault: error === undefined ? faultOf(record, manifest) : 'error',
    error,
    tools: names.map((name) => advertisedName(id, name)),
  };
}

function faultOf(
  { grantedManifestVersion: granted, enabled }: JsonObject,
  manifest: JsonObject,
): PluginFault | undefined {
  // Studio loads a plugin only if its version is the one that the user approved (`granted`, null if none). An undefined
  // `granted` means that Studio's file has an unknown format, so we skip the check.
  if (granted !== undefined && manifest.version !== undefined && granted !== manifest.version) return 'unauthorized';
  return enabled === false ? 'disabled' : undefined;
}

function advertisedName(id: string, declared: string): string {
  return toolPrefix(id) + flatten(declared.startsWith(`${id}.`) ? declared.slice(id.length + 1) : declared);
}

function flatten(name: string): string {
  return name.replaceAll(/[.-]/g, '_');
}
