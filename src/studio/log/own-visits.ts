import { DEEP_BEGINS, DEEP_ENDS } from '../endpoint/deep-visit.ts';
import { PROBE_CLIENT_NAME } from '../endpoint/probe.ts';
import type { LogEvent } from './event.ts';

/**
 * `doctor --deep` makes test connections, and marks their start and end in Studio's log. If the end mark is missing,
 * connections are treated as tests for this long after the start mark.
 */
const UNCLOSED_MS = 90_000;

/** Returns a predicate: did one of our own test connections cause this log event? Feed it all events in order. */
export function ownVisitFilter(): (event: LogEvent) => boolean {
  let openUntil = 0;
  return (event) => {
    if ('client' in event && event.client === PROBE_CLIENT_NAME) return true;
    if (event.kind !== 'connected') return false;
    if (event.client === DEEP_BEGINS) openUntil = event.at + UNCLOSED_MS;
    if (event.client === DEEP_ENDS) openUntil = 0;
    return event.client === DEEP_ENDS || event.at < openUntil;
  };
}
