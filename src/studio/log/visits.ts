import type { LogEvent } from './event.ts';
import type { LogActivity } from './tail.ts';

/** The longest expected gap in Studio's log between the app being ready and its MCP server starting. */
const LISTENS_WITHIN_MS = 10_000;

/** When one agent app last used Studio, according to Studio's log. Times are in epoch milliseconds. */
export interface Visits {
  readonly times: readonly number[];
  readonly lastVisit?: number;
  readonly lastCall?: number;
  /**
   * The time of the last tool call that Studio logged without a client name. That happens when the client connected
   * before Studio restarted.
   */
  readonly lastUnnamedCall?: number;
}

export function visitsBy({ events }: LogActivity, logName: RegExp): Visits {
  const own = events.filter((event) => 'client' in event && event.client !== undefined && logName.test(event.client));
  return {
    times: own.map(({ at }) => at),
    lastVisit: own.at(-1)?.at,
    lastCall: own.findLast(({ kind }) => kind === 'call')?.at,
    lastUnnamedCall: events.findLast((event) => event.kind === 'call' && event.client === undefined)?.at,
  };
}

/**
 * The time at which Studio's token or port last changed, or 0 if the log shows no change. Restarting on a different
 * port counts as a change.
 */
export function lastPortOrTokenChange({ events }: LogActivity): number {
  let port: number | undefined;
  let changedAt = 0;
  for (const event of events) {
    if (event.kind === 'token-replaced' || event.kind === 'moved') changedAt = event.at;
    if (event.kind !== 'started' && event.kind !== 'moved') continue;
    if (port !== undefined && event.port !== undefined && event.port !== port) changedAt = event.at;
    port = event.port;
  }
  return changedAt;
}

/** Whether the setting that enables Studio's MCP server was on at `time`. It can be on while Studio is closed. */
export function wasAccessOn({ events }: LogActivity, time: number): boolean {
  const isSwitch = ({ kind }: LogEvent): boolean => kind === 'started' || kind === 'stopped';
  const before = events.findLast((event) => isSwitch(event) && event.at <= time);
  if (before) return before.kind === 'started';
  // The log shows no start or stop of the MCP server up to `time`. Assume that "Agent access" was on if the server
  // started right away the next time that Studio was opened.
  const next = events.find(isSwitch);
  const opened = events.find(({ kind, at }) => kind === 'opened' && at > time);
  return next?.kind === 'started' && opened !== undefined && Math.abs(next.at - opened.at) <= LISTENS_WITHIN_MS;
}
