import type { Host } from '../platform/host.ts';
import type { StudioState } from './observe.ts';
import { readPlugins, toolPrefix, type InstalledPlugin } from './plugins.ts';
import type { Profile } from './profile.ts';
import type { OpenProject } from './endpoint/status-text.ts';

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

/** All that is known of one plugin. */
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
  const unlisted = offered.filter((tool) => isPluginTool(tool) && !ownerOf(known, tool));
  const plugins = [...known, ...[...new Set(unlisted.map(pluginPartOf))].map((id) => ({ id, tools: [] }))];
  return plugins.map((plugin) => {
    const isOwn = (tool: string): boolean => ownerOf(plugins, tool) === plugin;
    return {
      ...plugin,
      blocked: facts.blocked.includes(plugin.id),
      offered: offered.filter(isOwn),
      offeredBy: projects.filter(({ pluginTools }) => pluginTools.some(isOwn)),
    };
  });
}

/** `a.b` and `a-b` share a prefix, so a manifest's word counts for more than the name's. */
export function ownerOf<Plugin extends InstalledPlugin>(plugins: readonly Plugin[], tool: string): Plugin | undefined {
  return plugins.find(({ tools }) => tools.includes(tool)) ?? plugins.find(({ id }) => tool.startsWith(toolPrefix(id)));
}

/** No built-in tool has two underscores in a row. */
export function isPluginTool(tool: string): boolean {
  return tool.includes('__');
}

export function pluginPartOf(tool: string): string {
  return tool.slice(0, tool.indexOf('__'));
}
