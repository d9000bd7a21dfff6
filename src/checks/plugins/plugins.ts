import { ownerLookup, pluginStates, type PluginFacts, type PluginState } from '../../studio/plugin-state.ts';
import type { Check, Found, StudioActivity } from '../check.ts';
import { lastDaysRefusals } from '../projects/refusals.ts';
import { pluginFindings } from './plugins.text.ts';

const MAX_ERROR_LENGTH = 300;

type OwnFinding = Found<typeof pluginFindings>;

export const pluginCheck = { findings: pluginFindings, activity: judgePlugins } satisfies Check;

/**
 * Reports the plugins whose agent tools need the author's attention. A plugin that no open project uses is reported
 * only after Studio has refused a call to one of its tools.
 */
export function judgePlugins({ plugins: facts, activity, now }: StudioActivity): OwnFinding[] {
  const states = pluginStates(facts);
  const missed = lastDaysRefusals(activity, now).find(({ code }) => code === 'unknown_tool')?.tools ?? [];
  const wanted = new Set(missed.map(ownerLookup(states)));
  return states.filter(hasTools).flatMap((plugin): OwnFinding[] => {
    const finding = judgePlugin(plugin, facts);
    if (finding.id === 'plugin.not-loaded') return wanted.has(plugin) && facts.projects ? [finding] : [];
    return finding.status === 'warn' ? [finding] : [];
  });
}

/**
 * The one reason why an agent may lack this plugin's tools. What Studio's endpoint offers outranks what the files say.
 */
export function judgePlugin(state: PluginState, facts: PluginFacts): OwnFinding {
  const { id: plugin, fault, offered, offeredBy } = state;
  // A window that is still opening may not have loaded its plugins yet.
  const isLacking = facts.projects?.some((project) => !project.notAnswering && !offeredBy.includes(project));
  if (offeredBy.length > 0 && isLacking) {
    return {
      id: 'plugin.other-project',
      status: 'warn',
      details: { plugin, folders: offeredBy.map(({ path }) => path) },
    };
  }
  if (offered.length > 0) return { id: 'plugin.stale-list', status: 'note', details: { plugin, tools: [...offered] } };
  if (fault) {
    const error = state.error
      ?.trim()
      .split(/[\r\n]/, 1)[0]
      ?.slice(0, MAX_ERROR_LENGTH);
    return { id: 'plugin.failed', status: 'warn', details: { plugin, reason: fault, ...(error && { error }) } };
  }
  if (state.blocked) return { id: 'plugin.tools-off', status: 'warn', details: { plugin } };
  const details = {
    plugin,
    projects: facts.projects?.map(({ name }) => name),
    ...(facts.installed && { installed: true }),
  };
  return { id: 'plugin.not-loaded', status: 'warn', details };
}

/**
 * Whether a plugin has agent tools. A blocked plugin does, since Studio offers that switch only for plugins with tools.
 */
export function hasTools({ tools, offered, blocked }: PluginState): boolean {
  return tools.length > 0 || offered.length > 0 || blocked;
}
