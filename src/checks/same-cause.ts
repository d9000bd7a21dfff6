import { groupBy } from '../model/group-by.ts';
import type { FindingFields } from './define-finding.ts';
import { isFindingId, type Finding, type FindingId } from './finding.ts';

// This file holds all rules for merging findings that have one cause. They compare data, never message text.

/** The ids of the faults that can keep a client from connecting. */
const STOPS_CONNECTING =
  /^(?:network\.proxy|bridge\.executable-missing|relay\.cannot-start|client\.(?:port-mismatch|address-wrong|token-(?:stale|missing)|origin-header|legacy-sse|entry-invalid|shadowed|disabled|outdated|argument-split))$/;

/** Findings that can be mere symptoms, by id. Each is dropped if its function accepts another finding as the cause. */
const EXPLAINED_BY: { readonly [Id in FindingId]?: (cause: Finding, symptom: Finding) => boolean } = {
  // The client ignores the file that defines the token's variable, so the entry gets no token.
  'client.token-missing': (cause, { clients }) =>
    cause.id === 'client.settings-ignored' &&
    cause.details.variable !== undefined &&
    cause.clients?.[0] === clients?.[0],
  // A fault in the client's own settings says more than its log does, even when that fault is only a warning.
  'client.attempt-failed': ({ id, status, clients = [] }, symptom) =>
    (status === 'warn' || status === 'fail') &&
    STOPS_CONNECTING.test(id) &&
    clients.some((each) => symptom.clients?.includes(each)),
  // A failed attempt in the app's log explains "not connected", but never hides a finding whose status is `fail`.
  'client.not-connected': ({ id, clients }, symptom) =>
    id === 'client.attempt-failed' && symptom.status !== 'fail' && clients?.[0] === symptom.clients?.[0],
  // If checking a client crashed, we cannot claim that no client is configured.
  'client.not-configured': ({ id, clients }) => id === 'check.crashed' && clients !== undefined,
  // A client's permission rule or tool limit explains a missing tool better than an outdated tool list does.
  'plugin.stale-list': ({ id }) => ['client.tools-hidden', 'client.calls-refused', 'client.tool-cap'].includes(id),
};

/** Findings that are never merged across clients, because each describes one client even when the details are equal. */
const PER_CLIENT = new Set<FindingId>([
  'client.ok',
  'client.attempt-failed',
  'client.not-configured',
  'client.local-scope',
  'client.call-limit',
  'client.tool-cap',
  'client.result-limit',
]);

/** The ids whose summary never names the client, so that one sentence is true of several clients. */
const FITS_ANY_CLIENT =
  /^(?:bridge\.|relay\.|client\.(?:ok|unchecked|port-mismatch|address-wrong|origin-header|token-stale|token-exposed|shadowed|local-scope|skill-))/;

/**
 * Some kinds of finding name the client in their summary only in certain cases. For each such kind, this lists the
 * `reason` or `problem` values for which the summary names no client, and so can be shared by several clients.
 */
const CASES_FITTING_ANY_CLIENT: { readonly [Id in FindingId]?: readonly unknown[] } = {
  'client.disabled': ['switched-off', 'listed', 'policy', 'unapproved'],
  'client.token-missing': ['placeholder', 'token-as-name', 'unset'],
  'client.deep-skipped': ['studio-down', 'other-problem', 'runs-command', 'managed'],
};

/** Leaves one finding for each cause: drops symptoms, then merges a fault seen from several folders or clients. */
export function joinCauses(findings: readonly Finding[]): Finding[] {
  return [...groupBy(withoutSymptoms(findings), causeKey).values()].map((group) => {
    if (group.length === 1) return group[0];
    const gravest = group.find(({ status }) => status === 'fail') ?? group[0];
    return { ...gravest, clients: [...new Set(group.flatMap(({ clients = [] }) => clients))] };
  });
}

export function withoutSymptoms(findings: readonly Finding[]): Finding[] {
  return findings.filter((symptom) => {
    const explains = EXPLAINED_BY[symptom.id];
    return !explains || !findings.some((cause) => explains(cause, symptom));
  });
}

/** The key by which findings are merged: equal keys mean the same fault in the same file. */
function causeKey(finding: Finding): string {
  const { id, status, scope, file, details, clients } = finding;
  if (!clients || PER_CLIENT.has(id)) return JSON.stringify([id, clients ?? details, scope, file]);
  // Clients that share a project's config file may differ in whether the user approved its server entry. So that their
  // `client.shadowed` findings still merge, only `reason` is compared, not the other details.
  const cause = finding.id === 'client.shadowed' && scope === 'project' ? finding.details.reason : details;
  return JSON.stringify([id, file ?? status, cause]);
}

/**
 * Findings with equal keys are the same fault in different clients' files. They stay separate findings, each with its own
 * fix, but a public report gives them one line. Undefined for a finding that needs a line of its own.
 */
export function sharedLineKey({
  id,
  status,
  details,
}: Pick<FindingFields<object>, 'id' | 'status' | 'details'>): string | undefined {
  const { reason, problem }: { reason?: unknown; problem?: unknown } = { ...details };
  const fitsAnyClient =
    // A saved report from a newer release can hold an unknown id, which is shown as its bare details.
    !isFindingId(id) ||
    FITS_ANY_CLIENT.test(id) ||
    CASES_FITTING_ANY_CLIENT[id]?.includes(reason ?? problem) ||
    (id === 'client.config-unreadable' && status === 'skipped');
  return fitsAnyClient ? JSON.stringify([id, status, details]) : undefined;
}
