import { readText } from '../files.ts';
import type { Host } from '../host.ts';
import { tryConnect, testBind } from './loopback.ts';
import { inRange, readDynamicRange, readExclusions, readPortProxies, type PortRange } from '../windows/netsh.ts';
import { fetchRefuses } from './risk.ts';
import { askUnixTool, canRunWindowsTools } from '../processes/system-tools.ts';

/** The ports that Studio's settings accept. */
export const USABLE_PORTS: PortRange = { start: 1024, end: 65_535 };

/**
 * The first port to try when looking for a free one. It lies below every OS's default ephemeral port range, and above
 * the ephemeral range of 1024–15000 that many Windows PCs are set to. It also resembles Studio's default port, 47219.
 */
const FIRST_CHOICE = 27_219;
/** The search for a free port advances by this much, because Windows usually reserves ports in blocks of 100. */
const STRIDE = 100;
const SEARCH_TIMEOUT_MS = 10_000;
export const DEFAULT_DYNAMIC: PortRange = { start: 49_152, end: 65_535 };
const DEFAULT_LINUX_DYNAMIC: PortRange = { start: 32_768, end: 60_999 };

export type FreePort =
  /** A free port. If it is in the OS's ephemeral range (`dynamicRange`), it may be in use after a reboot. */
  | { readonly kind: 'found'; readonly port: number; readonly dynamicRange?: PortRange }
  /** A sandbox denies this process network access, so no port could be tested. */
  | { readonly kind: 'blocked' }
  | { readonly kind: 'none' };

/**
 * Finds a port that can be bound now and should stay free after a reboot. The search order is fixed, so the result is
 * repeatable. `own` is the port that Studio already listens on, which counts as free.
 */
export async function findFreePort(host: Host, own?: number): Promise<FreePort> {
  const [dynamic, claimed] = await Promise.all([dynamicRanges(host), claimedRanges(host)]);
  const allowed = searchOrder().filter((port) => !fetchRefuses(port) && !claimed.some((each) => inRange(each, port)));

  for (const isDynamic of [false, true]) {
    const deadline = performance.now() + SEARCH_TIMEOUT_MS / 2;
    for (const port of allowed) {
      const dynamicRange = dynamic.find((range) => inRange(range, port));
      if (isDynamic !== (dynamicRange !== undefined)) continue;
      if (performance.now() > deadline) break;
      const answer = port === own ? 'bound' : await tryConnect(port);
      // On Windows, treat a silent port as closed: early Windows 10 takes two seconds to refuse a connection, and a
      // firewall may drop the attempt.
      const isClosed = answer === 'refused' || (answer === 'silent' && host.platform === 'win32');
      const result = isClosed ? await testBind(port) : answer;
      if (result === 'blocked') return { kind: 'blocked' };
      if (result === 'bound') return { kind: 'found', port, ...(dynamicRange && { dynamicRange }) };
    }
  }
  return { kind: 'none' };
}

/** Lists all usable ports in the order to try them: 27219, 27319, 27419 and so on, then 27220, 27320 and so on. */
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

async function dynamicRanges(host: Host): Promise<PortRange[]> {
  if (host.platform === 'darwin') {
    const names = ['net.inet.ip.portrange.first', 'net.inet.ip.portrange.last'];
    return [rangeIn(await askUnixTool(host, 'sysctl', ['-n', ...names])) ?? DEFAULT_DYNAMIC];
  }
  const windows = canRunWindowsTools(host) ? [(await readDynamicRange(host)) ?? DEFAULT_DYNAMIC] : [];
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

async function claimedRanges(host: Host): Promise<PortRange[]> {
  if (!canRunWindowsTools(host)) return [];
  const [exclusions = [], rules = []] = await Promise.all([readExclusions(host), readPortProxies(host)]);
  return [...exclusions, ...rules.map(({ listenPort }) => ({ start: listenPort, end: listenPort }))];
}
