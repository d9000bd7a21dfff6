import { connect, createServer } from 'node:net';
import { errorCode } from '../files.ts';

/** The only address ever dialled or bound. Binding a wider one would raise a firewall prompt. */
const LOOPBACK = '127.0.0.1';
const CONNECT_MS = 500;

/** `blocked`: this process may not use the network. `silent`: no answer in time, as from a listener with a full queue. */
export type Knock = 'accepted' | 'refused' | 'silent' | 'blocked';

export type BindTest = 'bound' | 'taken' | 'denied' | 'blocked' | 'failed';

/** Whether something listens on the port. It sends nothing and binds nothing, so it is safe while Studio starts. */
export async function accepts(port: number): Promise<boolean> {
  return (await knock(port)) === 'accepted';
}

export function knock(port: number): Promise<Knock> {
  return new Promise<Knock>((resolve) => {
    const socket = connect({ host: LOOPBACK, port });
    // One more turn of the event loop, in case it was our own work that used up the time.
    const timer = setTimeout(() => setImmediate(finish, 'silent'), CONNECT_MS);
    const finish = (result: Knock): void => {
      clearTimeout(timer);
      socket.destroy();
      resolve(result);
    };
    // With nobody listening, a socket that is given the very port it dials connects to itself.
    socket.on('connect', () => finish(socket.localPort === port ? 'refused' : 'accepted'));
    socket.on('error', (error) => finish(failedKnock(errorCode(error))));
  });
}

/** Binds the port and lets it go at once. */
export function testBind(port: number): Promise<BindTest> {
  return new Promise<BindTest>((resolve) => {
    const server = createServer((socket) => socket.destroy());
    server.on('error', (error) => resolve(failedBind(errorCode(error))));
    server.listen({ host: LOOPBACK, port, exclusive: true }, () => server.close(() => resolve('bound')));
  });
}

function failedKnock(code: string | undefined): Knock {
  if (code === 'ECONNRESET') return 'accepted';
  // Sandboxes refuse with EPERM, through Windows' firewall with EACCES, or leave no loopback interface at all.
  return code === 'EPERM' || code === 'EACCES' || code === 'ENETUNREACH' ? 'blocked' : 'refused';
}

function failedBind(code: string | undefined): BindTest {
  if (code === 'EADDRINUSE') return 'taken';
  if (code === 'EACCES') return 'denied';
  return code === 'EPERM' || code === 'EADDRNOTAVAIL' ? 'blocked' : 'failed';
}
