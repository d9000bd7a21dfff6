import { setTimeout as sleep } from 'node:timers/promises';
import type { Files } from './files.ts';

// On Windows a virus scanner, the search indexer or a sync tool can keep a file to itself for some seconds after it changes.

const HELD_WAIT_MS = 10_000;
const POLL_MS = 100;
const MAX_POLLS = HELD_WAIT_MS / POLL_MS;
/** After a wait that was in vain, no read waits for this long. Otherwise each read of each held file would add 10 s. */
const NO_WAIT_MS = 60_000;

/** Shows that we are waiting for `path`, for as long as `wait` blocks. `wait` calls `onPoll` about ten times a second. */
export type ShowWait = (path: string, wait: (onPoll: () => void) => void) => void;

/**
 * Files whose `read` waits for a file that another program holds. The wait blocks the thread, because every check reads
 * synchronously, and one that took a held file for an empty one would give a false alarm.
 */
export function waitingFiles(files: Files, show: ShowWait): Files {
  let gaveUpAt = -Infinity;
  const read: Files['read'] = (path, maxBytes) => {
    let file = files.read(path, maxBytes);
    const isHeld = (): boolean => file.kind === 'unreadable' && file.cause === 'held';
    if (!isHeld() || performance.now() - gaveUpAt < NO_WAIT_MS) return file;
    show(path, (onPoll) => {
      for (let polls = 0; polls < MAX_POLLS && isHeld(); polls++) {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
        onPoll();
        file = files.read(path, maxBytes);
      }
    });
    if (isHeld()) gaveUpAt = performance.now();
    return file;
  };
  return { ...files, read };
}

/** Repeats `attempt` for about 10 s while it throws an error that `isHeld` accepts, and then throws the last one. */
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
