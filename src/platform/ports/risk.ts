import type { Host } from '../host.ts';
import { inRange, readDynamicRange, readExclusions, type PortRange } from '../windows/netsh.ts';

/** The ports from 1024 up that the Fetch standard blocks. An agent app that uses `fetch` cannot connect to them. */
const REFUSED_BY_FETCH = [
  1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668, 6669, 6679, 6697, 10_080,
];

export type PortRisk =
  | { readonly kind: 'none' }
  /** It is unknown whether Windows may reserve the port, because `netsh` did not report the dynamic port range. */
  | { readonly kind: 'unknown' }
  | { readonly kind: 'fetch-refuses' }
  /** The port is in Windows' dynamic (ephemeral) `range`, so Hyper-V, WSL or Docker may reserve it at any reboot. */
  | { readonly kind: 'dynamic-range'; readonly range: PortRange };

export function fetchRefuses(port: number): boolean {
  return REFUSED_BY_FETCH.includes(port);
}

export async function portRisk(host: Host, port: number): Promise<PortRisk> {
  if (fetchRefuses(port)) return { kind: 'fetch-refuses' };
  if (host.platform !== 'win32') return { kind: 'none' };
  const range = await readDynamicRange(host);
  if (!range) return { kind: 'unknown' };
  if (!inRange(range, port)) return { kind: 'none' };
  const isSetAside = (await readExclusions(host))?.some((each) => each.administered && inRange(each, port));
  return isSetAside ? { kind: 'none' } : { kind: 'dynamic-range', range };
}
