import { deepVisitFilter } from '../endpoint/deep-visit.ts';
import type { LogEvent } from './event.ts';
import { PROBE_CLIENT_NAME } from '../endpoint/probe.ts';

/** Returns a test for log events that this program's own probes caused. Call it with every event, oldest first. */
export function ownVisitFilter(): (event: LogEvent) => boolean {
  const isDeepVisit = deepVisitFilter();
  return (event) => isDeepVisit(event) || ('client' in event && event.client === PROBE_CLIENT_NAME);
}
