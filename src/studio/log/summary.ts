import type { History } from '../../model/of-studio/history.ts';
import { stripVTControlCharacters } from 'node:util';
import type { LogEvent, LogLine, StartFailure } from './event.ts';
import { parseExportedLine } from './export.ts';
import { countHistory } from './history.ts';
import { parseLogLine } from './line.ts';
import { ownVisitFilter } from './own-visits.ts';
import { addToTally, refusalsOf, type Refusals, type Tally } from './tally.ts';

/** All occurrences of one kind of event on Studio's MCP endpoint, such as a failed start on one port. */
export interface EndpointEvents {
  readonly kind: 'start-failed' | 'move-failed' | 'moved' | 'token-replaced';
  readonly port?: number;
  readonly cause?: StartFailure;
  readonly count: number;
  readonly last: string;
  /** True if the log later shows a recovery: an agent app connected, or Studio started after a failed start. */
  readonly cleared: boolean;
}

export interface LogSummary {
  readonly from?: string;
  readonly to?: string;
  readonly calls: number;
  readonly refusals: readonly Refusals[];
  readonly events: readonly EndpointEvents[];
  /** Counts of Studio's restarts, port changes and token changes. Absent for an exported tool-call log. */
  readonly history?: History;
  /** The number of entries in the whole log, including those before the `--since` time. */
  readonly entries: number;
  readonly unreadableLines: number;
}

type EventsByKind = Map<string, EndpointEvents>;

/** The most distinct server events in a log summary. It bounds memory if a log names very many different ports. */
const MAX_EVENTS = 50;

/** Summarises the tool calls, refusals and server events in a Studio log. Lines must come oldest first. */
export async function summariseLog(batches: AsyncIterable<readonly string[]>, since?: Date): Promise<LogSummary> {
  const start = since?.getTime() ?? -Infinity;
  const tally: Tally = new Map();
  const endpoint: EventsByKind = new Map();
  const history = countHistory(start);
  const isOwnVisit = ownVisitFilter();
  const counts = { calls: 0, entries: 0, unreadableLines: 0 };
  let [from, to] = [Infinity, -Infinity];

  for await (const lines of batches) {
    for (const line of lines) {
      const { at, event, unreadable } = parseAnyLine(line, history.add);
      if (unreadable) counts.unreadableLines += 1;
      if (at !== undefined) counts.entries += 1;
      const isOwn = event && isOwnVisit(event);
      if (at === undefined || at < start) continue;
      [from, to] = [Math.min(from, at), Math.max(to, at)];
      if (!event || isOwn) continue;
      if (event.kind === 'call') counts.calls += 1;
      addToTally(tally, event);
      addToEndpoint(endpoint, event);
    }
  }

  const span = from <= to && { from: new Date(from).toISOString(), to: new Date(to).toISOString() };
  return {
    ...span,
    ...counts,
    refusals: refusalsOf(tally),
    events: [...endpoint.values()].reverse(),
    history: history.result(),
  };
}

/** Parses a line of Studio's main.log or exported JSON log. Copying a log can add colour codes and no-break spaces. */
function parseAnyLine(copied: string, noteMainLine: (line: LogLine) => void): LogLine {
  const line = stripVTControlCharacters(copied).replaceAll('\u00a0', ' ');
  if (/^\s*\{.*"tool"/.test(line)) return parseExportedLine(line);
  const parsed = parseLogLine(line);
  noteMainLine(parsed);
  return parsed;
}

function addToEndpoint(endpoint: EventsByKind, event: LogEvent): void {
  for (const [key, earlier] of endpoint) {
    if (!earlier.cleared && clears(event, earlier)) endpoint.set(key, { ...earlier, cleared: true });
  }
  const { kind } = event;
  if (kind !== 'start-failed' && kind !== 'move-failed' && kind !== 'moved' && kind !== 'token-replaced') return;

  const what = {
    kind,
    port: 'port' in event ? event.port : undefined,
    cause: 'cause' in event ? event.cause : undefined,
  };
  const key = JSON.stringify(what);
  const count = (endpoint.get(key)?.count ?? 0) + 1;
  // Deleting and re-inserting moves the key to the Map's end, so the oldest event is first and is the one evicted.
  endpoint.delete(key);
  endpoint.set(key, { ...what, count, last: new Date(event.at).toISOString(), cleared: false });
  if (endpoint.size > MAX_EVENTS) endpoint.delete([...endpoint.keys()][0] ?? '');
}

function clears({ kind }: LogEvent, earlier: EndpointEvents): boolean {
  if (kind === 'call' || kind === 'connected') return true;
  return earlier.cause !== undefined && (kind === 'started' || kind === 'moved');
}
