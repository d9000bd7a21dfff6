import type { Finding, FindingId } from '../checks/finding.ts';
import type { Refusals } from '../studio/log/tally.ts';
import type { StudioState } from '../studio/observe.ts';
import type { MatchedTopics } from './match.ts';
import type { Topic } from './topic.ts';

export interface MachineState {
  readonly studio: StudioState;
  readonly findings: readonly Finding[];
  readonly refusals: readonly Refusals[];
}

export type Fact =
  | { readonly kind: 'switch'; readonly name: 'allowConnect' | 'allowWrites' | 'fullAccess'; readonly on: boolean }
  | { readonly kind: 'listening'; readonly port: number }
  | { readonly kind: 'none-paused' | 'none-untrusted' }
  | { readonly kind: 'one-open'; readonly project: string }
  | { readonly kind: 'listed'; readonly folders: readonly string[] }
  | ({ readonly kind: 'logged' } & Pick<Refusals, 'count' | 'last' | 'tool' | 'cleared'>);

/** Maps a Studio error code or a help topic to the `doctor` results that can cause it. */
const FINDINGS_BEHIND: Partial<Record<Topic, readonly FindingId[]>> = {
  paused: ['project.paused'],
  untrusted: ['project.untrusted'],
  no_workspace: ['project.none-open', 'project.several-open'],
  unknown_tool: ['plugin.not-loaded', 'plugin.failed', 'plugin.other-project'],
  unavailable: ['plugin.tools-off', 'project.not-answering'],
  'help.agent-deleted': ['client.result-limit'],
};

/** Faults that make an agent app use the wrong config entry or misread it. They can cause any error in that app. */
const CAUSES_OF_ANY_CLIENT_ERROR: ReadonlySet<FindingId> = new Set<FindingId>([
  'client.shadowed',
  'client.entry-invalid',
  'client.config-unreadable',
]);

/**
 * For each cause, the other faults that make an agent app show the same error. For example, the app's error is the same
 * whether Studio is closed or could not open its port.
 */
const SAME_SYMPTOM: Partial<Record<Topic, readonly FindingId[]>> = {
  'studio.not-running': [
    'studio.not-found',
    'studio.access-off',
    'studio.not-serving',
    'studio.settings-unreadable',
    'port.in-use',
    'port.reserved',
    'network.unreachable',
  ],
  'bridge.executable-missing': ['relay.cannot-start'],
  'bridge.no-answer': ['relay.no-answer', 'studio.access-off'],
  'bridge.user-data-dir': ['relay.other-profile'],
  'client.token-missing': ['client.settings-ignored'],
};

export function findingsFor(topic: Topic, { findings }: MachineState): Finding[] {
  // `doctor` adds a note for each agent app that is installed but not set up for Studio. That note is no sign of a
  // fault, so it never counts as the cause of the user's error.
  return findings
    .filter(({ id, status }) => id !== 'client.not-configured' || status !== 'note')
    .filter((each) => causeOf(each) === topic || each.id === topic || FINDINGS_BEHIND[topic]?.includes(each.id));
}

/**
 * Returns the id of the fault behind a check's result. `client.shadowed` means that a broken config entry overrides a
 * working entry, so for that result we return what is wrong with the broken entry.
 */
function causeOf(finding: Finding): FindingId {
  return finding.id === 'client.shadowed' ? finding.details.reason : finding.id;
}

/**
 * Scores for how likely a cause is on this computer. A `doctor` check for the cause fails (FAILING), warns (WARNED) or
 * reports it with another status (SEEN), or there is only indirect evidence (CONSISTENT).
 */
const FAILING = 4;
const WARNED = 3;
const SEEN = 2;
const CONSISTENT = 1;

function likelihood(topic: Topic, machine: MachineState): number {
  const findings = findingsFor(topic === 'writes_disabled' ? 'studio.writes-off' : topic, machine);
  if (findings.some(({ status }) => status === 'fail')) return FAILING;
  if (findings.some(({ status }) => status === 'warn')) return WARNED;
  if (findings.length > 0) return SEEN;
  if (machine.refusals.some(({ code, cleared }) => code === topic && !cleared)) return CONSISTENT;
  const isAllRight =
    machine.studio.link.endpoint === 'serving' && machine.findings.some(({ id }) => id === 'client.ok');
  return topic === 'client.restart-needed' && isAllRight ? CONSISTENT : 0;
}

export function rankGroups({ groups, ...reading }: MatchedTopics, machine: MachineState): Topic[][] {
  const isFailing = ([first]: readonly Topic[]): number =>
    Number(first !== undefined && likelihood(first, machine) === FAILING);
  return groups.map((topics) => rankCauses(topics, reading, machine)).sort((a, b) => isFailing(b) - isFailing(a));
}

/**
 * Returns the possible causes of one error message, likeliest first. Related checks that fail on this computer count as
 * causes. For a vague message, such as "cannot connect", every failing check counts.
 */
function rankCauses(
  topics: readonly Topic[],
  { vague, alsoFits }: Pick<MatchedTopics, 'vague' | 'alsoFits'>,
  machine: MachineState,
): Topic[] {
  const failing = machine.findings.filter(({ status }) => status === 'fail');
  const failures = failing.map(({ id }) => id);
  const fitting = [...topics, ...alsoFits].flatMap((topic) => [topic, ...(SAME_SYMPTOM[topic] ?? [])]);
  const added = [...failures, ...failing.map(causeOf)].filter((id) => fitting.includes(id));
  const ranked = [...new Set([...topics, ...added, ...(vague ? failures : [])])].sort(
    (a, b) => likelihood(b, machine) - likelihood(a, machine),
  );
  if (vague || !topics.some((topic) => /^(?:client|bridge|relay)\./.test(topic))) return ranked;
  // Put broken or overridden config entries right after the likeliest cause, as they can cause any error in an app.
  const entryFaults = failures.filter((id) => CAUSES_OF_ANY_CLIENT_ERROR.has(id));
  return [...new Set([...ranked.slice(0, 1), ...entryFaults, ...ranked])];
}

export function isConfirmedByCheck(topic: Topic, machine: MachineState): boolean {
  return likelihood(topic, machine) >= SEEN;
}

export function factsFor(topic: Topic, { studio, refusals }: MachineState): Fact[] {
  const logged = refusals.filter(({ code }) => code === topic);
  return [
    ...settingFacts(topic, studio),
    ...endpointFacts(topic, studio),
    ...logged.map(({ count, last, tool, cleared }) => ({ kind: 'logged', count, last, tool, cleared }) as const),
  ];
}

/** Returns the Studio settings to show with an explanation. A running Studio's values override its settings file. */
function settingFacts(topic: Topic, { settings, status }: StudioState): Fact[] {
  if (!settings) return [];
  const fullAccess: Fact[] = (status ?? settings).fullAccess ? [{ kind: 'switch', name: 'fullAccess', on: true }] : [];
  if (topic === 'writes_disabled' || topic === 'studio.writes-off') {
    const on = status?.writeAccess ?? settings.allowWrites;
    return fullAccess.length > 0 ? fullAccess : [{ kind: 'switch', name: 'allowWrites', on }];
  }
  if (topic === 'path_not_allowed' || topic.startsWith('folder.')) {
    return [...fullAccess, { kind: 'listed', folders: settings.allowedImportRoots }];
  }
  return topic === 'studio.access-off' && settings.enabled ? [{ kind: 'switch', name: 'allowConnect', on: true }] : [];
}

function endpointFacts(topic: Topic, { link, status }: StudioState): Fact[] {
  if (/^port\.(?!at-risk)|^studio\.not-(?:running|serving)$|^client\.port-mismatch$/.test(topic)) {
    return link.endpoint === 'serving' && link.port !== undefined ? [{ kind: 'listening', port: link.port }] : [];
  }
  const projects = status?.projects ?? [];
  const [first] = projects;
  if (!first) return [];
  switch (topic) {
    case 'paused':
    case 'project.paused':
      return projects.some(({ paused, notAnswering }) => paused || notAnswering) ? [] : [{ kind: 'none-paused' }];
    case 'untrusted':
    case 'project.untrusted':
      return projects.some(({ untrusted }) => untrusted) ? [] : [{ kind: 'none-untrusted' }];
    case 'no_workspace':
    case 'project.none-open':
    case 'project.several-open':
      return projects.length > 1 ? [] : [{ kind: 'one-open', project: first.name }];
    default:
      return [];
  }
}
