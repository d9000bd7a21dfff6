import { ownerLookup, pluginStates, type PluginFacts, type PluginState } from '../../studio/plugin-state.ts';
import type { Check, Found, StudioActivity } from '../check.ts';
import { lastDaysRefusals } from '../projects/refusals.ts';
import { pluginFindings } from './plugins.text.ts';

const MAX_ERROR_LENGTH = 300;

type OwnFinding = Found<typeof pluginFindings>;

export const pluginCheck = { findings: pluginFindings, activity: judgePlugins } satisfies Check;

/**
 * Reports the plugins whose agent tools need the user's attention. A plugin that no open project uses is reported only
 * after Studio has refused a call to one of its tools.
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

/** Returns the likeliest reason why an agent lacks a plugin's tools. */
export function judgePlugin(state: PluginState, facts: PluginFacts): OwnFinding {
  const { id: plugin, fault, offered, offeredBy } = state;
  // Whether some open project lacks the plugin. An unresponsive project is skipped, as it may still be loading plugins.
  const isLacking = facts.projects?.some((project) => !project.notAnswering && !offeredBy.includes(project));
  if (offeredBy.length > 0 && isLacking) {
    const folders = offeredBy.map(({ path }) => path);
    return { id: 'plugin.other-project', status: 'warn', details: { plugin, folders } };
  }
  // If Studio offers the plugin's tools right now, the plugin works, so ignore any `fault` that Studio's files record.
  if (offered.length > 0) return { id: 'plugin.stale-list', status: 'note', details: { plugin, tools: [...offered] } };
  if (fault) {
    const error = state.error
      ?.trim()
      .split(/[\r\n]/, 1)[0]
      ?.slice(0, MAX_ERROR_LENGTH);
    return { id: 'plugin.failed', status: 'warn', details: { plugin, reason: fault, ...(error && { error }) } };
  }
  if (state.blocked) return { id: 'plugin.tools-off', status: 'warn', details: { plugin } };
  const projects = facts.projects?.map(({ name }) => name);
  const details = { plugin, projects, ...(facts.installed && { installed: true }) };
  return { id: 'plugin.not-loaded', status: 'warn', details };
}

/** Whether a plugin has tools for agents. `blocked` (its tools are switched off in Studio) implies that it has some. */
export function hasTools({ tools, offered, blocked }: PluginState): boolean {
  return tools.length > 0 || offered.length > 0 || blocked;
}
