import type { FixNeed } from '../model/edit.ts';
import { groupBy } from '../model/group-by.ts';
import type { Status } from '../model/status.ts';
import { isFindingId, type Finding, type FindingId } from './finding.ts';

/*
 * One fault often produces several findings. This file has every rule that says "these findings have one cause".
 * A rule compares the findings' data, never their message text. Where a new rule goes depends on how they differ:
 *
 * - Different ids: add the symptom's id to `EXPLAINED_BY`. The symptom is dropped, and its cause is reported alone.
 * - One id, in one file: findings with equal details already merge. To ignore a detail, leave it out of `causeKey`.
 * - One id, in different files: leave `file` out of `causeKey` for that id. The merged finding keeps the file and the
 *   fix of just one finding, so do this only if that fix repairs them all. If each file needs its own fix, add the id
 *   to `FITS_ANY_CLIENT` instead. The findings then stay separate, but share a line in the `--markdown` report.
 *
 * `diagnose` passes only the findings about clients to `joinCauses`. Those about Studio itself are never joined.
 */

const STOPS_CONNECTING =
  /^(?:network\.proxy|bridge\.executable-missing|relay\.cannot-start|client\.(?:port-mismatch|address-wrong|token-(?:stale|missing)|origin-header|legacy-sse|entry-invalid|shadowed|disabled|outdated|argument-split))$/;

/**
 * The findings that can be a mere symptom of another finding, by id. The symptom is dropped from the report if its
 * function returns true for some other finding, the `cause`.
 */
const EXPLAINED_BY: { readonly [Id in FindingId]?: (cause: Finding, symptom: Finding) => boolean } = {
  // Drop "token missing" if the token's environment variable is set in a damaged settings file that the app ignores.
  'client.token-missing': (cause, { clients }) =>
    cause.id === 'client.settings-ignored' &&
    cause.details.variable !== undefined &&
    cause.clients?.[0] === clients?.[0],
  // A fault in the app's config explains the failed connection in the app's log, even if the fault is only a warning.
  'client.attempt-failed': ({ id, status, clients = [] }, symptom) =>
    (status === 'warn' || status === 'fail') &&
    STOPS_CONNECTING.test(id) &&
    clients.some((each) => symptom.clients?.includes(each)),
  // Drop a "not connected" finding, unless its status is `fail`, if the app also has an "attempt failed" finding.
  'client.not-connected': ({ id, clients }, symptom) =>
    id === 'client.attempt-failed' && symptom.status !== 'fail' && clients?.[0] === symptom.clients?.[0],
  // Drop the "not configured" finding if checking any agent app crashed, as that app may be configured.
  'client.not-configured': ({ id, clients }) => id === 'check.crashed' && clients !== undefined,
  // Drop "the plugin's tool list is outdated" if the app's permission rules or tool limit explain the missing tool.
  'plugin.stale-list': ({ id }) => ['client.tools-hidden', 'client.calls-refused', 'client.tool-cap'].includes(id),
};

/** These findings each describe one agent app, so two apps' findings stay separate even if their details are equal. */
const PER_CLIENT = new Set<FindingId>([
  'client.ok',
  'client.attempt-failed',
  'client.not-configured',
  'client.local-scope',
  'client.call-limit',
  'client.tool-cap',
  'client.result-limit',
]);

/**
 * The ids of findings whose check covers all project folders in one pass. `doctor` repeats its checks for each project
 * open in Studio, and drops these findings from the repeats.
 */
export const COVERS_ALL_FOLDERS = new Set<FindingId>([
  'client.local-scope',
  'client.shadowed',
  'client.tools-hidden',
  'client.calls-refused',
]);

/** Matches the findings whose message never names the agent app, so several apps can share one line of a report. */
const FITS_ANY_CLIENT =
  /^(?:bridge\.|relay\.|client\.(?:ok|unchecked|port-mismatch|address-wrong|origin-header|token-stale|token-exposed|shadowed|local-scope|skill-))/;

/**
 * For each finding id, the `details.reason` or `details.problem` values whose message names no agent app. Several apps
 * with such a finding can share one line of a report.
 */
const CASES_FITTING_ANY_CLIENT: { readonly [Id in FindingId]?: readonly unknown[] } = {
  'client.disabled': ['switched-off', 'listed', 'policy', 'unapproved'],
  'client.token-missing': ['placeholder', 'token-as-name', 'unset'],
  'client.deep-skipped': ['studio-down', 'other-problem', 'runs-command', 'managed'],
};

/** A finding read from a report. `id` can be any string, since a newer release's report may have unknown ids. */
interface ReportedFinding {
  readonly id: string;
  readonly status: Status;
  readonly clients?: readonly string[];
  readonly details: object;
  readonly fixable: boolean;
  readonly fixNeeds?: FixNeed;
}

/** Returns one finding per cause: drops mere symptoms, then merges duplicates across folders and agent apps. */
export function joinCauses(findings: readonly Finding[]): Finding[] {
  return [...groupBy(withoutSymptoms(findings), causeKey).values()].map((group) => {
    if (group.length === 1) return group[0];
    const gravest = group.find(({ status }) => status === 'fail') ?? group[0];
    return { ...gravest, clients: [...new Set(group.flatMap(({ clients = [] }) => clients))] };
  });
}

/**
 * Merges `doctor --deep` findings that have the same cause. Findings from test-running a client stay separate, except
 * `bridge.no-answer`, since that fault is in Studio's stdio server and not in the client.
 */
export function joinDeepCauses(ofClientRuns: readonly Finding[], others: readonly Finding[]): Finding[] {
  const ofBridge = ofClientRuns.filter(({ id }) => id === 'bridge.no-answer');
  return [...ofClientRuns.filter((finding) => !ofBridge.includes(finding)), ...joinCauses([...ofBridge, ...others])];
}

export function withoutSymptoms(findings: readonly Finding[]): Finding[] {
  return findings.filter((symptom) => {
    const explains = EXPLAINED_BY[symptom.id];
    return !explains || !findings.some((cause) => explains(cause, symptom));
  });
}

/** Returns the key by which `joinCauses` merges findings. Equal keys mean the same fault in the same file. */
function causeKey(finding: Finding): string {
  const { id, status, scope, file, details, clients } = finding;
  if (!clients || PER_CLIENT.has(id)) return JSON.stringify([id, clients ?? details, scope, file]);
  // Two apps that read the same project file can get `client.shadowed` findings with different details, as when only
  // one has approved the server. The fault is the same, so compare only `reason`.
  const cause = finding.id === 'client.shadowed' && scope === 'project' ? finding.details.reason : details;
  return JSON.stringify([id, file ?? status, cause]);
}

/**
 * Whether `finding` is a duplicate of `known`: both report the same fault in the same file, and `known` covers every
 * project folder that `finding` does.
 */
export function alreadyReports(known: Finding, finding: Finding): boolean {
  const keyOf = ({ id, file, details }: Finding): string =>
    JSON.stringify([id, file, { ...details, folders: undefined }]);
  const foldersOf = ({ details }: Finding): readonly string[] => ('folders' in details && details.folders) || [];
  return keyOf(known) === keyOf(finding) && foldersOf(finding).every((folder) => foldersOf(known).includes(folder));
}

/**
 * Groups the findings that report the same fault in different clients' files, such as an old token in both Codex and
 * Cursor. The `--markdown` report prints one line for each group. `roundTime` rounds a time as that report shows it.
 */
export function groupForOneLine<Each extends ReportedFinding>(
  findings: readonly Each[],
  roundTime: (time: string) => string,
): [Each, ...Each[]][] {
  const keyOf = (finding: Each): string => {
    const { id, status, clients, fixable, fixNeeds } = finding;
    if (!clients?.length || !fitsAnyClient(finding)) return String(findings.indexOf(finding));
    return JSON.stringify([id, status, shownDetails(finding, roundTime), fixable, fixNeeds]);
  };
  return [...groupBy(findings, keyOf).values()].flatMap((group) => {
    const clients = group.flatMap((finding) => finding.clients ?? []);
    // If one app has two findings in a group, print the group's findings separately. A shared line omits file paths, so
    // it could not tell the two apart.
    const repeatsClient = new Set(clients).size < clients.length;
    return repeatsClient ? group.map((finding): [Each] => [finding]) : [group];
  });
}

function fitsAnyClient({ id, status, details }: ReportedFinding): boolean {
  // A finding with an unknown id (from a newer release) is printed without an app name, so apps can share its line.
  if (!isFindingId(id) || FITS_ANY_CLIENT.test(id)) return true;
  if (id === 'client.config-unreadable') return status === 'skipped';
  const { reason, problem }: { reason?: unknown; problem?: unknown } = { ...details };
  return CASES_FITTING_ANY_CLIENT[id]?.includes(reason ?? problem) ?? false;
}

/** Reduces `client.ok` details to what is printed, so two apps that both show "2 hours ago" can share a line. */
function shownDetails({ id, details }: ReportedFinding, roundTime: (time: string) => string): object {
  if (id !== 'client.ok') return details;
  const { lastConnected, lastCalled }: { lastConnected?: string; lastCalled?: string } = details;
  const shown = lastCalled ?? lastConnected;
  return { ...details, variable: undefined, lastCalled: undefined, lastConnected: shown && roundTime(shown) };
}
