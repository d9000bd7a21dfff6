import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from '../platform/files.ts';
import { ChangeError } from './problem.ts';

/** Claude Code takes over a lock that nobody has refreshed for this long, and so do we. */
const STALE_MS = 10_000;
const PATIENCE_MS = STALE_MS + 3000;
const POLL_MS = 40;

/** Runs `work` while holding the lock `folder`, when there is one. The lock of a killed process is waited out. */
export async function withLock<Value>(folder: string | undefined, work: () => Promise<Value>): Promise<Value> {
  const release = folder === undefined ? undefined : await acquire(folder);
  try {
    return await work();
  } finally {
    // A lock that cannot be removed goes stale by itself.
    await release?.().catch(() => {});
  }
}

async function acquire(folder: string): Promise<(() => Promise<void>) | undefined> {
  const { lock } = await import('proper-lockfile');
  // Its exit hook would turn a write past the file size limit into a kill. With a second listener it stays an error.
  if (process.listenerCount('SIGXFSZ') === 1) process.on('SIGXFSZ', () => {});
  // Losing the lock is not fatal: each write compares the file once more just before it replaces it.
  const options = { lockfilePath: folder, realpath: false, stale: STALE_MS, onCompromised: (): void => {} };
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    try {
      return await lock(folder, options);
    } catch (error) {
      // Nobody holds a lock in a folder that does not exist yet.
      if (errorCode(error) === 'ENOENT') return undefined;
      if (errorCode(error) !== 'ELOCKED') throw error;
      await sleep(POLL_MS);
    }
  }
  throw new ChangeError('locked');
}
