import { rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { EditTarget } from '../model/edit.ts';
import { diskFiles } from '../platform/files.ts';
import { removePath } from '../platform/remove.ts';
import { errorCode, unlessSystemError } from '../platform/system-error.ts';
import { ChangeError, rethrowBug } from './problem.ts';

/** A file lock that has not been refreshed for this long counts as abandoned. Claude Code uses the same limit. */
const STALE_MS = 10_000;
const MAX_WAIT_MS = STALE_MS + 3000;
const POLL_MS = 40;

/**
 * Who uses a lock folder:
 * - `client`: an agent app, to guard its config file.
 * - `marking-client`: an agent app, such as Cline, that keeps a marker file in the folder while it holds the lock.
 * - `journal`: this program, to guard its undo records.
 */
type LockOwner = 'client' | 'marking-client' | 'journal';

/** Runs `work` while holding the lock that the agent app itself takes to write this config file, if the app has one. */
export function withClientLock<Value>(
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

/** Runs `work` while holding a lock, which is the folder `folder`. Waits for a killed process's lock to expire. */
export async function withLock<Value>(
  folder: string,
  work: () => Promise<Value>,
  owner: LockOwner = 'client',
): Promise<Value> {
  const release = await acquire(folder, owner);
  try {
    return await work();
  } finally {
    // A failure to release the lock is ignored, because the lock expires by itself after ten seconds.
    await release?.().catch(rethrowBug);
  }
}

async function acquire(folder: string, owner: LockOwner): Promise<(() => Promise<void>) | undefined> {
  const { lock } = await import('proper-lockfile');
  // Ignore SIGXFSZ (file too large). If proper-lockfile's listener is the only one, it kills the process.
  if (process.listenerCount('SIGXFSZ') === 1) process.on('SIGXFSZ', () => {});
  // `onCompromised` is called if we lose the lock while holding it. We ignore that, because each write checks that the
  // file is unchanged just before replacing it.
  const options = { lockfilePath: folder, realpath: false, stale: STALE_MS, onCompromised: (): void => {} };
  const isAbandoned = watchLock(folder);
  const deadline = performance.now() + MAX_WAIT_MS;
  // Retry until the deadline, then once more: the lock may have been freed while this process was suspended.
  for (let isLastTry = false; ;) {
    try {
      return await lock(folder, options);
    } catch (error) {
      const code = errorCode(error);
      // ENOENT means that the lock's parent folder does not exist yet, so no other program can hold the lock.
      if (code === 'ENOENT') return undefined;
      // ENOTDIR or ENOTEMPTY means that proper-lockfile could not remove a stale lock that is not an empty folder.
      // We remove it ourselves, unless `owner` is `client`: those agent apps' locks are normally empty folders.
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
 * Returns a function that tells whether a lock folder's modification time has stayed the same for `STALE_MS`, which
 * means that its owner has died. The lock's age alone is not enough: after the clock is set back, a lock is dated in
 * the future and never looks stale.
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
