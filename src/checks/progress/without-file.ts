import type { FollowedApp } from '../../clients/by-hand/index.ts';
import type { Attempt } from '../../clients/logs/last-attempt.ts';
import { lastLinkChange, visitsBy } from '../../studio/log/visits.ts';
import type { Found } from '../check.ts';
import type { Evidence } from '../evidence.ts';
import { failedAttemptWithoutEntry } from './attempt-failed.ts';
import type { progressFindings } from './progress.text.ts';

/** For an app whose config we cannot read, reports a failed connection, or that it connected but called no tool. */
export function whereAppStopped(
  { id, log, logName, noCallCauses = [] }: FollowedApp,
  attempt: Attempt | undefined,
  evidence: Evidence,
): Found<typeof progressFindings> | undefined {
  const visits = visitsBy(evidence.activity, logName);
  const failure = log && failedAttemptWithoutEntry(log, { attempt, visits }, evidence);
  if (failure) return { ...failure, clients: [id] };
  const { lastVisit, lastCall, lastUnnamedCall } = visits;
  const isConnected = lastVisit !== undefined && lastVisit >= lastLinkChange(evidence.activity);
  if (!isConnected || (lastCall ?? lastUnnamedCall) !== undefined || evidence.link.endpoint !== 'serving')
    return undefined;
  return { id: 'client.no-calls', status: 'note', clients: [id], details: { causes: [...noCallCauses] } };
}
