import { readLastAttempt, type Attempt } from '../../clients/logs/last-attempt.ts';
import type { ClientState } from '../../clients/observe.ts';
import type { Server } from '../../clients/resolving/server.ts';
import type { Found } from '../check.ts';
import type { Evidence } from '../evidence.ts';
import { failedAttempt } from './attempt-failed.ts';
import type { progressFindings } from './progress.text.ts';
import { needsRestart, type Progress } from './progress.ts';

type OwnFinding = Found<typeof progressFindings>;

/** The client's latest attempt to connect to this server, read from the client's own log. */
export function lastAttemptOf({ client, reader, elsewhere }: ClientState, { name, top }: Server): Attempt | undefined {
  const { host } = reader;
  const folders = [host.cwd, host.home, ...elsewhere.flatMap(({ folder }) => folder ?? [])];
  return client.log && readLastAttempt(host, client.log, { name, plugin: top.source.plugin, folders });
}

/** For a correctly configured app, reports a needed restart, a failed connection, or that it has called no tool. */
export function whereItStopped(
  state: ClientState,
  server: Server,
  evidence: Evidence,
  progress: Progress,
): OwnFinding | undefined {
  // The author is told anyway to restart a client that this run has just changed.
  if (evidence.changedClients?.includes(state.id)) return undefined;
  const startedAt = evidence.appStarts?.get(state.id);
  // We cannot tell which folder a process was started in, so only user-wide entries get the restart warning.
  if (startedAt !== undefined && server.top.source.folder === undefined && needsRestart(server, progress, startedAt)) {
    const { earliest, latest } = progress.age;
    return restart(state, 'warn', earliest > startedAt ? earliest : latest, 'entry');
  }
  const failure = failedAttempt(state, server, evidence, progress);
  // Without Studio's log, nothing shows that the app has not connected.
  if (failure || evidence.link.endpoint !== 'serving' || !evidence.activity.since) return failure;
  return notConnected(state, server, evidence, progress) ?? noCalls(state, progress);
}

function notConnected(
  state: ClientState,
  { entry }: Server,
  { activity: { changedAt, change = 'started' } }: Evidence,
  { seen, seenAt = 0, since, age, visits, attempt }: Progress,
): OwnFinding | undefined {
  const studioChangedAt = changedAt?.getTime() ?? 0;
  const lastSign = Math.max(seenAt, visits.lastVisit ?? 0, visits.lastUnnamedCall ?? 0);
  // An HTTP connection ends when Studio restarts. The bridge and the relay reconnect by themselves, once the app has
  // started them.
  const isWaiting =
    entry.kind === 'http'
      ? seen === 'nothing' || lastSign < studioChangedAt
      : seen === 'nothing' &&
        Math.max(visits.lastVisit ?? 0, attempt?.outcome === 'connected' ? attempt.at : 0) <= age.earliest;
  if (!isWaiting) return undefined;
  // If the app has not connected since Studio last started or changed its port or token, that event is given as the
  // reason to restart the app. All such apps then get the same reason, and share one line in the report.
  const connectedSinceStudio = lastSign >= studioChangedAt;
  if (!connectedSinceStudio) return restart(state, 'note', studioChangedAt, change);
  return restart(state, 'note', since || age.latest, 'entry');
}

function noCalls({ id, client }: ClientState, { seen, visits }: Progress): OwnFinding | undefined {
  if (seen !== 'connected' || (visits.lastCall ?? visits.lastUnnamedCall) !== undefined) return undefined;
  return {
    id: 'client.no-calls',
    status: 'note',
    clients: [id],
    details: { causes: [...(client.noCallCauses ?? [])] },
  };
}

function restart(
  { id }: ClientState,
  status: 'warn' | 'note',
  since: number,
  change: Extract<OwnFinding, { id: 'client.restart-needed' }>['details']['change'],
): OwnFinding {
  return {
    id: 'client.restart-needed',
    status,
    clients: [id],
    details: { since: new Date(since).toISOString(), change },
  };
}
