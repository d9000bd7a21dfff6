import type { Secret } from '../../model/secret.ts';
import { withSession } from './probe.ts';
import { poolOn } from './recognise.ts';

// Client names that mark the start and end of `doctor --deep` in Studio's log. Connections logged between the two marks
// are our tests, not the user's own.
export const DEEP_BEGINS = 'narraleaf-doctor-deep-begin';
export const DEEP_ENDS = 'narraleaf-doctor-deep-end';

export async function withLogMarks<Value>(port: number, token: Secret, work: () => Promise<Value>): Promise<Value> {
  const mark = (name: string): Promise<void> => withSession(poolOn(port, token), name, async () => {});
  await mark(DEEP_BEGINS);
  try {
    return await work();
  } finally {
    await mark(DEEP_ENDS);
  }
}
