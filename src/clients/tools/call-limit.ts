import { WAIT_LIMIT_SECONDS, type RelayFlags } from '../../model/relay-options.ts';
import { WAIT_TOOL } from '../../model/relay-tools.ts';
import type { Client } from '../client.ts';
import type { Reader } from '../reading/reader.ts';
import { fieldsOf } from '../resolving/definitions.ts';
import type { Server } from '../resolving/server.ts';
import type { TimeoutByTransport } from '../tool-use.ts';
import { canFollowUp } from './relay-limits.ts';

/** The length of Studio's slowest tool call. A game build may take 20 minutes, and Studio is silent until it ends. */
export const MAX_CALL_MS = 20 * 60_000;
const RAISED_MS = MAX_CALL_MS + 60_000;
/** How long before the client's timeout the relay sends its "still working" reply, so that the reply is in time. */
const RELAY_MARGIN_MS = 5000;

/** How long a client waits for a tool call to an MCP server. `Infinity` means that there is no timeout. */
export interface CallLimit {
  readonly ms: number;
  /** The setting to add to the server's entry to make the timeout long enough for Studio. Absent if not needed. */
  readonly raise?: Readonly<Record<string, number>>;
  readonly raisedMs: number;
}

export function callLimitOf(
  reader: Reader,
  client: Client,
  server: Server,
  folder?: string,
  transport: 'http' | 'stdio' = server.entry.kind === 'http' && !server.entry.wrapper ? 'http' : 'stdio',
): CallLimit | undefined {
  const own = clientTimeoutOf(reader, client, server, folder, transport);
  const flags = server.launch?.relay?.options;
  const waitMs = own && flags ? relayWaitMs(reader, client, server, flags, folder) : 0;
  // If the relay replies "still working" before the client times out, a tool call can run for any length of time.
  return own && waitMs > 0 && waitMs < own.ms ? { ms: Infinity, raisedMs: Infinity } : own;
}

/** How long the relay lets a tool call run before it replies "still working". With 0, it never sends that reply. */
export function relayWaitMs(
  reader: Reader,
  client: Client,
  server: Server,
  flags: RelayFlags,
  folder?: string,
): number {
  if (!canFollowUp(reader, client, server, WAIT_TOOL, folder)) return 0;
  if (flags.waitLimitMs !== undefined) return flags.waitLimitMs;
  const ms = clientTimeoutOf(reader, client, server, folder, 'stdio')?.ms ?? Infinity;
  const isMeasured = client.toolUse?.callLimit?.knownBy === 'measured' && flags.client !== undefined;
  return Math.min(Math.max(ms - RELAY_MARGIN_MS, ms / 2), WAIT_LIMIT_SECONDS[isMeasured ? 'max' : 'default'] * 1000);
}

export function byTransport(ms: number | TimeoutByTransport = {}): TimeoutByTransport {
  return typeof ms === 'number' ? { http: ms, stdio: ms } : ms;
}

function clientTimeoutOf(
  reader: Reader,
  { toolUse }: Client,
  server: Server,
  folder: string | undefined,
  transport: 'http' | 'stdio',
): CallLimit | undefined {
  const rules = toolUse?.callLimit;
  if (!rules) return undefined;
  const { setting, defaults, ceilings } = rules;
  const written = setting && fieldsOf(server)[setting.key];
  const writtenMs = setting && typeof written === 'number' ? written * setting.unitMs : undefined;
  const configured = rules.configured ? rules.configured(reader, server, folder) : writtenMs;
  const asked = configured ?? byTransport(defaults)[transport] ?? Infinity;
  const outer = rules.outer?.(reader, folder)[transport] ?? Infinity;
  const ceiling = Math.min(byTransport(ceilings)[transport] ?? Infinity, outer);
  const raise = setting && asked <= MAX_CALL_MS ? { [setting.key]: RAISED_MS / setting.unitMs } : undefined;
  return {
    ms: Math.min(asked, ceiling),
    ...(raise && { raise }),
    raisedMs: Math.min(raise ? RAISED_MS : asked, ceiling),
  };
}
