import type { Secret } from '../../model/secret.ts';
import { withSession } from './probe.ts';
import { poolOn } from './recognise.ts';

// `doctor --deep` starts real agent apps, whose connections Studio logs like the user's own. We connect under these two
// client names before and after that test, so that its part of the log can be recognised and ignored later.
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
