import { entryAge, isRewrittenByClient, type EntryAge } from '../../clients/entry-age.ts';
import type { Attempt } from '../../clients/logs/last-attempt.ts';
import type { ClientState } from '../../clients/observe.ts';
import type { Server } from '../../clients/resolving/server.ts';
import { lastLinkChange, visitsBy, type Visits } from '../../studio/log/visits.ts';
import type { Evidence } from '../evidence.ts';

/** How far an app got with Studio since its entry, or Studio's token or port, last changed. */
export const SEEN = ['nothing', 'connected', 'called'] as const;

/** An app that saves its settings as it starts has done so within this time of trying its servers. */
export const STARTING_MS = 10_000;

/** What the logs show of one app. Times are in milliseconds since 1970. */
export interface Progress {
  /** Absent when Studio logged a call without a name, which may have been this app's. */
  readonly seen?: (typeof SEEN)[number];
  /** When the app got that far, the last time that it did. */
  readonly seenAt?: number;
  /** The last change to the entry, token or port. Nothing before this time counts. */
  readonly since: number;
  readonly age: EntryAge;
  /** All of the app's visits in Studio's log, even those before `since`. */
  readonly visits: Visits;
  readonly attempt?: Attempt;
}

/** How far an app got with this entry. `attempt` is the last attempt in the app's own log, if that was read. */
export function progressOf(state: ClientState, server: Server, evidence: Evidence, attempt?: Attempt): Progress {
  const age = entryAge(state, server, evidence.entryWrites ?? []);
  const since = Math.max(age.earliest, lastLinkChange(evidence.activity));
  const visits = visitsBy(evidence.activity, state.client.logName);
  const counts = (time: number | undefined): time is number => time !== undefined && time >= since;
  // The bridge and the relay answer a handshake even while Studio is closed, so only over HTTP does it prove anything.
  const isDirect = server.entry.kind === 'http' && attempt?.outcome === 'connected';
  const connected = [visits.lastVisit, isDirect ? attempt.at : undefined].filter(counts);

  const facts = { since, age, visits, attempt };
  if (counts(visits.lastCall)) return { ...facts, seen: 'called', seenAt: visits.lastCall };
  if (connected.length > 0) return { ...facts, seen: 'connected', seenAt: Math.max(...connected) };
  return counts(visits.lastUnnamedCall) ? facts : { ...facts, seen: 'nothing' };
}

/**
 * Whether the app has run since before its entry changed, and so does not know the entry. `startedAt` is when the app's
 * newest process started.
 */
export function needsRestart(server: Server, { seen, age, visits, attempt }: Progress, startedAt: number): boolean {
  const connectedAt = Math.max(visits.lastVisit ?? 0, attempt?.outcome === 'connected' ? attempt.at : 0);
  if (seen !== 'nothing') return false;
  if (age.earliest > startedAt) return connectedAt < age.earliest;
  // Only the file's time is known, and the app may have saved the file itself. That is ruled out only for an app that
  // has shown no sign of knowing the entry.
  if (server.definitions.some(isRewrittenByClient)) return false;
  return age.latest > startedAt && connectedAt < startedAt && (attempt?.at ?? 0) < age.latest - STARTING_MS;
}
