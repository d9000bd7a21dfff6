import { NO_PLUGIN_TOOLS, NO_TOOLS, NOBODY_LISTENS, NOT_LISTED, TOKEN, type Causes } from './causes.ts';
import type { Topic } from './topic.ts';
import { vocabulary, type Meaning } from './vocabulary.ts';

/**
 * A rule that maps a user's description of a problem to its likely causes (`topics`). Each item of `meanings` names a
 * word list in vocabulary.ts, or an array of such lists, of which any one is enough. For example, `['port', 'taken']`
 * matches "my port is in use", which has a word from both lists.
 */
type Complaint = readonly [meanings: readonly (Meaning | readonly Meaning[])[], topics: readonly Topic[]];

const NO_WRITES: readonly Topic[] = ['writes_disabled', 'paused', 'untrusted', 'frozen', 'live_session'];
const NO_CONNECTION: readonly Topic[] = [...NOBODY_LISTENS, 'client.token-stale', 'network.proxy'];
const WRONG: readonly Meaning[] = ['trouble', 'absent', 'refused', 'drops'];

/**
 * Rules for problems that users describe in their own words, the most specific first. A word such as "port" or "bridge"
 * may just be part of the user's novel, so each rule needs a whole phrase or several keywords.
 */
const COMPLAINTS: readonly Complaint[] = [
  [['git', 'token'], ['client.token-exposed']],
  [['ccSwitch'], ['client.cc-switch']],
  [
    ['skill', 'agent', WRONG],
    ['client.skill-missing', 'client.skill-stale'],
  ],
  [['agent', 'deleted', 'script'], ['help.agent-deleted']],
  [['asksPermission', 'everyTime'], ['help.asks-every-time']],
  [['proxy', [...WRONG, 'connect']], ['network.proxy']],
  [
    ['port', 'reserved'],
    ['port.reserved', 'port.at-risk'],
  ],
  [
    ['port', 'taken'],
    ['port.in-use', 'port.reserved'],
  ],
  [
    ['port', 'rebooted'],
    ['studio.port-may-move', 'port.reserved', 'port.at-risk'],
  ],
  [
    ['port', 'renewed', ['agent', 'connect']],
    ['client.port-mismatch', 'studio.port-may-move'],
  ],
  [['cannotListen'], ['port.in-use', 'port.reserved', 'studio.not-serving']],
  [
    ['elsewhere', ['agent', 'connect'], WRONG],
    ['client.runs-elsewhere', 'network.unreachable'],
  ],
  [['token', [...WRONG, 'renewed']], TOKEN],
  [['login'], TOKEN],
  [
    ['paused', ['agent', 'project']],
    ['paused', 'project.paused'],
  ],
  [['isPaused'], ['paused', 'project.paused']],
  [['frozen', 'project'], ['frozen']],
  [
    ['trust', 'folder', WRONG],
    ['client.disabled', 'untrusted'],
  ],
  [
    ['trust', 'project', [...WRONG, 'distrust']],
    ['untrusted', 'project.untrusted'],
  ],
  [['plugin', WRONG], NO_PLUGIN_TOOLS],
  [
    ['tools', 'tooMany'],
    ['client.tool-cap', 'client.tools-hidden'],
  ],
  [['longJob', ['timeout', 'cutOff']], ['client.call-limit']],
  [
    ['assets', 'fetch', ['agent', 'folder'], WRONG],
    ['path_not_allowed', 'folder.never'],
  ],
  [
    ['someFolders', ['connect', 'tools', 'ours'], WRONG],
    ['client.local-scope', 'client.shadowed'],
  ],
  [
    ['wrongProject', 'agent'],
    ['project.several-open', 'no_workspace'],
  ],
  [['noProject'], ['no_workspace', 'project.none-open']],
  [
    ['config', 'damaged'],
    ['client.config-unreadable', 'client.entry-invalid', 'client.setting-refused'],
  ],
  [
    ['sometimes', ['connect', 'drops']],
    ['studio.not-running', 'studio.port-may-move', 'client.call-limit', 'port.at-risk', 'client.token-stale'],
  ],
  [['readOnly', ['agent', 'project']], NO_WRITES],
  [
    ['call', 'refused', ['approval', 'agent']],
    ['client.calls-refused', 'writes_disabled'],
  ],
  [['timedOut'], ['client.call-limit', 'studio.not-answering']],
  [
    ['access', ['off', 'trouble']],
    ['studio.access-off', 'studio.not-serving'],
  ],
  [
    ['bridge', ['agent', 'connect'], WRONG],
    ['bridge.executable-missing', 'bridge.no-answer'],
  ],
  [
    ['relay', ['agent', 'connect'], WRONG],
    ['relay.cannot-start', 'relay.no-answer', 'relay.outdated'],
  ],
  [
    ['connected', 'tools', 'absent'],
    ['client.tools-hidden', 'client.restart-needed', 'client.tool-cap'],
  ],
  [['folder', 'fetch', WRONG], ['path_not_allowed']],
  [
    ['hangs', ['studio', 'connect']],
    ['studio.not-answering', 'project.not-answering', 'client.legacy-sse'],
  ],
  [['agent', 'write', 'refused'], NO_WRITES],
  [['howTo', 'connect', 'agent'], NOT_LISTED],
];

/** Rules for complaints that fit nearly any fault, such as "no tools". The rules in `COMPLAINTS` take priority. */
const VAGUE_COMPLAINTS: readonly Complaint[] = [
  [['tools', 'absent'], NO_TOOLS],
  [['ours', 'absent'], NOT_LISTED],
  [['cannotConnect'], NO_CONNECTION],
  [['write', 'trouble', ['agent', 'project']], NO_WRITES],
  [['agent', 'connect', WRONG], NO_CONNECTION],
];

/** Guesses the causes of a problem that the user described in their own words, such as "my port is taken". */
export function everydayCauses(folded: string): Causes | undefined {
  const words = vocabulary();
  const fits = ([meanings]: Complaint): boolean =>
    meanings.every((choice) => [choice].flat().some((meaning) => words[meaning].test(folded)));
  const topicsOf = (rules: readonly Complaint[]): Topic[] => [...new Set(rules.flatMap(([, topics]) => topics))];
  const narrow = COMPLAINTS.filter(fits);
  const vague = VAGUE_COMPLAINTS.filter(fits);
  const alsoFits = topicsOf([...narrow, ...vague]);
  if (narrow.length > 0) return { topics: topicsOf(narrow.slice(0, 2)), alsoFits };
  const [, topics] = vague[0] ?? [];
  return topics && { topics, vague: topics !== NO_WRITES, alsoFits };
}

export function isIntermittent(folded: string): boolean {
  return vocabulary().sometimes.test(folded);
}
