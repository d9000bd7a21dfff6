import { readlinkSync } from 'node:fs';
import { posix } from 'node:path';
import { elapsedMs } from '../clock.ts';
import { readText } from '../files.ts';
import type { Host } from '../host.ts';
import { readPortProxies, type PortProxyRule } from '../windows/netsh.ts';
import { linuxProcess, linuxPids, windowsProcesses } from '../processes/list.ts';
import { answerOf, askUnixTool, runWindowsTool } from '../processes/system-tools.ts';
import { isWsl } from '../windows/wsl.ts';

/** The local addresses that get what is sent to 127.0.0.1, the one that wins first. A holder of ::1 is not among them. */
const RIVALS = ['127.0.0.1', '[::ffff:127.0.0.1]', '0.0.0.0', '*', '[::]'];
/** The same, as /proc/net/tcp and tcp6 write them. */
const PROC_RIVALS = ['0100007F', '0000000000000000FFFF00000100007F', '0'.repeat(8), '0'.repeat(32)];

/** Who holds a port. Each part is there only when it could be learned. */
export interface Holder {
  readonly pid?: number;
  readonly name?: string;
  /** Given in place of the process, which would only be the svchost.exe that serves every rule. */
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
  // With mirrored networking, a port that no Linux socket has is held from the Windows side.
  return linuxHolder(host, port, timeoutMs) ?? (isWsl(host) ? windowsHolder(host, port, timeoutMs) : {});
}

async function windowsHolder(host: Host, port: number, timeoutMs: number): Promise<Holder> {
  const [netstat, rules, processes] = await Promise.all([
    // Not `-p tcp`, which hides the IPv6 sockets.
    runWindowsTool(host, 'netstat', ['-ano'], timeoutMs),
    readPortProxies(host, timeoutMs),
    windowsProcesses(host, timeoutMs),
  ]);
  const pid = likeliestOwner(netstatSockets(answerOf(netstat)?.toString('latin1') ?? '', port), RIVALS);
  const name = processes?.find((each) => each.pid === pid)?.name;
  const rule = rules?.find((each) => each.listenPort === port && [...RIVALS, 'localhost'].includes(each.listenAddress));
  // A rule stays listed when it failed to get its port, so another named holder is believed first.
  if (rule && (name === undefined || name.toLowerCase() === 'svchost.exe')) return { rule };
  return { ...(pid === undefined ? {} : { pid }), ...(name === undefined ? {} : { name }) };
}

/** The state is translated, and may be several words. A listener is known by its foreign port, which is 0. */
function netstatSockets(text: string, port: number): BoundSocket<number>[] {
  return [...text.matchAll(/^ *TCP +(\S+):(\d+) +\S+:(\d+) .* ([1-9]\d*)\s*$/gm)]
    .filter((row) => Number(row[2]) === port)
    .map(([, address = '', , foreignPort, pid]) => ({ address, listening: foreignPort === '0', owner: Number(pid) }));
}

/** lsof gives one field a line: `p` starts a process, `c` is its name, and `n` one of its sockets. */
async function macosHolder(host: Host, port: number, timeoutMs: number): Promise<Holder> {
  const args = ['-nP', '+c', '0', `-iTCP:${port}`, '-sTCP:LISTEN', '-Fpcn'];
  const blocks = (await askUnixTool(host, 'lsof', args, timeoutMs))?.split(/^p/m).slice(1) ?? [];
  const sockets = blocks.flatMap((block) => {
    const name = /^c(.+)$/m.exec(block)?.[1]?.replaceAll('\\x20', ' ');
    const owner = { pid: Number.parseInt(block, 10), ...(name === undefined ? {} : { name }) };
    return [...block.matchAll(/^n(.+):\d+$/gm)].map(([, address = '']) => ({ address, listening: true, owner }));
  });
  return likeliestOwner(sockets, RIVALS) ?? {};
}

/** Nothing when Linux has no such socket. Another user's socket is listed, but its process cannot be seen. */
function linuxHolder(host: Host, port: number, timeoutMs: number): Holder | undefined {
  const tables = ['tcp', 'tcp6'].map((table) => readText(host.files, `/proc/net/${table}`) ?? '').join('\n');
  const sockets = tables.split('\n').flatMap((line) => {
    const [, local = '', , state, , , , , , inode] = line.trim().split(/\s+/);
    const [address = '', hexPort = ''] = local.split(':');
    const isOurs = Number.parseInt(hexPort, 16) === port && inode !== '0';
    return isOurs ? [{ address, listening: state === '0A', owner: `socket:[${inode}]` }] : [];
  });
  const socket = likeliestOwner(sockets, PROC_RIVALS);
  if (socket === undefined) return undefined;

  const deadline = elapsedMs() + timeoutMs;
  const pid = linuxPids(host).find((each) => elapsedMs() < deadline && hasOpen(host, each, socket));
  const found = pid === undefined ? undefined : linuxProcess(host, pid);
  // The executable comes first, since a program can put anything, its arguments too, in its own title.
  return found ? { pid: found.pid, name: posix.basename(found.executable ?? found.name) } : {};
}

function hasOpen(host: Host, pid: number, socket: string): boolean {
  return host.files.list(`/proc/${pid}/fd`).some((descriptor) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${descriptor}`) === socket;
    } catch {
      return false;
    }
  });
}

/** A listener, or else an outgoing connection that happened to be given the port. */
function likeliestOwner<Owner>(sockets: readonly BoundSocket<Owner>[], rivals: readonly string[]): Owner | undefined {
  const ranked = rivals.flatMap((address) => sockets.filter((socket) => socket.address === address));
  return (ranked.find((socket) => socket.listening) ?? ranked[0])?.owner;
}
