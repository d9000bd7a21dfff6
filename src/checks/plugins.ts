import type { Finding } from '../model/finding.ts';
import type { LogActivity } from '../studio/log-tail.ts';
import { ownerOf, pluginStandings, type PluginFacts, type Standing } from '../studio/plugin-standing.ts';
import { lastDaysRefusals } from './log-refusals.ts';

const LONGEST_ERROR = 300;

/**
 * The plugins with agent tools that need the author. That the open projects do not use one is no fault until an agent
 * asks for its tools and is refused.
 */
export function judgePlugins(facts: PluginFacts, activity: LogActivity, now: Date): Finding[] {
  const standings = pluginStandings(facts);
  const missed = lastDaysRefusals(activity, now).find(({ code }) => code === 'unknown_tool')?.tools ?? [];
  return standings.filter(hasTools).flatMap((plugin): Finding[] => {
    const finding = judgePlugin(plugin, facts);
    const isWanted = missed.some((tool) => ownerOf(standings, tool) === plugin);
    if (finding.id === 'plugin.not-loaded') return isWanted && facts.projects ? [finding] : [];
    return finding.status === 'warn' ? [finding] : [];
  });
}

/** The one reason why an agent may not get this plugin's tools. What the endpoint offers outweighs the files. */
export function judgePlugin(standing: Standing, facts: PluginFacts): Finding {
  const { id: plugin, fault, offered, offeredBy } = standing;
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
    const error = standing.error
      ?.trim()
      .split(/[\r\n]/, 1)[0]
      ?.slice(0, LONGEST_ERROR);
    return { id: 'plugin.failed', status: 'warn', details: { plugin, reason: fault, ...(error && { error }) } };
  }
  if (standing.blocked) return { id: 'plugin.tools-off', status: 'warn', details: { plugin } };
  const details = {
    plugin,
    projects: facts.projects?.map(({ name }) => name),
    ...(facts.installed && { installed: true }),
  };
  return { id: 'plugin.not-loaded', status: 'warn', details };
}

/** Studio lists only plugins that have tools among those that can be switched off. */
export function hasTools({ tools, offered, blocked }: Standing): boolean {
  return tools.length > 0 || offered.length > 0 || blocked;
}
