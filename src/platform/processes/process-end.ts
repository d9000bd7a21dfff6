import { constants } from 'node:os';

// This file handles the real process's exit, so it reads `process.platform` and not `host.platform`, which tests fake.

const IS_WINDOWS = process.platform === 'win32';
/** The catchable signals that end this process. SIGQUIT comes from Ctrl-\, and SIGBREAK from Ctrl-Break on Windows. */
const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', IS_WINDOWS ? 'SIGBREAK' : 'SIGQUIT'] as const;

/**
 * Runs `cleanUp` when this process exits or gets a signal such as SIGINT. Returns a function that unregisters it.
 * `afterSignal` says how a signal then ends the process: by its default action (`usual-effect`), or by a normal exit
 * with status 128 plus the signal's number (`exit`).
 */
export function atProcessEnd(cleanUp: () => void, afterSignal: 'usual-effect' | 'exit' = 'usual-effect'): () => void {
  // Windows cannot re-raise a caught signal, so `usual-effect` installs no signal handlers there. A signal then ends
  // the process without running `cleanUp`, but Windows itself kills our child processes.
  const signals = IS_WINDOWS && afterSignal === 'usual-effect' ? [] : ENDING_SIGNALS;
  let isListening = true;

  function onSignal(signal: NodeJS.Signals): void {
    if (afterSignal === 'exit') process.exit(128 + constants.signals[signal]);
    cleanUp();
    stopListening();
    // Re-raises the signal, because listening for it turned off its default effect of ending this process.
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  }
  function stopListening(): void {
    if (!isListening) return;
    isListening = false;
    process.off('exit', cleanUp);
    for (const signal of signals) process.off(signal, onSignal);
    process.setMaxListeners(process.getMaxListeners() - 1);
  }

  // Each running child process adds listeners, so raise the limit to avoid Node's MaxListenersExceededWarning.
  process.setMaxListeners(process.getMaxListeners() + 1);
  process.on('exit', cleanUp);
  for (const signal of signals) process.on(signal, onSignal);
  return stopListening;
}
