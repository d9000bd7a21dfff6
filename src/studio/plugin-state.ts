import { groupBy } from '../model/group-by.ts';
import type { Host } from '../platform/host.ts';
import type { StudioState } from './observe.ts';
import { readPlugins, toolPrefix, type InstalledPlugin } from './plugins.ts';
import type { Profile } from './profile.ts';
import type { OpenProject } from './endpoint/status-text.ts';

/** Stands for the owner of Studio's built-in tools. No plugin's id holds a space. */
const NO_OWNER = 'no owner';

type ProjectTools = Pick<OpenProject, 'name' | 'path' | 'pluginTools' | 'notAnswering'>;

/** What the registry, Studio's settings and its endpoint each say about plugins. */
export interface PluginFacts {
  /** The plugins in Studio's registry. Absent when the registry could not be read. */
  readonly installed?: readonly InstalledPlugin[];
  /** The ids in `blockedPluginTools`. */
  readonly blocked: readonly string[];
  /** The open projects. Absent when Studio did not say. */
  readonly projects?: readonly ProjectTools[];
  /** The endpoint's tool list. */
  readonly tools: readonly string[];
}

export interface PluginState extends InstalledPlugin {
  readonly blocked: boolean;
  /** Those of its tools that the endpoint offers now. */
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

/** Every plugin that any of the three sources knows. The registry may miss one that the endpoint offers. */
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
 * Indexes the plugins, and gives a function that finds a tool's plugin. The ids `a.b` and `a-b` give the same prefix, so
 * a manifest that declares the tool outranks a matching prefix. Among equals, the first plugin wins.
 */
export function ownerLookup<Plugin extends InstalledPlugin>(
  plugins: readonly Plugin[],
): (tool: string) => Plugin | undefined {
  const lastFirst = [...plugins.entries()].reverse();
  const byTool = new Map(lastFirst.flatMap(([, plugin]) => plugin.tools.map((tool) => [tool, plugin] as const)));
  const indexByPrefix = new Map(lastFirst.map(([index, { id }]) => [toolPrefix(id), index]));
  return (tool) => {
    // A plugin's id can itself contain two underscores, so each `__` in the name may end the prefix.
    const prefixes = [...tool.matchAll(/(?<=__)/g)].map(({ index }) => tool.slice(0, index));
    const first = prefixes.reduce((least, prefix) => Math.min(least, indexByPrefix.get(prefix) ?? least), Infinity);
    return byTool.get(tool) ?? plugins[first];
  };
}

/** No built-in tool has two underscores in a row. */
export function isPluginTool(tool: string): boolean {
  return tool.includes('__');
}

export function pluginPartOf(tool: string): string {
  return tool.slice(0, tool.indexOf('__'));
}
