import { posix } from 'node:path';
import { linkTarget, readText } from '../files.ts';
import type { Host } from '../host.ts';
import { readPortProxies, type PortProxyRule } from '../windows/netsh.ts';
import { linuxProcess, linuxPids, windowsProcesses } from '../processes/list.ts';
import { askUnixTool, askWindowsTool } from '../processes/system-tools.ts';
import { isWsl } from '../windows/wsl.ts';

/** A socket bound to one of these addresses receives connections to 127.0.0.1. Earlier addresses take priority. */
const BIND_ADDRESSES = ['127.0.0.1', '[::ffff:127.0.0.1]', '0.0.0.0', '*', '[::]'];
/** The bind addresses that receive connections to 127.0.0.1, in the hex form of /proc/net/tcp and tcp6. */
const PROC_BIND_ADDRESSES = ['0100007F', '0000000000000000FFFF00000100007F', '0'.repeat(8), '0'.repeat(32)];

export interface Holder {
  readonly pid?: number;
  readonly name?: string;
  /** The Windows `netsh portproxy` rule that occupies the port. It is reported instead of its process, svchost.exe. */
  readonly rule?: PortProxyRule;
}

interface BoundSocket<Owner> {
  readonly address: string;
  readonly listening: boolean;
  readonly owner: Owner;
}

export async function findHolder(host: Host, port: number, timeoutMs: number): Promise<Holder> {
  if (host.platform === 'win32') return windowsHolder(host, port, timeoutMs);
  if (host.platform === 'darwin') return macosHolder(host, port, timeoutMs);
  // With WSL's mirrored networking, a busy port with no Linux socket is held by a Windows process.
  return linuxHolder(host, port, timeoutMs) ?? (isWsl(host) ? windowsHolder(host, port, timeoutMs) : {});
}

async function windowsHolder(host: Host, port: number, timeoutMs: number): Promise<Holder> {
  const [netstat, rules, processes] = await Promise.all([
    // netstat is not given `-p tcp`, because that hides the IPv6 sockets.
    askWindowsTool(host, 'netstat', ['-ano'], timeoutMs),
    readPortProxies(host, timeoutMs),
    windowsProcesses(host, timeoutMs),
  ]);
  const pid = likeliestOwner(netstatSockets(netstat?.toString('latin1') ?? '', port), BIND_ADDRESSES);
  const name = processes?.find((each) => each.pid === pid)?.name;
  const rule = rules?.find(
    (each) => each.listenPort === port && [...BIND_ADDRESSES, 'localhost'].includes(each.listenAddress),
  );
  // netsh lists a port forwarding rule even if it failed to bind. So report the rule as the port's holder only if the
  // port belongs to svchost.exe, which runs such rules, or to an unknown process.
  if (rule && (name === undefined || name.toLowerCase() === 'svchost.exe')) return { rule };
  return { pid, name };
}

/** Parses a port's sockets from netstat. The state column is localised, so a listener is told by its remote port 0. */
function netstatSockets(text: string, port: number): BoundSocket<number>[] {
  return [...text.matchAll(/^ *TCP +(\S+):(\d+) +\S+:(\d+) .* ([1-9]\d*)\s*$/gm)]
    .filter((row) => Number(row[2]) === port)
    .map(([, address = '', , foreignPort, pid]) => ({ address, listening: foreignPort === '0', owner: Number(pid) }));
}

async function macosHolder(host: Host, port: number, timeoutMs: number): Promise<Holder> {
  const args = ['-nP', '+c', '0', `-iTCP:${port}`, '-sTCP:LISTEN', '-Fpcn'];
  const blocks = (await askUnixTool(host, 'lsof', args, timeoutMs))?.split(/^p/m).slice(1) ?? [];
  const sockets = blocks.flatMap((block) => {
    const name = /^c(.+)$/m.exec(block)?.[1]?.replaceAll('\\x20', ' ');
    const owner = { pid: Number.parseInt(block, 10), name };
    return [...block.matchAll(/^n(.+):\d+$/gm)].map(([, address = '']) => ({ address, listening: true, owner }));
  });
  return likeliestOwner(sockets, BIND_ADDRESSES) ?? {};
}

/**
 * Finds which process holds a port, through /proc. Returns undefined if the port is unused, and `{}` if the process
 * cannot be identified, as when it is another user's.
 */
function linuxHolder(host: Host, port: number, timeoutMs: number): Holder | undefined {
  const tables = ['tcp', 'tcp6'].map((table) => readText(host.files, `/proc/net/${table}`) ?? '').join('\n');
  const sockets = tables.split('\n').flatMap((line) => {
    const [, local = '', , state, , , , , , inode] = line.trim().split(/\s+/);
    const [address = '', hexPort = ''] = local.split(':');
    const isOurs = Number.parseInt(hexPort, 16) === port && inode !== '0';
    return isOurs ? [{ address, listening: state === '0A', owner: `socket:[${inode}]` }] : [];
  });
  const socket = likeliestOwner(sockets, PROC_BIND_ADDRESSES);
  if (socket === undefined) return undefined;

  const deadline = performance.now() + timeoutMs;
  const pid = linuxPids(host).find((each) => performance.now() < deadline && hasOpen(host, each, socket));
  const found = pid === undefined ? undefined : linuxProcess(host, pid);
  // Prefer the executable's name to the process title, which can hold anything, even the process's arguments.
  return found ? { pid: found.pid, name: posix.basename(found.executable ?? found.name) } : {};
}

function hasOpen(host: Host, pid: number, socket: string): boolean {
  return host.files
    .list(`/proc/${pid}/fd`)
    .some((descriptor) => linkTarget(`/proc/${pid}/fd/${descriptor}`) === socket);
}

function likeliestOwner<Owner>(
  sockets: readonly BoundSocket<Owner>[],
  addresses: readonly string[],
): Owner | undefined {
  const ranked = addresses.flatMap((address) => sockets.filter((socket) => socket.address === address));
  return (ranked.find((socket) => socket.listening) ?? ranked[0])?.owner;
}
