import type { Finding, FindingId } from '../checks/finding.ts';
import type { Refusals } from '../studio/log/tally.ts';
import type { StudioState } from '../studio/observe.ts';
import type { Topic } from './topic.ts';

/** The current state of this computer, which `explain` uses to rank possible causes. */
export interface MachineState {
  readonly studio: StudioState;
  readonly findings: readonly Finding[];
  /** The tool calls that Studio refused in the last day. */
  readonly refusals: readonly Refusals[];
}

/** A current fact that helps to explain a topic but is not a fault, such as the port that Studio listens on. */
export type Fact =
  | { readonly kind: 'switch'; readonly name: 'allowConnect' | 'allowWrites' | 'fullAccess'; readonly on: boolean }
  | { readonly kind: 'listening'; readonly port: number }
  | { readonly kind: 'none-paused' | 'none-untrusted' }
  | { readonly kind: 'one-open'; readonly project: string }
  | { readonly kind: 'listed'; readonly folders: readonly string[] }
  | ({ readonly kind: 'logged' } & Pick<Refusals, 'count' | 'last' | 'tool' | 'cleared'>);

/** For each of Studio's refusal codes, the findings that can cause it. */
const FINDINGS_BY_REFUSAL: Partial<Record<Topic, readonly FindingId[]>> = {
  paused: ['project.paused'],
  untrusted: ['project.untrusted'],
  no_workspace: ['project.none-open', 'project.several-open'],
  unknown_tool: ['plugin.not-loaded', 'plugin.failed', 'plugin.other-project'],
  unavailable: ['plugin.tools-off', 'project.not-answering'],
};

/** Findings that make a client use the wrong config entry or misread it, and so can cause any error message. */
const CAUSES_OF_ANY_CLIENT_ERROR: ReadonlySet<FindingId> = new Set<FindingId>([
  'client.shadowed',
  'client.entry-invalid',
  'client.config-unreadable',
]);

export function findingsFor(topic: Topic, { findings }: MachineState): Finding[] {
  // An agent app that is merely installed and not set up for Studio is not evidence of any fault.
  const telling = findings.filter(({ id, status }) => id !== 'client.not-configured' || status !== 'note');
  return telling.filter(({ id }) => id === topic || FINDINGS_BY_REFUSAL[topic]?.includes(id));
}

/** Scores a cause: 2 if confirmed on this computer, 1 if consistent with what was observed, and otherwise 0. */
function likelihood(topic: Topic, machine: MachineState): number {
  const seen = topic === 'writes_disabled' ? 'studio.writes-off' : topic;
  if (findingsFor(seen, machine).length > 0) return 2;
  if (machine.refusals.some(({ code, cleared }) => code === topic && !cleared)) return 1;
  const isAllRight =
    machine.studio.link.endpoint === 'serving' && machine.findings.some(({ id }) => id === 'client.ok');
  return Number(topic === 'client.restart-needed' && isAllRight);
}

/**
 * Sorts possible causes, with those confirmed on this computer first. For a `vague` error, every current failure
 * outranks the unconfirmed causes. For other client errors, a broken or overridden config entry comes second.
 */
export function rankCauses(topics: readonly Topic[], vague: boolean, machine: MachineState): Topic[] {
  const ranked = topics.toSorted((a, b) => likelihood(b, machine) - likelihood(a, machine));
  const failures = machine.findings.filter(({ status }) => status === 'fail').map(({ id }) => id);
  if (vague)
    return [...new Set([...ranked.filter((topic) => failures.some((id) => id === topic)), ...failures, ...ranked])];
  const isOfEntry = topics.some((topic) => /^(?:client|bridge)\./.test(topic));
  if (!isOfEntry) return ranked;
  return [
    ...new Set([...ranked.slice(0, 1), ...failures.filter((id) => CAUSES_OF_ANY_CLIENT_ERROR.has(id)), ...ranked]),
  ];
}

export function isSeen(topic: Topic, machine: MachineState): boolean {
  return likelihood(topic, machine) === 2;
}

export function factsFor(topic: Topic, { studio, refusals }: MachineState): Fact[] {
  const logged = refusals.filter(({ code }) => code === topic);
  return [
    ...settingFacts(topic, studio),
    ...endpointFacts(topic, studio),
    ...logged.map(({ count, last, tool, cleared }) => ({ kind: 'logged', count, last, tool, cleared }) as const),
  ];
}

/** The Studio settings that bear on a topic. A running Studio's status is trusted over its file, which may be stale. */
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
  const [first, ...others] = status?.projects ?? [];
  if (!first) return [];
  switch (topic) {
    case 'paused':
    case 'project.paused':
      return [first, ...others].some(({ paused, notAnswering }) => paused || notAnswering)
        ? []
        : [{ kind: 'none-paused' }];
    case 'untrusted':
    case 'project.untrusted':
      return [first, ...others].some(({ untrusted }) => untrusted) ? [] : [{ kind: 'none-untrusted' }];
    case 'no_workspace':
    case 'project.none-open':
    case 'project.several-open':
      return others.length > 0 ? [] : [{ kind: 'one-open', project: first.name }];
    default:
      return [];
  }
}
