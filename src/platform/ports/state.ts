import type { Host } from '../host.ts';
import { tryConnect, testBind } from './loopback.ts';
import { inRange, readExclusions, type PortRange } from '../windows/netsh.ts';
import { findHolder, type Holder } from './holder.ts';
import { canRunWindowsTools, TOOL_TIMEOUT_MS } from '../processes/system-tools.ts';

/**
 * The timeout for finding which process holds a port. Windows' tasklist often needs over 1 s, but we aim to report the
 * port's state within 3 s.
 */
const LOOKUP_TIMEOUT_MS = 1800;

export type PortState =
  | { readonly kind: 'free' }
  /** A process, possibly Studio, holds the port. `listening` is false when it does so without accepting connections. */
  | ({ readonly kind: 'in-use'; readonly listening: boolean } & Holder)
  /** The system refuses to bind the port. `range` is set when netsh lists the port in a range that Windows reserves. */
  | { readonly kind: 'reserved'; readonly range?: PortRange }
  /** A sandbox denies this process network access, so nothing is known about the port. */
  | { readonly kind: 'blocked' }
  /** Nothing listens on the port, but the test of binding it was skipped or failed for an unknown reason. */
  | { readonly kind: 'unknown' };

export interface InspectOptions {
  /**
   * Whether to try binding the port. Pass false while Studio may be starting, since the test could take the port from
   * Studio. The result is then never `free`.
   */
  readonly bind?: boolean;
  readonly lookupMs?: number;
}

/**
 * Finds a port's state by connecting and then binding; tools such as netstat only add the reason. Connecting comes
 * first because Windows and macOS let 127.0.0.1 be bound while another program listens on 0.0.0.0.
 */
export async function inspectPort(
  host: Host,
  port: number,
  { bind = true, lookupMs = LOOKUP_TIMEOUT_MS }: InspectOptions = {},
): Promise<PortState> {
  const answer = await tryConnect(port);
  if (answer === 'blocked') return { kind: 'blocked' };
  if (answer === 'accepted') return { kind: 'in-use', listening: true, ...(await findHolder(host, port, lookupMs)) };

  switch (bind ? await testBind(port) : 'skipped') {
    case 'bound':
      return { kind: 'free' };
    case 'blocked':
      return { kind: 'blocked' };
    case 'failed':
      return { kind: 'unknown' };
    case 'taken':
      return { kind: 'in-use', listening: false, ...(await findHolder(host, port, lookupMs)) };
    case 'denied':
      // Binding was denied, so Windows has probably reserved the port. Give netsh its full timeout to confirm that,
      // even if `lookupMs` is shorter.
      return (await confirmReserved(host, port, Math.max(lookupMs, TOOL_TIMEOUT_MS))) ?? { kind: 'reserved' };
    case 'skipped':
      return (await confirmReserved(host, port, lookupMs)) ?? { kind: 'unknown' };
  }
}

async function confirmReserved(host: Host, port: number, timeoutMs: number): Promise<PortState | undefined> {
  const exclusions = canRunWindowsTools(host) ? await readExclusions(host, timeoutMs) : undefined;
  const found = exclusions?.find((range) => !range.administered && inRange(range, port));
  return found && { kind: 'reserved', range: { start: found.start, end: found.end } };
}
