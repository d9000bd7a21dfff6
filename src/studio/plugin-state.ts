import { groupBy } from '../model/group-by.ts';
import type { Host } from '../platform/host.ts';
import type { StudioState } from './observe.ts';
import { readPlugins, toolPrefix, type InstalledPlugin } from './plugins.ts';
import type { Profile } from './profile.ts';
import type { OpenProject } from './endpoint/status-text.ts';

/** The stand-in plugin id for Studio's built-in tools. The space keeps it from matching a real plugin's id. */
const NO_OWNER = 'no owner';

type ProjectTools = Pick<OpenProject, 'name' | 'path' | 'pluginTools' | 'notAnswering'>;

export interface PluginFacts {
  readonly installed?: readonly InstalledPlugin[];
  readonly blocked: readonly string[];
  readonly projects?: readonly ProjectTools[];
  readonly tools: readonly string[];
}

export interface PluginState extends InstalledPlugin {
  readonly blocked: boolean;
  readonly offered: readonly string[];
  readonly offeredBy: readonly ProjectTools[];
}

export function readPluginFacts(
  host: Host,
  profile: Profile,
  { settings, status, tools = [] }: StudioState,
): PluginFacts {
  const blocked = settings?.blockedPluginTools ?? [];
  return { installed: readPlugins(host, profile), blocked, projects: status?.projects, tools };
}

export function pluginStates(facts: PluginFacts): PluginState[] {
  const { projects = [] } = facts;
  const known: readonly InstalledPlugin[] = facts.installed ?? facts.blocked.map((id) => ({ id, tools: [] }));
  const offered = [...new Set([...facts.tools, ...projects.flatMap(({ pluginTools }) => pluginTools)])];
  const knownOwnerOf = ownerLookup(known);
  const unlisted = offered.filter((tool) => isPluginTool(tool) && !knownOwnerOf(tool));
  const plugins = [...known, ...[...new Set(unlisted.map(pluginPartOf))].map((id) => ({ id, tools: [] }))];

  const ownerOf = ownerLookup(plugins);
  const ownerIdOf = (tool: string): string => ownerOf(tool)?.id ?? NO_OWNER;
  const offeredByOwner = groupBy(offered, ownerIdOf);
  const loaded = projects.map((project) => ({ project, ids: new Set(project.pluginTools.map(ownerIdOf)) }));
  const blocked = new Set(facts.blocked);
  return plugins.map((plugin) => ({
    ...plugin,
    blocked: blocked.has(plugin.id),
    offered: offeredByOwner.get(plugin.id) ?? [],
    offeredBy: loaded.filter(({ ids }) => ids.has(plugin.id)).map(({ project }) => project),
  }));
}

/**
 * Returns a function that finds a tool's plugin: the plugin whose manifest declares the tool, or else the first whose
 * id fits the tool name's prefix. The prefix alone is ambiguous, as the ids `a.b` and `a-b` give the same one.
 */
export function ownerLookup<Plugin extends InstalledPlugin>(
  plugins: readonly Plugin[],
): (tool: string) => Plugin | undefined {
  const lastFirst = [...plugins.entries()].reverse();
  const byTool = new Map(lastFirst.flatMap(([, plugin]) => plugin.tools.map((tool) => [tool, plugin] as const)));
  const indexByPrefix = new Map(lastFirst.map(([index, { id }]) => [toolPrefix(id), index]));
  return (tool) => {
    // A tool is named `<plugin id>__<tool>`, but the plugin's id can contain `__` too, so every `__` is tried.
    const prefixes = [...tool.matchAll(/(?<=__)/g)].map(({ index }) => tool.slice(0, index));
    const first = prefixes.reduce((least, prefix) => Math.min(least, indexByPrefix.get(prefix) ?? least), Infinity);
    return byTool.get(tool) ?? plugins[first];
  };
}

export function isPluginTool(tool: string): boolean {
  return tool.includes('__');
}

export function pluginPartOf(tool: string): string {
  return tool.slice(0, tool.indexOf('__'));
}
