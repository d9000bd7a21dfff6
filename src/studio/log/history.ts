import type { History, HistoryCount } from '../../model/of-studio/history.ts';
import type { LogLine } from './event.ts';

/** The longest that Studio's startup is assumed to take, up to its log line "App is ready". */
const STARTING_MS = 120_000;

export interface HistoryCounter {
  /** Feed this every log line, oldest first. Even lines too old to count are needed, to track Studio's port. */
  readonly add: (line: LogLine) => void;
  readonly result: () => History | undefined;
}

export function countHistory(start: number): HistoryCounter {
  const counts: Partial<Record<HistoryCount, number>> = {};
  let oldest: number | undefined;
  let port: number | undefined;
  let crashNotedAt: number | undefined;

  function add({ at, event, launch }: LogLine): void {
    if (at === undefined) return;
    oldest = Math.min(oldest ?? at, at);
    const count = (name: HistoryCount): void => {
      if (at >= start) counts[name] = (counts[name] ?? 0) + 1;
    };
    if (launch === 'ready') {
      count('starts');
      if (crashNotedAt !== undefined && at - crashNotedAt <= STARTING_MS) count('uncleanExits');
    }
    // Count a logged crash only if "App is ready" follows it. A second launch of an already open Studio also logs a
    // crash, although there was none, but does not log "App is ready".
    if (launch) crashNotedAt = launch === 'crash-noted' ? at : undefined;

    if (event?.kind === 'start-failed' || event?.kind === 'move-failed') count('failedBinds');
    if (event?.kind === 'token-replaced') count('tokenChanges');
    if (event?.kind === 'started' || event?.kind === 'moved') {
      // Count a restart on a new port as a port change: some Studio versions switch silently if their port is taken.
      const isElsewhere = port !== undefined && event.port !== undefined && event.port !== port;
      if (event.kind === 'moved' || isElsewhere) count('portChanges');
      port = event.port;
    }
  }

  return {
    add,
    result: () =>
      oldest === undefined ? undefined : { since: new Date(Math.max(oldest, start)).toISOString(), ...counts },
  };
}
