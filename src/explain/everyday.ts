import { NO_PLUGIN_TOOLS, NO_TOOLS, NOBODY_LISTENS, NOT_LISTED, TOKEN, type Causes } from './causes.ts';
import type { Topic } from './topic.ts';
import { vocabulary, type Meaning } from './vocabulary.ts';

/**
 * A rule from a user's wording to its causes. Every meaning must appear in the text; of an inner list, one is enough.
 */
type Complaint = readonly [meanings: readonly (Meaning | readonly Meaning[])[], topics: readonly Topic[]];

const NO_WRITES: readonly Topic[] = ['writes_disabled', 'paused', 'untrusted', 'frozen', 'live_session'];
const WRONG: readonly Meaning[] = ['trouble', 'absent', 'refused', 'drops'];

/** Rules for problems that users describe in their own words, the most specific first. */
const COMPLAINTS: readonly Complaint[] = [
  [['git', ['token', 'config']], ['client.token-exposed']],
  [['ccSwitch'], ['client.cc-switch']],
  [
    ['skill', ['renewed', 'oldVersion', 'upgraded']],
    ['client.skill-stale', 'client.skill-missing'],
  ],
  [
    ['skill', WRONG],
    ['client.skill-missing', 'client.skill-stale'],
  ],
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
    ['port', ['sometimes', 'rebooted']],
    ['studio.port-may-move', 'port.reserved', 'port.at-risk'],
  ],
  [
    ['port', 'renewed'],
    ['client.port-mismatch', 'studio.port-may-move'],
  ],
  [
    ['port', WRONG],
    ['port.in-use', 'port.reserved', 'client.port-mismatch'],
  ],
  [['cannotListen'], ['port.in-use', 'port.reserved', 'studio.not-serving']],
  [
    ['elsewhere', WRONG],
    ['client.runs-elsewhere', 'network.unreachable'],
  ],
  [['token', [...WRONG, 'renewed']], TOKEN],
  [['login'], TOKEN],
  [['liveSession', [...WRONG, 'write']], ['live_session']],
  [
    ['paused', ['agent', 'project', 'write']],
    ['paused', 'project.paused'],
  ],
  [['isPaused'], ['paused', 'project.paused']],
  [['frozen', ['project', 'write']], ['frozen']],
  [['pastVersion', 'write'], ['frozen']],
  [
    ['trust', 'folder', WRONG],
    ['client.disabled', 'untrusted'],
  ],
  [
    ['trust', ['project', 'agent'], [...WRONG, 'distrust']],
    ['untrusted', 'project.untrusted'],
  ],
  [
    ['plugin', 'otherProject'],
    ['plugin.other-project', 'plugin.not-loaded'],
  ],
  [
    ['plugin', 'off'],
    ['plugin.tools-off', 'plugin.not-loaded'],
  ],
  [['plugin', WRONG], NO_PLUGIN_TOOLS],
  [
    ['tools', 'tooMany'],
    ['client.tool-cap', 'client.tools-hidden'],
  ],
  [['longJob', ['timeout', 'cutOff', 'drops']], ['client.call-limit']],
  [['timeout', 'cutOff'], ['client.call-limit']],
  [
    [['folder', 'assets'], 'declined'],
    ['folder.declined', 'path_not_allowed'],
  ],
  [
    ['wholeDisk', 'fetch', WRONG],
    ['folder.never', 'path_not_allowed'],
  ],
  [
    ['folder', 'waiting', ['fetch', 'approval']],
    ['folder.pending', 'path_not_allowed'],
  ],
  [
    ['assets', ['fetch', 'folder'], WRONG],
    ['path_not_allowed', 'folder.never'],
  ],
  [
    ['someFolders', 'except', ['connect', 'trouble']],
    ['client.shadowed', 'client.local-scope'],
  ],
  [
    ['someFolders', ['connect', 'absent', 'tools', 'ours'], WRONG],
    ['client.local-scope', 'client.shadowed'],
  ],
  [['severalProjects'], ['project.several-open', 'no_workspace']],
  [['noProject'], ['no_workspace', 'project.none-open']],
  [['oldVersion', 'agent'], ['client.outdated']],
  [
    ['config', 'reverted'],
    ['client.cc-switch', 'client.shadowed'],
  ],
  [
    ['config', 'damaged'],
    ['client.config-unreadable', 'client.entry-invalid', 'client.setting-refused'],
  ],
  [
    ['sometimes', ['connect', 'drops']],
    ['studio.not-running', 'studio.port-may-move', 'client.call-limit', 'port.at-risk', 'client.token-stale'],
  ],
  [['readOnly'], NO_WRITES],
  [
    ['call', 'refused', 'approval'],
    ['client.calls-refused', 'writes_disabled'],
  ],
  [
    ['timeout', ['trouble', 'call', 'agent', 'timedOut']],
    ['client.call-limit', 'studio.not-answering'],
  ],
  [
    ['access', ['off', 'trouble']],
    ['studio.access-off', 'studio.not-serving'],
  ],
  [
    [['bridge', 'relocated'], 'studio', WRONG],
    ['bridge.executable-missing', 'client.port-mismatch', 'bridge.no-answer'],
  ],
  [
    ['bridge', WRONG],
    ['bridge.executable-missing', 'bridge.no-answer'],
  ],
  [
    ['connected', 'tools', 'absent'],
    ['client.tools-hidden', 'client.restart-needed', 'client.tool-cap'],
  ],
  [['editedMeanwhile', 'write', WRONG], ['stale_revision']],
  [['folder', 'fetch', WRONG], ['path_not_allowed']],
  [
    ['studio', 'closed'],
    ['studio.not-running', 'client.restart-needed'],
  ],
  [
    ['ours', 'off'],
    ['client.disabled', 'studio.access-off'],
  ],
  [
    ['rebooted', ['connect', 'studio'], WRONG],
    ['port.reserved', 'studio.not-running', 'client.port-mismatch'],
  ],
  [
    ['upgraded', 'connect', WRONG],
    ['client.port-mismatch', 'bridge.executable-missing', 'client.restart-needed'],
  ],
  [
    ['setUp', 'absent', ['ours', 'tools', 'config']],
    ['client.restart-needed', 'client.entry-misplaced', 'client.local-scope'],
  ],
  [
    ['hangs', 'connect'],
    ['client.legacy-sse', 'studio.not-answering'],
  ],
  [
    ['hangs', ['studio', 'project']],
    ['studio.not-answering', 'project.not-answering'],
  ],
  [['write', 'refused'], NO_WRITES],
  [
    ['call', 'refused'],
    ['client.calls-refused', 'writes_disabled'],
  ],
  [['howTo', 'connect', 'agent'], NOT_LISTED],
];

/** Complaints that fit nearly any fault, used only when no specific one matches. */
const VAGUE_COMPLAINTS: readonly Complaint[] = [
  [['tools', 'absent'], NO_TOOLS],
  [['ours', 'absent'], NOT_LISTED],
  [
    ['usedToWork', 'connect', WRONG],
    ['client.port-mismatch', 'client.token-stale', 'studio.not-running'],
  ],
  [['cannotConnect'], [...NOBODY_LISTENS, 'client.token-stale', 'network.proxy']],
  [['write', 'trouble', ['agent', 'project', 'script']], NO_WRITES],
  [
    ['agent', 'connect', WRONG],
    [...NOBODY_LISTENS, 'client.token-stale', 'network.proxy'],
  ],
];

/** Guesses the causes of a problem described in the user's own words, from the first two rules that match. */
export function everydayCauses(folded: string): Causes | undefined {
  const words = vocabulary();
  const fits = ([meanings]: Complaint): boolean =>
    meanings.every((choice) => [choice].flat().some((meaning) => words[meaning].test(folded)));
  const narrow = COMPLAINTS.filter(fits).slice(0, 2);
  const [, topics] = VAGUE_COMPLAINTS.find(fits) ?? [];
  if (narrow.length > 0) return { topics: [...new Set(narrow.flatMap(([, each]) => each))] };
  return topics && { topics, vague: topics !== NO_WRITES };
}

/** Whether the user says that the problem happens only sometimes, which Studio's log history can explain. */
export function isIntermittent(folded: string): boolean {
  return vocabulary().sometimes.test(folded);
}
