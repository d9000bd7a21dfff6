import { rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { EditTarget } from '../model/edit.ts';
import { diskFiles, errorCode } from '../platform/files.ts';
import { removePath } from '../platform/remove.ts';
import { unlessSystemError } from '../platform/system-error.ts';
import { ChangeError, rethrowBug } from './problem.ts';

/** Claude Code takes over a lock that nobody has refreshed for this long, and so do we. */
const STALE_MS = 10_000;
const MAX_WAIT_MS = STALE_MS + 3000;
const POLL_MS = 40;

/**
 * Whose lock it is: an agent app's, or our undo journal's. A `marking-client` is an app that puts an `owner.PID` file
 * in the lock folder while it holds the lock.
 */
type LockOwner = 'client' | 'marking-client' | 'journal';

/** Runs `work` while holding the lock that the client app itself uses for this config file, if it uses one. */
export function withOwnersLock<Value>(
  target: Pick<EditTarget, 'lock' | 'marksLock'> | undefined,
  work: () => Promise<Value>,
): Promise<Value> {
  if (target?.lock === undefined) return work();
  if (!target.marksLock) return withLock(target.lock, work);
  const mark = join(target.lock, `owner.${process.pid}`);
  const marked = async (): Promise<Value> => {
    unlessSystemError(() => writeFileSync(mark, ''));
    try {
      return await work();
    } finally {
      unlessSystemError(() => removePath(mark));
    }
  };
  return withLock(target.lock, marked, 'marking-client');
}

/** Runs `work` while holding the lock at `folder`, if given. Waits for a lock left by a killed process to expire. */
export async function withLock<Value>(
  folder: string,
  work: () => Promise<Value>,
  owner: LockOwner = 'client',
): Promise<Value> {
  const release = await acquire(folder, owner);
  try {
    return await work();
  } finally {
    // A lock that cannot be removed goes stale by itself.
    await release?.().catch(rethrowBug);
  }
}

async function acquire(folder: string, owner: LockOwner): Promise<(() => Promise<void>) | undefined> {
  const { lock } = await import('proper-lockfile');
  // proper-lockfile's exit hook kills the process on SIGXFSZ (file too large), unless there is a second listener.
  if (process.listenerCount('SIGXFSZ') === 1) process.on('SIGXFSZ', () => {});
  // Losing the lock is not fatal: each write compares the file once more just before it replaces it.
  const options = { lockfilePath: folder, realpath: false, stale: STALE_MS, onCompromised: (): void => {} };
  const isAbandoned = watchLock(folder);
  const deadline = performance.now() + MAX_WAIT_MS;
  // Tries once more after the deadline, since the lock may have been freed while this process was suspended.
  for (let isLastTry = false; ;) {
    try {
      return await lock(folder, options);
    } catch (error) {
      const code = errorCode(error);
      // Nobody holds a lock in a folder that does not exist yet.
      if (code === 'ENOENT') return undefined;
      // proper-lockfile clears a stale lock only if it is an empty folder. We delete a stale lock that is a file or has
      // contents ourselves, unless it belongs to an app that is not known to put files in its lock folder.
      const isStuck = owner !== 'client' && (code === 'ENOTDIR' || code === 'ENOTEMPTY');
      if (code !== 'ELOCKED' && !isStuck) throw error;
      if (isLastTry) break;
      isLastTry = performance.now() >= deadline;
      if (isStuck || isAbandoned()) removeLock(folder, owner);
      await sleep(POLL_MS);
    }
  }
  throw new ChangeError(owner === 'journal' ? 'journal-locked' : 'locked');
}

/**
 * Returns a function that tells whether a lock is abandoned, meaning that its modification time has not changed for
 * `STALE_MS`. A live holder keeps updating that time. The lock's age alone is not enough: after the clock is set back,
 * a lock is dated in the future and never looks stale.
 */
function watchLock(folder: string): () => boolean {
  let seen: { readonly date: number | undefined; readonly since: number } | undefined;
  return () => {
    const date = diskFiles.info(folder)?.modified.getTime();
    if (!seen || seen.date !== date) seen = { date, since: performance.now() };
    return performance.now() - seen.since > STALE_MS;
  };
}

function removeLock(folder: string, owner: LockOwner): void {
  unlessSystemError(() => (owner === 'client' ? rmdirSync(folder) : removePath(folder)));
}
