import { NO_PLUGIN_TOOLS, NO_TOOLS, NOBODY_LISTENS, NOT_LISTED, TOKEN, type Causes } from './causes.ts';
import type { Topic } from './topic.ts';
import { vocabulary, type Meaning } from './vocabulary.ts';

/**
 * A rule that maps a user's description of a problem to its likely causes (`topics`). `meanings` names word lists in
 * vocabulary.ts. `['port', 'renewed', ['agent', 'connect']]` needs a word from `port`, one from `renewed`, and one from
 * either `agent` or `connect`.
 */
interface Complaint {
  readonly meanings: readonly (Meaning | readonly Meaning[])[];
  readonly topics: readonly Topic[];
}

const NO_WRITES: readonly Topic[] = ['writes_disabled', 'paused', 'untrusted', 'frozen', 'live_session'];
const NO_CONNECTION: readonly Topic[] = [...NOBODY_LISTENS, 'client.token-stale', 'network.proxy'];
const WRONG: readonly Meaning[] = ['trouble', 'absent', 'refused', 'drops'];

/**
 * Rules for problems that users describe in their own words, the most specific first. A word such as "port" or "bridge"
 * may just be part of the user's novel, so each rule needs a whole phrase or several keywords.
 */
const COMPLAINTS: readonly Complaint[] = [
  { meanings: ['git', 'token'], topics: ['client.token-exposed'] },
  { meanings: ['ccSwitch'], topics: ['client.cc-switch'] },
  { meanings: ['skill', 'agent', WRONG], topics: ['client.skill-missing', 'client.skill-stale'] },
  { meanings: ['agent', 'deleted', 'script'], topics: ['help.agent-deleted'] },
  { meanings: ['asksPermission', 'everyTime'], topics: ['help.asks-every-time'] },
  { meanings: ['proxy', [...WRONG, 'connect']], topics: ['network.proxy'] },
  { meanings: ['port', 'reserved'], topics: ['port.reserved', 'port.at-risk'] },
  { meanings: ['port', 'taken'], topics: ['port.in-use', 'port.reserved'] },
  { meanings: ['port', 'rebooted'], topics: ['studio.port-may-move', 'port.reserved', 'port.at-risk'] },
  { meanings: ['port', 'renewed', ['agent', 'connect']], topics: ['client.port-mismatch', 'studio.port-may-move'] },
  { meanings: ['cannotListen'], topics: ['port.in-use', 'port.reserved', 'studio.not-serving'] },
  { meanings: ['elsewhere', ['agent', 'connect'], WRONG], topics: ['client.runs-elsewhere', 'network.unreachable'] },
  { meanings: ['token', [...WRONG, 'renewed']], topics: TOKEN },
  { meanings: ['login'], topics: TOKEN },
  { meanings: ['paused', ['agent', 'project']], topics: ['paused', 'project.paused'] },
  { meanings: ['isPaused'], topics: ['paused', 'project.paused'] },
  { meanings: ['frozen', 'project'], topics: ['frozen'] },
  { meanings: ['trust', 'folder', WRONG], topics: ['client.disabled', 'untrusted'] },
  { meanings: ['trust', 'project', [...WRONG, 'distrust']], topics: ['untrusted', 'project.untrusted'] },
  { meanings: ['plugin', WRONG], topics: NO_PLUGIN_TOOLS },
  { meanings: ['tools', 'tooMany'], topics: ['client.tool-cap', 'client.tools-hidden'] },
  { meanings: ['longJob', ['timeout', 'cutOff']], topics: ['client.call-limit'] },
  { meanings: ['assets', 'fetch', ['agent', 'folder'], WRONG], topics: ['path_not_allowed', 'folder.never'] },
  { meanings: ['someFolders', ['connect', 'tools', 'ours'], WRONG], topics: ['client.local-scope', 'client.shadowed'] },
  { meanings: ['wrongProject', 'agent'], topics: ['project.several-open', 'no_workspace'] },
  { meanings: ['noProject'], topics: ['no_workspace', 'project.none-open'] },
  {
    meanings: ['config', 'damaged'],
    topics: ['client.config-unreadable', 'client.entry-invalid', 'client.setting-refused'],
  },
  {
    meanings: ['sometimes', ['connect', 'drops']],
    topics: ['studio.not-running', 'studio.port-may-move', 'client.call-limit', 'port.at-risk', 'client.token-stale'],
  },
  { meanings: ['readOnly', ['agent', 'project']], topics: NO_WRITES },
  { meanings: ['call', 'refused', ['approval', 'agent']], topics: ['client.calls-refused', 'writes_disabled'] },
  { meanings: ['timedOut'], topics: ['client.call-limit', 'studio.not-answering'] },
  { meanings: ['access', ['off', 'trouble']], topics: ['studio.access-off', 'studio.not-serving'] },
  { meanings: ['bridge', ['agent', 'connect'], WRONG], topics: ['bridge.executable-missing', 'bridge.no-answer'] },
  {
    meanings: ['relay', ['agent', 'connect'], WRONG],
    topics: ['relay.cannot-start', 'relay.no-answer', 'relay.outdated'],
  },
  {
    meanings: ['connected', 'tools', 'absent'],
    topics: ['client.tools-hidden', 'client.restart-needed', 'client.tool-cap'],
  },
  { meanings: ['folder', 'fetch', WRONG], topics: ['path_not_allowed'] },
  {
    meanings: ['hangs', ['studio', 'connect']],
    topics: ['studio.not-answering', 'project.not-answering', 'client.legacy-sse'],
  },
  { meanings: ['agent', 'write', 'refused'], topics: NO_WRITES },
  { meanings: ['howTo', 'connect', 'agent'], topics: NOT_LISTED },
];

/** Rules for complaints that fit nearly any fault, such as "no tools". The rules in `COMPLAINTS` take priority. */
const VAGUE_COMPLAINTS: readonly Complaint[] = [
  { meanings: ['tools', 'absent'], topics: NO_TOOLS },
  { meanings: ['ours', 'absent'], topics: NOT_LISTED },
  { meanings: ['cannotConnect'], topics: NO_CONNECTION },
  { meanings: ['write', 'trouble', ['agent', 'project']], topics: NO_WRITES },
  { meanings: ['agent', 'connect', WRONG], topics: NO_CONNECTION },
];

export function everydayCauses(folded: string): Causes | undefined {
  const words = vocabulary();
  const fits = ({ meanings }: Complaint): boolean =>
    meanings.every((choice) => [choice].flat().some((meaning) => words[meaning].test(folded)));
  const topicsOf = (rules: readonly Complaint[]): Topic[] => [...new Set(rules.flatMap(({ topics }) => topics))];
  const narrow = COMPLAINTS.filter(fits);
  const vague = VAGUE_COMPLAINTS.filter(fits);
  const alsoFits = topicsOf([...narrow, ...vague]);
  if (narrow.length > 0) return { topics: topicsOf(narrow.slice(0, 2)), alsoFits };
  const topics = vague[0]?.topics;
  return topics && { topics, vague: topics !== NO_WRITES, alsoFits };
}

export function isIntermittent(folded: string): boolean {
  return vocabulary().sometimes.test(folded);
}
