import type { Secret } from '../../model/secret.ts';
import { visit } from './probe.ts';
import { poolOn } from './recognise.ts';

// Studio logs a client that `doctor --deep` started as if the author's own had connected. Two handshakes under these
// names bracket the run in the log, so that it can be left out later without a record of our own.
export const DEEP_BEGINS = 'narraleaf-doctor-deep-begin';
export const DEEP_ENDS = 'narraleaf-doctor-deep-end';

/** Runs `work` between the two marker handshakes. */
export async function markedVisit<Value>(port: number, token: Secret, work: () => Promise<Value>): Promise<Value> {
  const mark = (name: string): Promise<void> => visit(poolOn(port, token), name, async () => {});
  await mark(DEEP_BEGINS);
  try {
    return await work();
  } finally {
    await mark(DEEP_ENDS);
  }
}
