import { elapsedMs } from '../clock.ts';
import { readText } from '../files.ts';
import type { Host } from '../host.ts';
import { knock, testBind } from './loopback.ts';
import { inRange, readDynamicRange, readExclusions, readPortProxies, type PortRange } from '../windows/netsh.ts';
import { fetchRefuses } from './risk.ts';
import { askUnixTool, hasWindows, TOOL_MS } from '../processes/system-tools.ts';

/** What Studio accepts as its port. */
export const USABLE_PORTS: PortRange = { start: 1024, end: 65_535 };

/** Below every system's default dynamic range, above the 1024–15000 of many Windows PCs, and like Studio's own 47219. */
const FIRST_CHOICE = 27_219;
/** Ports are refused in blocks, usually of 100, so the search takes such strides before it tries those between. */
const STRIDE = 100;
const SEARCH_MS = 10_000;
/** On Windows and macOS. */
export const DEFAULT_DYNAMIC: PortRange = { start: 49_152, end: 65_535 };
const DEFAULT_LINUX_DYNAMIC: PortRange = { start: 32_768, end: 60_999 };

export type FreePort =
  /** `dynamicRange` is there when no port outside it could be had, so that this one may be taken after a restart. */
  | { readonly kind: 'found'; readonly port: number; readonly dynamicRange?: PortRange }
  /** A sandbox keeps this process off the network. */
  | { readonly kind: 'blocked' }
  | { readonly kind: 'none' };

/**
 * A port that binds now and should after a restart. The order is fixed, so the same machine gets the same answer.
 * `own` is a port that Studio is serving on, which is as good as free for Studio.
 */
export async function findFreePort(host: Host, own?: number): Promise<FreePort> {
  const [dynamic, spokenFor] = await Promise.all([dynamicRanges(host), spokenForRanges(host)]);
  const dynamicRangeOf = (port: number): PortRange | undefined => dynamic.find((range) => inRange(range, port));
  const allowed = searchOrder().filter((port) => !fetchRefuses(port) && !spokenFor.some((each) => inRange(each, port)));

  for (const isDynamic of [false, true]) {
    const deadline = elapsedMs() + SEARCH_MS / 2;
    for (const port of allowed) {
      const dynamicRange = dynamicRangeOf(port);
      if (isDynamic !== (dynamicRange !== undefined)) continue;
      if (elapsedMs() > deadline) break;
      const answer = port === own ? 'bound' : await knock(port);
      // On Windows silence is a closed port: early builds of Windows 10 take two seconds to refuse, and a firewall may never.
      const isClosed = answer === 'refused' || (answer === 'silent' && host.platform === 'win32');
      const result = isClosed ? await testBind(port) : answer;
      if (result === 'blocked') return { kind: 'blocked' };
      if (result === 'bound') return { kind: 'found', port, ...(dynamicRange && { dynamicRange }) };
    }
  }
  return { kind: 'none' };
}

/** Every usable port once: upwards from the first choice in strides, round to the lowest, then again one further on. */
function searchOrder(): number[] {
  const count = USABLE_PORTS.end - USABLE_PORTS.start + 1;
  const ports: number[] = [];
  for (let shift = 0; shift < STRIDE; shift++) {
    for (let step = shift; step < count; step += STRIDE) {
      ports.push(USABLE_PORTS.start + ((FIRST_CHOICE - USABLE_PORTS.start + step) % count));
    }
  }
  return ports;
}

/** Where the system does not say, its default is assumed. WSL has Linux's range and Windows' too. */
async function dynamicRanges(host: Host): Promise<PortRange[]> {
  if (host.platform === 'darwin') {
    const names = ['net.inet.ip.portrange.first', 'net.inet.ip.portrange.last'];
    return [rangeIn(await askUnixTool(host, 'sysctl', ['-n', ...names], TOOL_MS)) ?? DEFAULT_DYNAMIC];
  }
  const windows = hasWindows(host) ? [(await readDynamicRange(host)) ?? DEFAULT_DYNAMIC] : [];
  if (host.platform === 'win32') return windows;
  return [...windows, rangeIn(readText(host.files, '/proc/sys/net/ipv4/ip_local_port_range')) ?? DEFAULT_LINUX_DYNAMIC];
}

function rangeIn(text: string | undefined): PortRange | undefined {
  const ends = text
    ?.match(/^\s*(\d+)\s+(\d+)\s*$/)
    ?.slice(1)
    .map(Number);
  return ends && { start: Math.min(...ends), end: Math.max(...ends) };
}

/** Some of these would bind now, but a starred range or an idle portproxy rule is meant for another program. */
async function spokenForRanges(host: Host): Promise<PortRange[]> {
  if (!hasWindows(host)) return [];
  const [exclusions = [], rules = []] = await Promise.all([readExclusions(host), readPortProxies(host)]);
  return [...exclusions, ...rules.map(({ listenPort }) => ({ start: listenPort, end: listenPort }))];
}
