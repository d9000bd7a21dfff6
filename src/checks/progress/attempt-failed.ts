import { filesModifiedAt, isUnchangedSince } from '../../clients/entry-age.ts';
import type { AppLog, FailureReason } from '../../clients/logs/app-log.ts';
import type { Attempt } from '../../clients/logs/last-attempt.ts';
import type { ClientState } from '../../clients/observe.ts';
import type { Server } from '../../clients/resolving/server.ts';
import { variable } from '../../platform/host.ts';
import { lastPortOrTokenChange, wasAccessOn, type Visits } from '../../studio/log/visits.ts';
import type { Found } from '../check.ts';
import type { Evidence } from '../evidence.ts';
import { locationOf } from '../judged-client.ts';
import type { progressFindings } from './progress.text.ts';
import { STARTING_MS, type Progress } from './progress.ts';

/** The failure reasons that suggest a wrong server entry, so a later edit of the app's config may have fixed them. */
const WRONG_ENTRY_FAILURES: ReadonlySet<FailureReason> = new Set(['not-found', 'token-refused', 'unreachable']);

type Failure = Extract<Attempt, { outcome: 'failed' }>;
type FailedFinding = Extract<Found<typeof progressFindings>, { id: 'client.attempt-failed' }>;

export function failedAttempt(
  state: ClientState,
  server: Server,
  evidence: Evidence,
  { attempt, visits }: Progress,
): FailedFinding | undefined {
  const { log } = state.client;
  if (!log || !isUnresolvedFailure(attempt, visits, evidence)) return undefined;
  const readEntryAt = Math.min(attempt.at, attempt.startedAt + STARTING_MS);
  if (!isUnchangedSince(state, server, evidence.entryWrites ?? [], readEntryAt)) return undefined;

  const wasServing = wasServingAt(evidence, attempt.startedAt);
  const { relay, isBridge } = server.launch ?? {};
  // A failed connection is expected while Studio is off, so ignore it unless the server should have answered anyway.
  // `narraleaf relay` always answers, and Studio's stdio bridge answers while the "Agent access" setting is on.
  const bridgeAnswers = isBridge && attempt.reason !== 'timed-out' && wasAccessOn(evidence.activity, attempt.startedAt);
  if (!wasServing && !relay && !bridgeAnswers && attempt.reason !== 'not-found') return undefined;

  const mayBeOtherEntry = WRONG_ENTRY_FAILURES.has(attempt.reason) && filesModifiedAt(state, server) > readEntryAt;
  // The failure is certain only if Studio's MCP server was on. Some apps do not log successful connections, so without
  // Studio's log we cannot rule out that a later retry worked.
  const isCertain =
    (wasServing || (relay !== undefined && evidence.link.endpoint === 'serving')) &&
    !mayBeOtherEntry &&
    !mayHaveOtherChanges(state, server, readEntryAt);
  return { ...findingFor(log, attempt, isCertain), ...locationOf(state, server.top.source) };
}

/**
 * Reports a failed connection in the log of an app whose config we cannot read, such as Cherry Studio. It is only a
 * warning, as the user may have corrected the config since.
 */
export function failedAttemptWithoutEntry(
  log: AppLog,
  { attempt, visits }: Pick<Progress, 'attempt' | 'visits'>,
  evidence: Evidence,
): FailedFinding | undefined {
  const counts = isUnresolvedFailure(attempt, visits, evidence) && wasServingAt(evidence, attempt.startedAt);
  return counts ? findingFor(log, attempt, false) : undefined;
}

/**
 * Whether a client's settings, other than its server entry, may have changed since `time`. Always true if it takes a
 * proxy or token from environment variables, since we cannot tell when those changed.
 */
function mayHaveOtherChanges({ client, reader }: ClientState, { entry }: Server, time: number): boolean {
  const { host } = reader;
  const settings = client.sideFiles?.(reader, host.cwd) ?? [];
  if (settings.some(({ target }) => (host.files.info(target.file)?.modified.getTime() ?? 0) > time)) return true;
  if (entry.kind !== 'http') return false;
  const env = client.environment(reader, host.cwd);
  const hasTokenVariable = entry.credential.kind === 'header' && entry.credential.from?.variable !== undefined;
  return hasTokenVariable || (client.proxy?.variables ?? []).some((name) => variable({ ...host, env }, name));
}

function findingFor({ knownBy }: AppLog, { at, reason }: Failure, isCertain: boolean): FailedFinding {
  const status = isCertain && knownBy === 'measured' ? 'fail' : 'warn';
  return { id: 'client.attempt-failed', status, details: { reason, at: new Date(at).toISOString() } };
}

/** Whether the app's attempt to connect failed, with no success since and no change of Studio's token or port. */
function isUnresolvedFailure(
  attempt: Attempt | undefined,
  { lastVisit = 0, lastUnnamedCall = 0 }: Visits,
  { activity }: Evidence,
): attempt is Failure {
  if (attempt?.outcome !== 'failed') return false;
  // We read only the end of a long Studio log. Ignore a failure that is older than the part we read, because the unread
  // part may show that the app connected afterwards.
  if (activity.isCut && attempt.at < (activity.since?.getTime() ?? Infinity)) return false;
  return attempt.at > Math.max(lastVisit, lastUnnamedCall) && attempt.startedAt >= lastPortOrTokenChange(activity);
}

function wasServingAt({ link, activity }: Evidence, time: number): boolean {
  const since = activity.changedAt ?? activity.since;
  return link.endpoint === 'serving' && since !== undefined && since.getTime() <= time;
}
