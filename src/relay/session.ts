import pLimit from 'p-limit';
import type { JsonObject } from '../model/json.ts';
import type { Host } from '../platform/host.ts';
import type { Reply, Request } from '../studio/endpoint/connection.ts';
import { createPool } from '../studio/endpoint/pool.ts';
import { STUDIO_LIMIT_MS } from '../studio/endpoint/reply-limit.ts';
import type { Profile } from '../studio/profile.ts';
import { sessionStart } from '../studio/running.ts';
import { type Outcome, outcomeOf } from './answer.ts';
import { findStudio, type Absence, type StudioConnection } from './find-studio.ts';

const RECONNECT_MS = 1000;
/** The most requests sent to Studio at once. Each reply can be 8 MiB, and stays in memory until the app reads it. */
const MAX_IN_FLIGHT = 16;

export interface SessionOptions {
  readonly host: Host;
  readonly profile: Profile;
  /** The parameters of the agent app's `initialize` request. They are passed on so that Studio logs that app's name. */
  readonly initializeParams: JsonObject;
  readonly outputDrained: () => Promise<void>;
  readonly onOpen: () => void;
  readonly onNotification: (message: JsonObject) => void;
}

interface AskOptions {
  readonly limitMs?: number;
  /** Called just before the request is written to Studio, in the same tick. Returning false cancels the request. */
  readonly beforeSending?: (connection: StudioConnection) => boolean;
}

export interface Session {
  readonly open: () => Promise<Outcome>;
  readonly isOpen: () => boolean;
  readonly streamId: () => number | undefined;
  /** Sends a request to Studio. It is never sent twice, even if the connection is lost. */
  readonly ask: (method: string, params: JsonObject, options?: AskOptions) => Promise<Outcome>;
  readonly end: () => Promise<unknown>;
}

interface OpenSession {
  readonly instance: string;
  readonly headers: Request['headers'];
  readonly reply: Reply;
  stream: 'closed' | 'open' | 'not-offered';
  streamId?: number;
}

/** Keeps an MCP session with Studio for the agent app, and reopens it after a restart, even on a new port or token. */
export function createSession(options: SessionOptions): Session {
  const { host, profile, initializeParams, outputDrained, onOpen, onNotification } = options;
  const pool = createPool<StudioConnection, Absence>((limitMs) => findStudio(host, profile, limitMs));
  const limitInFlight = pLimit(MAX_IN_FLIGHT);
  let opened: OpenSession | undefined;
  let opening: Promise<Reply> | undefined;
  let looking: Promise<Outcome> | undefined;
  let lastId = 0;
  let hasEnded = false;

  async function initialize(connection: StudioConnection): Promise<Reply> {
    const limitMs = STUDIO_LIMIT_MS;
    const reply = await connection.send({
      message: { id: ++lastId, method: 'initialize', params: initializeParams },
      limitMs,
    });
    if (reply.kind !== 'reply' || !('result' in outcomeOf(reply))) return reply;
    const headers = reply.session ? { 'mcp-session-id': reply.session } : undefined;
    await connection.send({ message: { method: 'notifications/initialized' }, headers, limitMs });
    opened = { instance: instanceOf(connection), headers, reply, stream: 'closed' };
    void subscribe(opened);
    onOpen();
    return reply;
  }

  /** Opens an MCP session unless one is open with this Studio process. Concurrent callers share one `initialize`. */
  async function join(connection: StudioConnection): Promise<Reply> {
    if (opened?.instance === instanceOf(connection)) return opened.reply;
    return (opening ??= initialize(connection).finally(() => (opening = undefined)));
  }

  async function subscribe(session: OpenSession): Promise<void> {
    session.stream = 'open';
    const subscriber: Request['subscriber'] = {
      onOpen: () => (session.streamId = ++lastId),
      onMessage(message) {
        if (typeof message.method === 'string' && message.id === undefined) onNotification(message);
      },
    };
    const ending = await pool.send({ method: 'GET', headers: session.headers, limitMs: STUDIO_LIMIT_MS, subscriber });
    session.stream = ending.kind === 'reply' ? 'not-offered' : 'closed';
    session.streamId = undefined;
    if (session.stream === 'not-offered' || hasEnded) return;
    const found = await findStudio(host, profile);
    if (typeof found !== 'string') found.close();
    const isStillThere = typeof found === 'string' ? found === 'silent' : instanceOf(found) === session.instance;
    if (!isStillThere && opened === session) opened = undefined;
  }

  function open(): Promise<Outcome> {
    return (looking ??= pool
      .use(join)
      .then(outcomeOf)
      .finally(() => (looking = undefined)));
  }

  async function ask(method: string, params: JsonObject, asking: AskOptions): Promise<Outcome> {
    const { limitMs = STUDIO_LIMIT_MS, beforeSending } = asking;
    await outputDrained();
    const delivery = await pool.use(async (connection) => {
      await join(connection);
      // Studio allows 16 notification streams, and closes the oldest to admit a new one. So a closed stream is reopened
      // only on a tool call. Otherwise idle relays would keep closing each other's streams for ever.
      if (method === 'tools/call' && opened?.stream === 'closed') void subscribe(opened);
      if (beforeSending?.(connection) === false) return { kind: 'unsent', cause: 'cancelled' };
      return connection.send({ message: { id: ++lastId, method, params }, headers: opened?.headers, limitMs });
    });
    const isGone = delivery.kind === 'unsent' && delivery.cause !== 'cancelled';
    if (isGone && opened?.stream !== 'open') opened = undefined;
    return outcomeOf(delivery);
  }

  // Reconnect only while the file that Studio writes at startup shows that it is running. At other times a different
  // program could be listening on Studio's port.
  const timer = setInterval(() => {
    if (!opened && sessionStart(host, profile)) void open();
  }, RECONNECT_MS).unref();

  return {
    open,
    isOpen: () => opened !== undefined,
    streamId: () => opened?.streamId,
    ask: (method, params, asking = {}) => limitInFlight(ask, method, params, asking),
    async end() {
      hasEnded = true;
      clearInterval(timer);
      const headers = opened?.headers;
      return headers && pool.send({ method: 'DELETE', headers, limitMs: STUDIO_LIMIT_MS });
    },
  };
}

/** A string that identifies a running Studio. It changes on a restart or a port change, which both end MCP sessions. */
function instanceOf({ port, startedAt }: StudioConnection): string {
  return `${port} ${startedAt}`;
}
