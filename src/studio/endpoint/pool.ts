import type { Connection, Reply, Request } from './connection.ts';
import { STUDIO_LIMIT_MS } from './reply-limit.ts';

/** The longest that an idle socket is reused. Studio closes one after 5 s, which could cut off a call in flight. */
const IDLE_MS = 2000;
const MAX_IDLE = 4;

/** Why Studio did not run a request. `stranger`: another program is on the port. `silent`: the port never replied. */
export type Unreached = 'closed' | 'stranger' | 'silent' | 'token-rejected';

/** The outcome of a request to Studio. `unsent` means that Studio is known not to have acted on it. */
export type Delivery<Cause = Unreached> =
  | Extract<Reply, { kind: 'reply' }>
  | { readonly kind: 'timeout' | 'too-large' | 'garbled' | 'dropped' }
  | { readonly kind: 'unsent'; readonly cause: Cause | Unreached };

type Send<Open, Cause> = (connection: Open) => Promise<Reply | Delivery<Cause>>;

export interface Pool<Open = Connection, Cause = Unreached> {
  readonly use: (send: Send<Open, Cause>) => Promise<Delivery<Cause>>;
  readonly send: (request: Request) => Promise<Delivery<Cause>>;
  readonly keep: (connection: Open, since: number) => void;
  readonly close: () => void;
}

/** Creates a pool of connections to Studio. Reusing a connection saves checking again that the listener is Studio. */
export function createPool<Open extends Connection, Cause extends string>(
  connect: (limitMs: number) => Promise<Open | Cause>,
): Pool<Open, Cause> {
  const idle: { connection: Open; since: number }[] = [];

  async function attempt(connection: Open | Cause, send: Send<Open, Cause>): Promise<Delivery<Cause>> {
    if (typeof connection === 'string') return { kind: 'unsent', cause: connection };
    // Measure idle time from before the request. If this process is busy, it sees the reply late and would undercount.
    const since = Date.now();
    const reply = await send(connection);
    // Studio checks the token before it reads a request, so a 401 means that the request was not run.
    const isRefused = reply.kind === 'reply' && reply.status === 401;
    if (reply.kind === 'reply' && !isRefused && idle.length < MAX_IDLE) idle.push({ connection, since });
    else connection.close();
    if (isRefused) return { kind: 'unsent', cause: 'token-rejected' };
    return reply.kind === 'unconnected' ? { kind: 'unsent', cause: 'closed' } : (reply as Delivery<Cause>);
  }

  function takeIdle(): Open | undefined {
    for (let kept = idle.pop(); kept; kept = idle.pop()) {
      if (Date.now() - kept.since <= IDLE_MS) return kept.connection;
      kept.connection.close();
    }
    return undefined;
  }

  async function use(send: Send<Open, Cause>, connectLimitMs = STUDIO_LIMIT_MS): Promise<Delivery<Cause>> {
    const reused = takeIdle();
    const delivery = reused && (await attempt(reused, send));
    return delivery && delivery.kind !== 'unsent' ? delivery : attempt(await connect(connectLimitMs), send);
  }

  return {
    use,
    send: (request) => use((connection) => connection.send(request), Math.min(request.limitMs, STUDIO_LIMIT_MS)),
    keep: (connection, since) => void idle.push({ connection, since }),
    close: () => idle.splice(0).forEach(({ connection }) => connection.close()),
  };
}
