import { DEEP_BEGINS, DEEP_ENDS } from '../endpoint/deep-visit.ts';
import { PROBE_CLIENT_NAME } from '../endpoint/probe.ts';
import type { LogEvent } from './event.ts';

/** How long to ignore logged connections after a `doctor --deep` test began, if it never logged its end. */
const UNCLOSED_MS = 90_000;

/** Returns a test for log events that this program itself caused. Call it with every event, oldest first. */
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
