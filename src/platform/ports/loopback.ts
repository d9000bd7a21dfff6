import { connect, createServer } from 'node:net';
import { errorCode } from '../system-error.ts';

/** The only address that we connect to or bind. Binding all interfaces would raise a firewall prompt. */
const LOOPBACK = '127.0.0.1';
const CONNECT_MS = 500;

/** The result of connecting to a port. `silent`: it timed out. `blocked`: this process may not use the network. */
export type ConnectResult = 'accepted' | 'refused' | 'silent' | 'blocked';

export type BindResult = 'bound' | 'taken' | 'denied' | 'blocked' | 'failed';

/** Whether something listens on the port. The test sends nothing and does not bind, so it cannot disturb Studio. */
export async function acceptsConnections(port: number): Promise<boolean> {
  return (await tryConnect(port)) === 'accepted';
}

export function tryConnect(port: number): Promise<ConnectResult> {
  return new Promise<ConnectResult>((resolve) => {
    const socket = connect({ host: LOOPBACK, port });
    // `setImmediate` lets a pending connect event arrive first, in case this process was too busy to see it in time.
    const timer = setTimeout(() => setImmediate(finish, 'silent'), CONNECT_MS);
    const finish = (result: ConnectResult): void => {
      clearTimeout(timer);
      socket.destroy();
      resolve(result);
    };
    // A socket can connect to itself if the system picks the unused `port` as its source. Count that as refused.
    socket.on('connect', () => finish(socket.localPort === port ? 'refused' : 'accepted'));
    socket.on('error', (error) => finish(connectResultOf(errorCode(error))));
  });
}

export function testBind(port: number): Promise<BindResult> {
  return new Promise<BindResult>((resolve) => {
    const server = createServer((socket) => socket.destroy());
    server.on('error', (error) => resolve(bindResultOf(errorCode(error))));
    server.listen({ host: LOOPBACK, port, exclusive: true }, () => server.close(() => resolve('bound')));
  });
}

function connectResultOf(code: string | undefined): ConnectResult {
  if (code === 'ECONNRESET') return 'accepted';
  // A sandbox that blocks the network gives EPERM, EACCES (Windows' firewall) or ENETUNREACH (no loopback).
  return code === 'EPERM' || code === 'EACCES' || code === 'ENETUNREACH' ? 'blocked' : 'refused';
}

function bindResultOf(code: string | undefined): BindResult {
  if (code === 'EADDRINUSE') return 'taken';
  if (code === 'EACCES') return 'denied';
  return code === 'EPERM' || code === 'EADDRNOTAVAIL' ? 'blocked' : 'failed';
}
