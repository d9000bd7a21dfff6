import type { DetectableApp } from '../../clients/by-hand/index.ts';
import { readLastAttempt, type Attempt } from '../../clients/logs/last-attempt.ts';
import type { ClientState } from '../../clients/observe.ts';
import type { Server } from '../../clients/resolving/server.ts';
import type { ClientId } from '../../model/client-id.ts';
import { lastPortOrTokenChange, visitsBy, type Visits } from '../../studio/log/visits.ts';
import type { Found } from '../check.ts';
import type { Evidence } from '../evidence.ts';
import { failedAttempt, failedAttemptWithoutEntry } from './attempt-failed.ts';
import type { progressFindings } from './progress.text.ts';
import { lastConnectedAt, needsRestart, type Progress } from './progress.ts';

export type ProgressFinding = Found<typeof progressFindings>;

export function lastAttemptOf({ client, reader, elsewhere }: ClientState, { name, top }: Server): Attempt | undefined {
  const { host } = reader;
  const folders = [host.cwd, host.home, ...elsewhere.flatMap(({ folder }) => folder ?? [])];
  return client.log && readLastAttempt(host, client.log, { name, plugin: top.source.plugin, folders });
}

export function judgeProgress(
  state: ClientState,
  server: Server,
  evidence: Evidence,
  progress: Progress,
): ProgressFinding | undefined {
  // If this run has just changed the client's config, the user is already told to restart the client.
  if (evidence.changedClients?.includes(state.id)) return undefined;
  const startedAt = evidence.appStarts?.get(state.id);
  // Warn if the app started before its config changed. Skip project configs, as we cannot tell which project is open.
  if (startedAt !== undefined && server.top.source.folder === undefined && needsRestart(server, progress, startedAt)) {
    const { earliest, latest } = progress.age;
    return restartFinding(state, 'warn', earliest > startedAt ? earliest : latest, 'entry');
  }
  const failure = failedAttempt(state, server, evidence, progress);
  // Unless Studio's server is up and its log is available, we cannot tell whether the app has connected.
  if (failure || evidence.link.endpoint !== 'serving' || !evidence.activity.since) return failure;
  const waiting = notConnected(state, server, evidence, progress);
  if (waiting || progress.seen !== 'connected') return waiting;
  return noCalls(state.id, state.client, progress.visits);
}

export function judgeProgressWithoutEntry(
  app: DetectableApp,
  attempt: Attempt | undefined,
  evidence: Evidence,
): ProgressFinding | undefined {
  const { activity, link } = evidence;
  const visits = visitsBy(activity, app.logName);
  const failure = app.log && failedAttemptWithoutEntry(app.log, { attempt, visits }, evidence);
  if (failure) return { ...failure, clients: [app.id] };
  const isConnected = visits.lastVisit !== undefined && visits.lastVisit >= lastPortOrTokenChange(activity);
  return isConnected && link.endpoint === 'serving' ? noCalls(app.id, app, visits) : undefined;
}

function notConnected(
  state: ClientState,
  { entry }: Server,
  { activity: { changedAt, change = 'started' } }: Evidence,
  progress: Progress,
): ProgressFinding | undefined {
  const { seen, seenAt = 0, since, age, visits } = progress;
  const studioChangedAt = changedAt?.getTime() ?? 0;
  const lastSign = Math.max(seenAt, visits.lastVisit ?? 0, visits.lastUnnamedCall ?? 0);
  // Decide whether the app has yet to connect. Over HTTP, an app must reconnect after each restart of Studio. Over
  // stdio, one connection is enough, because the stdio server reconnects to Studio by itself.
  const isWaiting =
    entry.kind === 'http'
      ? seen === 'nothing' || lastSign < studioChangedAt
      : seen === 'nothing' && lastConnectedAt(progress) <= age.earliest;
  if (!isWaiting) return undefined;
  // If Studio changed (e.g. its token) since the app last connected, give that as the reason to restart the app, even
  // if the app's config changed too. All apps share this reason, so the report can list them on one line.
  const connectedSinceStudio = lastSign >= studioChangedAt;
  if (!connectedSinceStudio) return restartFinding(state, 'note', studioChangedAt, change);
  return restartFinding(state, 'note', since || age.latest, 'entry');
}

function noCalls(
  id: ClientId,
  { noCallCauses = [] }: Pick<DetectableApp, 'noCallCauses'>,
  visits: Visits,
): ProgressFinding | undefined {
  if ((visits.lastCall ?? visits.lastUnnamedCall) !== undefined) return undefined;
  return { id: 'client.no-calls', status: 'note', clients: [id], details: { causes: [...noCallCauses] } };
}

function restartFinding(
  { id }: ClientState,
  status: 'warn' | 'note',
  since: number,
  change: Extract<ProgressFinding, { id: 'client.restart-needed' }>['details']['change'],
): ProgressFinding {
  const details = { since: new Date(since).toISOString(), change };
  return { id: 'client.restart-needed', status, clients: [id], details };
}
