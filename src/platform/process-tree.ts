import { spawnSync } from 'node:child_process';
import { win32 } from 'node:path';

// This file is about our own children, so it asks the real system and not a Host.

/** Outside Windows a child leads a process group of its own, so that one signal reaches all that it started. */
export const LEADS_GROUP = process.platform !== 'win32';

/** The signals that end this process and can be caught. The last is Ctrl-\, or Ctrl-Break on Windows. */
export const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', LEADS_GROUP ? 'SIGQUIT' : 'SIGBREAK'] as const;

/** taskkill is as slow to start as tasklist, and one that is cut off leaves the descendants running. */
const TASKKILL_MS = 2000;
const running = new Set<number>();

/** Ends a child of ours and its descendants. Agent clients are often a wrapper around the real program. */
export function endTree(pid: number): void {
  if (!LEADS_GROUP) {
    const taskkill = win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    const options = { stdio: 'ignore', timeout: TASKKILL_MS, windowsHide: true } as const;
    if (spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], options).status === 0) return;
  }
  try {
    process.kill(LEADS_GROUP ? -pid : pid, 'SIGKILL');
  } catch {
    // It ended by itself in the meantime.
  }
}

/** Ctrl-C does not reach another process group, so it is passed on until the returned function is called. */
export function endWithUs(pid: number): () => void {
  if (LEADS_GROUP && running.size === 0) listen('on');
  running.add(pid);
  return () => {
    if (running.delete(pid) && running.size === 0) listen('off');
  };
}

function listen(change: 'on' | 'off'): void {
  process[change]('exit', endAll);
  for (const signal of ENDING_SIGNALS) process[change](signal, onSignal);
}

function endAll(): void {
  for (const pid of running) endTree(pid);
  running.clear();
  listen('off');
}

function onSignal(signal: NodeJS.Signals): void {
  endAll();
  // Listening for a signal turns off its usual effect, which is to end this process.
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}
