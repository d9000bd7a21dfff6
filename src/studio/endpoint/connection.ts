import { Agent, request as httpRequest, type IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import { isObject, jsonOf, type JsonObject } from '../../model/json.ts';
import { errorCode } from '../../platform/system-error.ts';

const HOST = '127.0.0.1';
const MCP_HEADERS = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };
const MAX_REPLY_BYTES = 8 * 1024 * 1024;
const TICKS_PER_LIMIT = 36;

export interface Request {
  readonly method?: 'GET' | 'DELETE';
  readonly headers?: Readonly<Record<string, string>>;
  readonly message?: JsonObject;
  /** The timeout for the whole exchange, so that a reply that trickles in cannot outlast it. */
  readonly limitMs: number;
  /** Called if the socket is open but `limitMs` has passed. Returns a new total timeout, which replaces `limitMs`. */
  readonly longerLimit?: () => Promise<number>;
  readonly onlyStatus?: number;
  /** Callbacks for server-sent events. Once Studio accepts the request, events arrive until the socket closes. */
  readonly subscriber?: { readonly onOpen: () => void; readonly onMessage: (message: JsonObject) => void };
}

export type Reply =
  | { readonly kind: 'reply'; readonly status: number; readonly session?: string; readonly body: string }
  /** The request got no usable reply. It may still have reached the server, unless `kind` is `unconnected`. */
  | { readonly kind: 'unconnected' | 'timeout' | 'too-large' | 'garbled' | 'dropped' };

export interface Connection {
  readonly send: (request: Request) => Promise<Reply>;
  readonly close: () => void;
}

/**
 * Sends requests to /mcp on 127.0.0.1 over one socket, which is never replaced. So the program that answered the first
 * request gets all the others, even if another has taken the port since. No proxy applies, and no redirect is followed.
 */
export function createConnection(port: number): Connection {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  let hasSocket = false;
  agent.createConnection = (_, done) => {
    if (hasSocket) {
      (done as (error: Error) => void)(new Error('The connection has closed.'));
      return undefined;
    }
    hasSocket = true;
    return connect({ port, host: HOST, noDelay: true });
  };
  return { send: (request) => exchange(agent, port, request), close: () => agent.destroy() };
}

function exchange(agent: Agent, port: number, request: Request): Promise<Reply> {
  const { method = 'POST', message, limitMs, longerLimit, subscriber } = request;
  return new Promise((resolve, reject) => {
    const body = message && JSON.stringify({ jsonrpc: '2.0', ...message });
    const headers = { ...MCP_HEADERS, ...request.headers };
    const sent = httpRequest({ agent, host: HOST, port, path: '/mcp', method, headers });
    let connected = false;
    let hasEnded = false;
    const timeOut = (): void => finish({ kind: connected ? 'timeout' : 'unconnected' });
    let cancelTimeout = startTimeout(limitMs, () => {
      if (connected && longerLimit) longerLimit().then(waitLonger, fail);
      else timeOut();
    });
    function waitLonger(totalMs: number): void {
      if (totalMs <= limitMs) timeOut();
      else if (!hasEnded) cancelTimeout = startTimeout(totalMs - limitMs, timeOut);
    }
    /** Settles the request. `isReusable` keeps the socket open, which is safe only after a fully read reply. */
    function finish(reply: Reply, isReusable = false): void {
      if (hasEnded) return;
      hasEnded = true;
      cancelTimeout();
      resolve(reply);
      if (!isReusable) agent.destroy();
    }
    function fail(error: Error): void {
      reject(error);
      finish({ kind: 'dropped' });
    }

    sent.on('socket', (socket) => {
      if (socket.connecting) socket.once('connect', () => (connected = true));
      else connected = !socket.destroyed;
    });
    sent.on('error', (error) => {
      if (connected) finish({ kind: errorCode(error)?.startsWith('HPE_') ? 'garbled' : 'dropped' });
      else finish({ kind: 'unconnected' });
    });
    // Without this handler, an HTTP 101 (Switching Protocols) reply would emit neither `response` nor `error`.
    sent.on('upgrade', (_, socket) => {
      socket.destroy();
      finish({ kind: 'garbled' });
    });
    sent.on('response', (response) => {
      response.on('error', () => finish({ kind: 'dropped' }));
      if (!subscriber || response.statusCode !== 200) return void collect(response, request, finish).catch(fail);
      cancelTimeout();
      subscriber.onOpen();
      eventReader(subscriber.onMessage).then((feed) => {
        response.setEncoding('utf8').on('data', feed);
        response.on('end', () => finish({ kind: 'dropped' }));
      }, fail);
    });
    sent.end(body);
  });
}

async function collect(
  response: IncomingMessage,
  { message, onlyStatus }: Request,
  finish: (reply: Reply, isReusable?: boolean) => void,
): Promise<void> {
  const status = response.statusCode ?? 0;
  const session = response.headers['mcp-session-id']?.toString();
  const replyWith = (body: string): Reply => ({ kind: 'reply', status, session, body });
  if (onlyStatus !== undefined && status !== onlyStatus) return finish(replyWith(''));

  // A server-sent event stream may carry other messages before the JSON-RPC response, and may stay open after it.
  const findAnswer = (event: JsonObject, data: string): void => {
    if (event.id === message?.id && event.method === undefined) finish(replyWith(data));
  };
  const isStream = /^text\/event-stream\b/i.test(response.headers['content-type'] ?? '');
  const feed = isStream ? await eventReader(findAnswer) : undefined;
  let [text, size] = ['', 0];
  response.setEncoding('utf8').on('end', () => finish(replyWith(text), true));
  response.on('data', (chunk: string) => {
    size += Buffer.byteLength(chunk);
    if (size > MAX_REPLY_BYTES) finish({ kind: 'too-large' });
    else if (feed) feed(chunk);
    else text += chunk;
  });
}

async function eventReader(onMessage: (message: JsonObject, data: string) => void): Promise<(chunk: string) => void> {
  const { createParser } = await import('eventsource-parser');
  const parser = createParser({
    onEvent({ data }) {
      const message = jsonOf(data);
      if (isObject(message)) onMessage(message, data);
    },
  });
  return (chunk) => parser.feed(chunk);
}

/** Calls `expire` after `limitMs`. It counts interval ticks, so time with the event loop blocked is not counted. */
function startTimeout(limitMs: number, expire: () => void): () => void {
  let ticksLeft = TICKS_PER_LIMIT;
  const timer = setInterval(() => {
    if (--ticksLeft > 0) return;
    clearInterval(timer);
    expire();
  }, limitMs / TICKS_PER_LIMIT);
  return () => clearInterval(timer);
}
