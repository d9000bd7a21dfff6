import { entryAge, isRewrittenByClient, type EntryAge } from '../../clients/entry-age.ts';
import type { Attempt } from '../../clients/logs/last-attempt.ts';
import type { ClientState } from '../../clients/observe.ts';
import type { Server } from '../../clients/resolving/server.ts';
import { lastPortOrTokenChange, visitsBy, type Visits } from '../../studio/log/visits.ts';
import type { Evidence } from '../evidence.ts';

/** How far an app has got with Studio since the app's config, or Studio's token or port, last changed. */
export const SEEN = ['nothing', 'connected', 'called'] as const;

/** How long an agent app may take to start. While starting, it may still read or rewrite its own config. */
export const STARTING_MS = 10_000;

/** What Studio's log and an app's own log show of that app's use of Studio. Times are in milliseconds since 1970. */
export interface Progress {
  /** The furthest step that the app reached. Absent if we cannot tell whose activity Studio's log shows. */
  readonly seen?: (typeof SEEN)[number];
  /** When the app last called a tool or, if it has called none, last connected. */
  readonly seenAt?: number;
  /** When the app's server entry, or Studio's token or port, last changed. Earlier activity is ignored. */
  readonly since: number;
  readonly age: EntryAge;
  /** The app's connections and tool calls in Studio's log, including those from before its config last changed. */
  readonly visits: Visits;
  readonly attempt?: Attempt;
}

export function progressOf(state: ClientState, server: Server, evidence: Evidence, attempt?: Attempt): Progress {
  const age = entryAge(state, server, evidence.entryWrites ?? []);
  const since = Math.max(age.earliest, lastPortOrTokenChange(evidence.activity));
  const visits = visitsBy(evidence.activity, state.client.logName);
  const counts = (time: number | undefined): time is number => time !== undefined && time >= since;
  const inOwnLog = attempt?.outcome === 'connected' ? attempt.at : undefined;
  // The app's own log proves a connection to Studio only over HTTP. Studio's bridge and our relay answer the app even
  // while Studio is closed.
  const isHttp = server.entry.kind === 'http';
  const connected = [visits.lastVisit, isHttp ? inOwnLog : undefined].filter(counts);

  const facts = { since, age, visits, attempt };
  const isNameShared = evidence.sharedLogNames?.some((name) => state.client.logName.test(name));
  if (isNameShared && counts(visits.lastVisit)) {
    // Two apps share this name in Studio's log, so rely on the app's own log. Over stdio, Studio must also have logged
    // a visit at about that time.
    const isProven = counts(inOwnLog) && (isHttp || visits.times.some((at) => Math.abs(at - inOwnLog) <= STARTING_MS));
    return isProven ? { ...facts, seen: 'connected', seenAt: inOwnLog } : facts;
  }
  if (counts(visits.lastCall)) return { ...facts, seen: 'called', seenAt: visits.lastCall };
  if (connected.length > 0) return { ...facts, seen: 'connected', seenAt: Math.max(...connected) };
  return counts(visits.lastUnnamedCall) ? facts : { ...facts, seen: 'nothing' };
}

/**
 * Whether the app was started before its server entry for Studio changed, and so has not loaded the change. `startedAt`
 * is when the app's newest process started.
 */
export function needsRestart(server: Server, progress: Progress, startedAt: number): boolean {
  const { seen, age, attempt } = progress;
  const connectedAt = lastConnectedAt(progress);
  if (seen !== 'nothing') return false;
  if (age.earliest > startedAt) return connectedAt < age.earliest;
  // The config file's mtime does not prove that the server entry changed, since the app may have saved the file itself.
  // So advise a restart only if the app shows no sign of having loaded the entry.
  if (server.definitions.some(isRewrittenByClient)) return false;
  return age.latest > startedAt && connectedAt < startedAt && (attempt?.at ?? 0) < age.latest - STARTING_MS;
}

/** When the app last connected, according to Studio's log or the app's own log. Returns 0 if neither shows it. */
export function lastConnectedAt({ visits, attempt }: Progress): number {
  return Math.max(visits.lastVisit ?? 0, attempt?.outcome === 'connected' ? attempt.at : 0);
}
