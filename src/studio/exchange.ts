import { request, type IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import type { Json } from '../model/json.ts';
import { errorCode } from '../platform/files.ts';

const MAX_REPLY_BYTES = 8 * 1024 * 1024;
const TICK_MS = 50;

export interface Ask {
  readonly method: 'POST' | 'DELETE';
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: Json;
  /** For the whole exchange, so that a reply that trickles in cannot outlast it. */
  readonly limitMs: number;
  /** Leaves the body unread unless the reply has this status. */
  readonly onlyStatus?: number;
}

type Reply =
  | { readonly kind: 'reply'; readonly status: number; readonly session?: string; readonly body: string }
  | { readonly kind: 'unconnected' | 'timeout' | 'too-large' | 'garbled' | 'dropped' };

/** One request to /mcp on 127.0.0.1. It has a socket of its own, so no proxy applies, and it follows no redirect. */
export function exchange(port: number, { method, headers, body, limitMs, onlyStatus }: Ask): Promise<Reply> {
  return new Promise((resolve) => {
    let connected = false;
    const host = '127.0.0.1';
    const sent = request({
      host,
      port,
      path: '/mcp',
      method,
      headers: { accept: 'application/json, text/event-stream', 'content-type': 'application/json', ...headers },
      createConnection: () => connect(port, host).once('connect', () => (connected = true)),
    });
    const stopClock = startClock(limitMs, () => finish({ kind: connected ? 'timeout' : 'unconnected' }));
    function finish(reply: Reply): void {
      stopClock();
      resolve(reply);
      sent.destroy();
    }

    sent.on('error', (error) => {
      if (connected) finish({ kind: errorCode(error)?.startsWith('HPE_') ? 'garbled' : 'dropped' });
      else finish({ kind: 'unconnected' });
    });
    // A reply that switches protocols would otherwise end with neither a response nor an error.
    sent.on('upgrade', (_, socket) => {
      socket.destroy();
      finish({ kind: 'garbled' });
    });
    sent.on('response', (response) => collect(response, onlyStatus, finish));
    sent.end(body === undefined ? undefined : JSON.stringify(body));
  });
}

function collect(response: IncomingMessage, onlyStatus: number | undefined, finish: (reply: Reply) => void): void {
  const chunks: Buffer[] = [];
  let size = 0;
  const status = response.statusCode ?? 0;
  const session = response.headers['mcp-session-id']?.toString();
  const complete = (): void => finish({ kind: 'reply', status, session, body: Buffer.concat(chunks).toString() });

  response.on('error', () => finish({ kind: 'dropped' }));
  response.on('end', complete);
  response.on('data', (chunk: Buffer) => {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) finish({ kind: 'too-large' });
    else chunks.push(chunk);
  });
  if (onlyStatus !== undefined && status !== onlyStatus) complete();
}

/** Counts ticks, not time: while this process is busy with a large config, a reply that waits for it is not late. */
function startClock(limitMs: number, expire: () => void): () => void {
  let ticksLeft = limitMs / TICK_MS;
  const timer = setInterval(() => {
    if (--ticksLeft <= 0) expire();
  }, TICK_MS);
  return () => clearInterval(timer);
}
