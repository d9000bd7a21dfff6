import type { Host } from '../host.ts';
import { askWindowsTool } from '../processes/system-tools.ts';

// netsh localises its headings and writes them in UTF-8 or a code page. Numbers and addresses are always ASCII, so rows
// are parsed by their shape. Each `read…` function returns undefined when netsh fails.

export interface PortRange {
  readonly start: number;
  readonly end: number;
}

export interface Exclusion extends PortRange {
  /**
   * True if an administrator excluded this port range (`*` in netsh's list). Windows never assigns such ports
   * automatically, but a program can still bind them.
   */
  readonly administered: boolean;
}

export interface PortProxyRule {
  readonly listenAddress: string;
  readonly listenPort: number;
  readonly connectAddress: string;
  readonly connectPort: number;
}

export function inRange(range: PortRange, port: number): boolean {
  return range.start <= port && port <= range.end;
}

export async function readExclusions(host: Host, timeoutMs?: number): Promise<Exclusion[] | undefined> {
  const lines = await netsh(host, 'interface ipv4 show excludedportrange protocol=tcp', timeoutMs);
  // Valid netsh output may list no port ranges, but it always has a line of dashes under the table's headings.
  if (!lines?.some((line) => /^-+\s+-+$/.test(line))) return undefined;
  return lines.flatMap((line) => {
    const row = /^(\d+)\s+(\d+)\s*(\*)?$/.exec(line);
    return row ? [{ start: Number(row[1]), end: Number(row[2]), administered: row[3] !== undefined }] : [];
  });
}

/** Reads Windows' dynamic (ephemeral) port range, from which Hyper-V reserves new blocks at each restart. */
export async function readDynamicRange(host: Host): Promise<PortRange | undefined> {
  const lines = await netsh(host, 'interface ipv4 show dynamicport tcp');
  // The port range's start and size are the last two numbers that netsh prints. An error code may come before them.
  const numbers = lines?.flatMap((line) => /\D(\d+)$/.exec(line)?.[1] ?? []) ?? [];
  const [start, count] = numbers.slice(-2).map(Number);
  return start && count && start + count <= 65_536 ? { start, end: start + count - 1 } : undefined;
}

export async function readPortProxies(host: Host, timeoutMs?: number): Promise<PortProxyRule[] | undefined> {
  // If there are no port forwarding rules, netsh prints one empty line. That means an empty list, not a failure.
  const lines = await netsh(host, 'interface portproxy show all', timeoutMs);
  return lines?.flatMap((line) => {
    const [, listenAddress, from, connectAddress, to] = /^(\S+)\s+(\d+)\s+(\S+)\s+(\d+)$/.exec(line) ?? [];
    if (!listenAddress || !connectAddress) return [];
    return [{ listenAddress, listenPort: Number(from), connectAddress, connectPort: Number(to) }];
  });
}

async function netsh(host: Host, command: string, timeoutMs?: number): Promise<string[] | undefined> {
  const answer = await askWindowsTool(host, 'netsh', command.split(' '), timeoutMs);
  return answer
    ?.toString('latin1')
    .split('\n')
    .map((line) => line.trim());
}
