import { variable, type Host } from './host.ts';
import { askUnixTool } from './processes/system-tools.ts';
import { isWsl } from './windows/wsl.ts';

const WSLINFO_TIMEOUT_MS = 1500;
/** The WSL networking modes in which 127.0.0.1 reaches Windows. */
const SHARED_LOOPBACK_MODES: ReadonlySet<string> = new Set(['mirrored', 'wsl1', 'consomme', 'virtioproxy']);

/** The sandbox, container or WSL that this process runs in, which may cut it off from Studio on the desktop. */
export type Isolation =
  | { readonly kind: 'sandbox' }
  | { readonly kind: 'container' }
  /** `networking` is WSL's networking mode, such as `nat`, `mirrored` or `wsl1`. Absent when WSL does not report it. */
  | { readonly kind: 'wsl'; readonly networking?: string };

/**
 * Detects a sandbox, dev container or WSL. Only the WSL case starts a child process. `/.dockerenv` is ignored, because
 * Studio may be running in the same container.
 */
export async function detectIsolation(host: Host): Promise<Isolation | undefined> {
  const isOn = (name: string): boolean => !/^(|0|false)$/i.test(variable(host, name) ?? '');
  if (Object.keys(host.env).some((name) => /^CODEX_SANDBOX_/i.test(name) && isOn(name))) return { kind: 'sandbox' };
  if (['REMOTE_CONTAINERS', 'CODESPACES'].some(isOn)) return { kind: 'container' };
  return isWsl(host) ? { kind: 'wsl', networking: await wslNetworking(host) } : undefined;
}

/** Whether this process's 127.0.0.1 may differ from the desktop's. If so, a closed port says nothing about Studio. */
export function mayHaveOwnLoopback(isolation: Isolation | undefined): boolean {
  if (isolation?.kind !== 'wsl') return isolation !== undefined;
  return !SHARED_LOOPBACK_MODES.has(isolation.networking ?? '');
}

/** Asks WSL for its networking mode. `.wslconfig` is unreliable: WSL can fall back to NAT despite that file. */
async function wslNetworking(host: Host): Promise<string | undefined> {
  // Recognise WSL 1 by its kernel version, which is always 4.4.0 because WSL 1 has no real Linux kernel.
  if (/^4\.4\.0-\d+-Microsoft$/.test(host.release)) return 'wsl1';
  const answer = await askUnixTool(host, 'wslinfo', ['--networking-mode'], WSLINFO_TIMEOUT_MS);
  return answer?.trim().toLowerCase().match(/^\w+$/)?.[0];
}
