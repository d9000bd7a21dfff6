import type { Connection, Reply, Request } from './connection.ts';
import { STUDIO_LIMIT_MS } from './reply-limit.ts';

/** Studio closes a socket after five idle seconds. A call sent at that moment might or might not have been run. */
const IDLE_MS = 2000;
const MAX_IDLE = 4;

/** Why no request with the token could be made. */
export type Unreached = 'closed' | 'stranger' | 'silent' | 'token-rejected';

/** `unsent`: Studio is known not to have acted on the request. */
export type Delivery<Cause = Unreached> =
  | Extract<Reply, { kind: 'reply' }>
  | { readonly kind: 'timeout' | 'too-large' | 'garbled' | 'dropped' }
  | { readonly kind: 'unsent'; readonly cause: Cause | Unreached };

export interface Pool<Open = Connection, Cause = Unreached> {
  /** Runs `send` on a connection of its own. If a kept connection has closed or holds an old token, a new one is tried. */
  readonly use: (
    send: (connection: Open) => Promise<Reply | Delivery<Cause>>,
    connectLimitMs?: number,
  ) => Promise<Delivery<Cause>>;
  readonly send: (request: Request) => Promise<Delivery<Cause>>;
  /** Adds an open connection whose last request was sent at `since`. */
  readonly keep: (connection: Open, since: number) => void;
  readonly close: () => void;
}

/** Keeps connections for a moment, so that requests in a row need not each recognise Studio again. */
export function createPool<Open extends Connection, Cause extends string>(
  connect: (limitMs: number) => Promise<Open | Cause>,
): Pool<Open, Cause> {
  type Use = Pool<Open, Cause>['use'];
  const idle: { connection: Open; since: number }[] = [];

  async function attempt(connection: Open | Cause, send: Parameters<Use>[0]): Promise<Delivery<Cause>> {
    if (typeof connection === 'string') return { kind: 'unsent', cause: connection };
    // Counted from the request, because this process may be too busy to see the reply when it arrives.
    const since = Date.now();
    const reply = await send(connection);
    // Studio checks the token before it reads a request.
    const isRefused = reply.kind === 'reply' && reply.status === 401;
    if (reply.kind === 'reply' && !isRefused && idle.length < MAX_IDLE) idle.push({ connection, since });
    else connection.close();
    if (isRefused) return { kind: 'unsent', cause: 'token-rejected' };
    return reply.kind === 'unconnected' ? { kind: 'unsent', cause: 'closed' } : (reply as Delivery<Cause>);
  }

  const use: Use = async (send, connectLimitMs = STUDIO_LIMIT_MS) => {
    let kept = idle.pop();
    for (; kept && Date.now() - kept.since > IDLE_MS; kept = idle.pop()) kept.connection.close();
    const delivery = kept && (await attempt(kept.connection, send));
    return delivery && delivery.kind !== 'unsent' ? delivery : attempt(await connect(connectLimitMs), send);
  };

  return {
    use,
    send: (request) => use((connection) => connection.send(request), Math.min(request.limitMs, STUDIO_LIMIT_MS)),
    keep: (connection, since) => void idle.push({ connection, since }),
    close: () => idle.splice(0).forEach(({ connection }) => connection.close()),
  };
}
