import type { Secret } from '../../model/secret.ts';
import { createConnection, type Connection, type Request } from './connection.ts';
import { createPool, type Pool, type Unreached } from './pool.ts';
import { STRANGER_LIMIT_MS } from './reply-limit.ts';
import type { StudioSettings } from '../settings.ts';

/**
 * Studio is identified by these phrases in its HTTP 401 reply. Other MCP servers also say "bearer token", so both
 * phrases must be present.
 */
const REFUSAL = ['bearer token', "Studio's Settings > Agent access"];

/** Who listens on a port: Studio, another program (`stranger`), one that never replies (`silent`), or no one. */
export type Presence = 'studio' | 'stranger' | 'silent' | 'closed';

type Limits = Pick<Request, 'limitMs' | 'longerLimit'>;

/** Returns the total time, in ms, to wait for a slow port. Called only once the default timeout has passed. */
export type TimeoutForPort = (port: number) => Promise<number>;

export interface PortPresence {
  readonly port: number;
  readonly presence: Presence;
}

export interface PresenceWithPool extends PortPresence {
  readonly pool: Pool;
}

/**
 * Returns the ports on which Studio may be listening: its `port` setting, and the port in its `url` setting. The two
 * differ if `port` was edited while Studio was running, or if an old Studio found `port` busy and saved a different
 * port only in `url`.
 */
export function portsToTry({ schemaVersion, port, urlPort = port }: StudioSettings, mayBeOpen: boolean): number[] {
  return (schemaVersion < 2 || mayBeOpen) && urlPort !== port ? [port, urlPort] : [port];
}

export async function lookForStudio(
  settings: StudioSettings,
  mayBeOpen: boolean,
  timeoutFor?: TimeoutForPort,
): Promise<PortPresence> {
  const { port, presence, pool } = await reachStudio(settings, mayBeOpen, timeoutFor);
  pool.close();
  return { port, presence };
}

/** Looks for Studio on the ports in its settings. The connection stays open, so the caller must close `pool`. */
export async function reachStudio(
  settings: StudioSettings,
  mayBeOpen: boolean,
  timeoutFor?: TimeoutForPort,
): Promise<PresenceWithPool> {
  const { port, token } = settings;
  const [, urlPort] = portsToTry(settings, mayBeOpen);
  const [atPort, atUrl] = await Promise.all([
    reachOn(port, token, timeoutFor),
    urlPort && reachOn(urlPort, token, timeoutFor),
  ]);
  if (!atUrl) return atPort;
  const [chosen, other] = atUrl.presence === 'studio' ? [atUrl, atPort] : [atPort, atUrl];
  other.pool.close();
  return chosen;
}

export async function recogniseStudio(port: number, timeoutFor?: TimeoutForPort): Promise<Presence> {
  return (await reachOn(port, undefined, timeoutFor)).presence;
}

export function poolOn(port: number, token: Secret | undefined): Pool {
  return createPool<Connection, Unreached>((limitMs) => connectToStudio(port, token, { limitMs }));
}

async function reachOn(
  port: number,
  token: Secret | undefined,
  timeoutFor?: TimeoutForPort,
): Promise<PresenceWithPool> {
  const longerLimit = timeoutFor && ((): Promise<number> => timeoutFor(port));
  const since = Date.now();
  const found = await connectToStudio(port, token, { limitMs: STRANGER_LIMIT_MS, longerLimit });
  if (found === 'token-rejected')
    return { port, presence: 'studio', pool: createPool<Connection, Unreached>(async () => found) };
  const pool = poolOn(port, token);
  if (typeof found === 'string') return { port, presence: found, pool };
  pool.keep(found, since);
  return { port, presence: 'studio', pool };
}

/**
 * Returns a connection whose requests carry Studio's access token, or the reason that connecting failed. Only this
 * function sends the token, and only on the socket on which Studio has just been identified.
 */
export async function connectToStudio(
  port: number,
  token: Secret | undefined,
  limits: Limits,
): Promise<Connection | Unreached> {
  const connection = createConnection(port);
  const presence = await presenceOn(connection, limits);
  // A token with characters that an HTTP header cannot carry counts as rejected, since no client could send it.
  if (presence !== 'studio' || !token || !/^[\x20-\x7E]+$/.test(token.reveal())) {
    connection.close();
    return presence === 'studio' ? 'token-rejected' : presence;
  }
  const authorization = `Bearer ${token.reveal()}`;
  return {
    send: (request) => connection.send({ ...request, headers: { ...request.headers, authorization } }),
    close: connection.close,
  };
}

/** Identifies Studio without sending a secret, by the wording of its 401 reply to a request that has no token. */
async function presenceOn(connection: Connection, limits: Limits): Promise<Presence> {
  const reply = await connection.send({ message: { id: 0, method: 'ping' }, onlyStatus: 401, ...limits });
  if (reply.kind === 'unconnected') return 'closed';
  if (reply.kind === 'timeout') return 'silent';
  return reply.kind === 'reply' && REFUSAL.every((words) => reply.body.includes(words)) ? 'studio' : 'stranger';
}
