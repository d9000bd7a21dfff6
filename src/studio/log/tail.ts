import type { History } from '../../model/of-studio/history.ts';
import type { Host } from '../../platform/host.ts';
import { readTail, type Tail } from '../../platform/text-lines.ts';
import type { LogEvent } from './event.ts';
import { logFolder, logRotations } from './files.ts';
import { countHistory } from './history.ts';
import { parseLogLine } from './line.ts';
import { ownVisitFilter } from './own-visits.ts';
import type { Profile } from '../profile.ts';

/** How much of the end of Studio's log is read: enough for about 3,000 tool calls. */
const TAIL_BYTES = 256 * 1024;
const HISTORY_MS = 7 * 24 * 3_600_000;
const CHANGES = ['started', 'moved', 'token-replaced'] as const;

type EndpointChange = (typeof CHANGES)[number];

interface ClientVisit {
  /** The name that the client gave in its handshake, such as `claude-code`. */
  readonly client: string;
  readonly at: Date;
}

/** Recent agent activity, read from the end of Studio's log. This program's own probes are left out. */
export interface LogActivity {
  readonly connections: readonly ClientVisit[];
  /** When Studio last began listening, changed its port or replaced its token. */
  readonly changedAt?: Date;
  readonly change?: EndpointChange;
  readonly since?: Date;
  readonly isCut?: boolean;
  /** Counts of restarts and port or token changes in the last week, as far as the log's tail goes back. */
  readonly history?: History;
  readonly events: readonly LogEvent[];
  /** The tools that change a project, as the running Studio reported them. The log itself does not record this. */
  readonly writeTools?: readonly string[];
}

export function readLogTail(host: Host, profile: Profile, writeTools?: readonly string[]): LogActivity {
  const { lines, size } = tailOf(host, profile);
  const parsed = lines.map(parseLogLine);
  const isOwnVisit = ownVisitFilter();
  const events = parsed.flatMap(({ event }) => (event && !isOwnVisit(event) ? [event] : []));
  const since = parsed.find(({ at }) => at !== undefined)?.at;
  const changed = events.findLast(isChange);
  const history = countHistory(host.now().getTime() - HISTORY_MS);
  for (const line of parsed) history.add(line);
  return {
    history: history.result(),
    connections: lastConnections(events),
    ...(changed && { changedAt: new Date(changed.at), change: changed.kind }),
    ...(since !== undefined && { since: new Date(since) }),
    ...(size >= TAIL_BYTES && { isCut: true }),
    events,
    ...(writeTools && { writeTools }),
  };
}

/** The last lines of Studio's log. Just after a rotation main.log is nearly empty, so the previous file is read too. */
function tailOf(host: Host, profile: Profile): Tail {
  const [current = '', previous = ''] = logRotations(host, logFolder(host, profile));
  const newer = readTail(host, current, TAIL_BYTES);
  if (newer.size >= TAIL_BYTES) return newer;
  const older = readTail(host, previous, TAIL_BYTES - newer.size);
  return { lines: [...older.lines, ...newer.lines], size: older.size + newer.size };
}

function isChange(event: LogEvent): event is LogEvent & { kind: EndpointChange } {
  return CHANGES.some((kind) => kind === event.kind);
}

function lastConnections(events: readonly LogEvent[]): ClientVisit[] {
  const last = new Map<string, number>();
  for (const event of events) {
    if ((event.kind === 'call' || event.kind === 'connected') && event.client) last.set(event.client, event.at);
  }
  return [...last].map(([client, at]) => ({ client, at: new Date(at) }));
}
