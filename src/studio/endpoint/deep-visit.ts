import type { Secret } from '../../model/secret.ts';
import { withSession } from './probe.ts';
import { poolOn } from './recognise.ts';

// `doctor --deep` connects to Studio under these client names before and after it test-runs agent apps. The two marks
// in Studio's log let us tell test connections from the user's own.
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
