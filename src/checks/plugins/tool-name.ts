import { nearest } from '../../model/nearest.ts';
import {
  isPluginTool,
  ownerLookup,
  pluginPartOf,
  type PluginFacts,
  type PluginState,
} from '../../studio/plugin-state.ts';
import type { Check, Found } from '../check.ts';
import { pluginFindings } from './plugins.text.ts';
import { hasTools, judgePlugin } from './plugins.ts';
import { toolNameFindings } from './tool-name.text.ts';

/** Clients put the server's name before a tool's name, as in `mcp__narraleaf__`, `mcp_narraleaf_` or `narraleaf-`. */
const CLIENT_PREFIXES = [/^mcp__.+?(?:__|\.)/, /^(?:mcp[-_.:/]+)?narraleaf(?:[-_]studio)?[-_.:/]+/];

type OwnFinding = Found<typeof toolNameFindings> | Found<typeof pluginFindings>;

export const toolNameCheck = { findings: toolNameFindings } satisfies Check;

export interface ToolOrPlugin {
  readonly tool?: string;
  readonly plugin?: PluginState;
}

/**
 * Finds the tool or plugin that the user means by a typed name. It accepts a tool's name with or without a client's
 * prefix, a tool's name as a plugin's manifest spells it, and a plugin's id or name.
 */
export function resolveName(
  typed: string,
  states: readonly PluginState[],
  facts: PluginFacts,
): ToolOrPlugin | undefined {
  const tools = knownTools(states, facts);
  const spellings = spellingsOf(typed);
  const ownerOf = ownerLookup(states);
  const asTool = (tool: string): ToolOrPlugin => ({ tool, plugin: ownerOf(tool) });
  for (const spelling of spellings) {
    const tool = tools.find((each) => isSameName(each, spelling));
    if (tool) return asTool(tool);
    const plugin = states.find(({ id, name = id }) => isSameName(id, spelling) || isSameName(name, spelling));
    if (plugin) return { plugin };
  }
  const owned = spellings.map(asTool).find(({ plugin }) => plugin);
  if (owned) return owned;

  // People often type only the end of a name: `gallery` for `narraleaf.gallery`, or `add_entries` for one of its tools.
  const isEndOf = (name: string): boolean => normalised(name).endsWith(`_${normalised(typed)}`);
  const short = [
    ...states.filter(({ id }) => isEndOf(id)).map((plugin) => ({ plugin })),
    ...tools.filter((tool) => isPluginTool(tool) && isSameName(tool.slice(tool.indexOf('__')), typed)).map(asTool),
  ];
  return short.length === 1 ? short[0] : undefined;
}

export function judgeName(typed: string, states: readonly PluginState[], facts: PluginFacts): OwnFinding {
  const { tool, plugin } = resolveName(typed, states, facts) ?? {};
  if (!plugin) {
    return tool
      ? { id: 'plugin.stale-list', status: 'note', details: { tools: [tool] } }
      : judgeUnknownName(typed, states, facts);
  }
  if (!tool) {
    return hasTools(plugin) || plugin.fault
      ? judgePlugin(plugin, facts)
      : { id: 'plugin.no-tools', status: 'note', details: { plugin: plugin.id } };
  }

  const own = plugin.offered.length > 0 ? plugin.offered : plugin.tools;
  if (own.length > 0 && !own.includes(tool)) return unknownTool(nearest(tool, own), plugin.id);
  const offeredBy = plugin.offeredBy.filter(({ pluginTools }) => pluginTools.includes(tool));
  return judgePlugin({ ...plugin, offered: plugin.offered.filter((each) => each === tool), offeredBy }, facts);
}

/**
 * Reports a name that the user asked about and that matches no known tool or plugin. The finding says "not installed"
 * only if we could read Studio's list of installed plugins.
 */
function judgeUnknownName(typed: string, states: readonly PluginState[], facts: PluginFacts): OwnFinding {
  const spellings = spellingsOf(typed);
  const names = [...knownTools(states, facts), ...states.map(({ id }) => id)];
  const similar = spellings.map((spelling) => nearest(spelling, names)).find(Boolean);
  const name = (/^mcp[-_]/.test(spellings[0] ?? '') ? spellings[1] : spellings[0]) ?? '';
  const plugin = isPluginTool(name) ? pluginPartOf(name) : /^[\w-]+(?:\.[\w-]+)+$/.exec(name)?.[0];
  if (similar !== undefined || !plugin) return unknownTool(similar);
  const projects = facts.projects?.map((project) => project.name);
  const details = { plugin, projects, installed: facts.installed ? false : undefined };
  return { id: 'plugin.not-loaded', status: 'warn', details };
}

function unknownTool(similar: string | undefined, plugin?: string): OwnFinding {
  return { id: 'tool.unknown', status: 'fail', details: { plugin, similar: similar === undefined ? [] : [similar] } };
}

function knownTools(states: readonly PluginState[], facts: PluginFacts): string[] {
  return [...facts.tools, ...states.flatMap(({ tools, offered }) => [...offered, ...tools])];
}

/**
 * Returns the typed name, followed by the name without a client's prefix such as `narraleaf_`. The whole name is tried
 * first, because the Gallery plugin's own tool names also begin with `narraleaf_`.
 */
function spellingsOf(typed: string): string[] {
  const name = typed
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/^[\s"'`]+|[\s"'`()]+$/g, '');
  return [...new Set([name, ...CLIENT_PREFIXES.map((prefix) => name.replace(prefix, ''))])];
}

function isSameName(a: string, b: string): boolean {
  return normalised(a) === normalised(b);
}

function normalised(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .split(/[\s._*-]+/)
    .filter(Boolean)
    .join('_');
}
