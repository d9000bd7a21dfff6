import { setTimeout as sleep } from 'node:timers/promises';
import type { Files } from './files.ts';

// On Windows a virus scanner, the search indexer or a sync tool can lock a file for some seconds after it changes.

const HELD_WAIT_MS = 10_000;
const POLL_MS = 100;
const MAX_POLLS = HELD_WAIT_MS / POLL_MS;
/** After a wait for a locked file times out, reads skip waiting for this long, so that delays do not add up. */
const NO_WAIT_MS = 60_000;

/** Shows the user a notice that a file is locked, while `wait` runs. `wait` calls `onPoll` every 100 ms. */
export type ShowWait = (path: string, wait: (onPoll: () => void) => void) => void;

/**
 * Wraps `files` so that `read` waits up to 10 s for a file that another program has locked, before reporting it as
 * unreadable. The wait blocks the thread, because all of this program's checks read files synchronously.
 */
export function withLockWait(files: Files, show: ShowWait): Files {
  let gaveUpAt = -Infinity;
  const read: Files['read'] = (path, maxBytes) => {
    let file = files.read(path, maxBytes);
    const isHeld = (): boolean => file.kind === 'unreadable' && file.cause === 'held';
    if (!isHeld() || performance.now() - gaveUpAt < NO_WAIT_MS) return file;
    show(path, (onPoll) => {
      for (let polls = 0; polls < MAX_POLLS && isHeld(); polls++) {
        sleepSync(POLL_MS);
        onPoll();
        file = files.read(path, maxBytes);
      }
    });
    if (isHeld()) gaveUpAt = performance.now();
    return file;
  };
  return { ...files, read };
}

export async function retryWhileHeld<Value>(
  attempt: () => Value | Promise<Value>,
  isHeld: (error: unknown) => boolean,
): Promise<Value> {
  const deadline = performance.now() + HELD_WAIT_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!isHeld(error) || performance.now() >= deadline) throw error;
      await sleep(POLL_MS);
    }
  }
}

export function sleepSync(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}
