import type { Secret } from '../../model/secret.ts';
import type { LogEvent } from '../log/event.ts';
import { visit } from './probe.ts';
import { poolOn } from './recognise.ts';

// Studio logs a client that `doctor --deep` started as if the author's own had connected. Two handshakes under these
// names bracket the run in the log, so that it can be left out later without a record of our own.
const BEGINS = 'narraleaf-doctor-deep-begin';
const ENDS = 'narraleaf-doctor-deep-end';
/** How long after the opening marker a handshake counts as part of an interrupted `--deep` run, which left no closing marker. */
const UNCLOSED_MS = 90_000;

/** Runs `work` between the two marker handshakes. */
export async function markedVisit<Value>(port: number, token: Secret, work: () => Promise<Value>): Promise<Value> {
  const mark = (name: string): Promise<void> => visit(poolOn(port, token), name, async () => {});
  await mark(BEGINS);
  try {
    return await work();
  } finally {
    await mark(ENDS);
  }
}

/** Gives a predicate that is true of the markers and of the handshakes between them. Call it with every log event, oldest first. */
export function deepVisitFilter(): (event: LogEvent) => boolean {
  let openUntil = 0;
  return (event) => {
    if (event.kind !== 'connected') return false;
    if (event.client === BEGINS) openUntil = event.at + UNCLOSED_MS;
    if (event.client === ENDS) openUntil = 0;
    return event.client === ENDS || event.at < openUntil;
  };
}
