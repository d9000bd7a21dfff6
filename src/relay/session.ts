import type { JsonObject } from '../model/json.ts';
import type { Host } from '../platform/host.ts';
import type { Profile } from '../studio/profile.ts';
import { STUDIO_LIMIT_MS } from '../studio/endpoint/reply-limit.ts';
import { sessionStart } from '../studio/running.ts';
import { type Outcome, outcomeOf } from './answer.ts';
import type { Reply, Request } from '../studio/endpoint/connection.ts';
import { findStudio, type Absence, type StudioConnection } from './find-studio.ts';
import { createPool } from '../studio/endpoint/pool.ts';

const LOOK_AGAIN_MS = 1000;

export interface SessionOptions {
  readonly host: Host;
  readonly profile: Profile;
  /** The parameters of the client's `initialize`, so that Studio logs the client's own name. */
  readonly greeting: JsonObject;
  /** Studio is there, for the first time or again. */
  readonly onOpen: () => void;
  readonly onNotification: (message: JsonObject) => void;
}

export interface Session {
  /** Studio's answer to `initialize`. */
  readonly open: () => Promise<Outcome>;
  readonly isOpen: () => boolean;
  /** Sends a request at most once, and not at all if `signal` is aborted before Studio has been reached. */
  readonly ask: (method: string, params: JsonObject, limitMs?: number, signal?: AbortSignal) => Promise<Outcome>;
  readonly end: () => Promise<unknown>;
}

interface OpenSession {
  readonly instance: string;
  readonly headers: Request['headers'];
  readonly reply: Reply;
  stream: 'none' | 'open' | 'not-offered';
}

/** The client's session in Studio. It is opened again whenever Studio comes back, on whatever port and token. */
export function createSession({ host, profile, greeting, onOpen, onNotification }: SessionOptions): Session {
  const pool = createPool<StudioConnection, Absence>((limitMs) => findStudio(host, profile, limitMs));
  let opened: OpenSession | undefined;
  let opening: Promise<Reply> | undefined;
  let looking: Promise<Outcome> | undefined;
  let lastId = 0;
  let hasEnded = false;

  const post = (message: JsonObject, headers?: Request['headers'], limitMs = STUDIO_LIMIT_MS): Request => ({
    headers,
    message,
    limitMs,
  });

  async function initialize(connection: StudioConnection): Promise<Reply> {
    const reply = await connection.send(post({ id: ++lastId, method: 'initialize', params: greeting }));
    if (reply.kind !== 'reply' || !('result' in outcomeOf(reply))) return reply;
    const headers = reply.session ? { 'mcp-session-id': reply.session } : undefined;
    await connection.send(post({ method: 'notifications/initialized' }, headers));
    opened = { instance: instanceOf(connection), headers, reply, stream: 'none' };
    onOpen();
    return reply;
  }

  /** Requests that arrive together share one `initialize`. */
  async function join(connection: StudioConnection): Promise<Reply> {
    const reply =
      opened?.instance === instanceOf(connection)
        ? opened.reply
        : await (opening ??= initialize(connection).finally(() => (opening = undefined)));
    if (opened?.stream === 'none') void watch(opened);
    return reply;
  }

  /** Holds Studio's stream of list changes. Its end is also the first sign that Studio has gone. */
  async function watch(session: OpenSession): Promise<void> {
    session.stream = 'open';
    const { headers } = session;
    const onMessage = (message: JsonObject): void => {
      if (typeof message.method === 'string' && message.id === undefined) onNotification(message);
    };
    const subscriber = { onOpen: () => {}, onMessage };
    const ending = await pool.send({ method: 'GET', headers, limitMs: STUDIO_LIMIT_MS, subscriber });
    // Studio also closes its oldest stream to make room. Opening another at once would push out the next client's.
    session.stream = ending.kind === 'reply' ? 'not-offered' : 'none';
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

  // Without Studio's marker file there is no reason to keep knocking on a port that may be another program's.
  const timer = setInterval(() => {
    if (!opened && sessionStart(host, profile)) void open();
  }, LOOK_AGAIN_MS).unref();

  return {
    open,
    isOpen: () => opened !== undefined,
    async ask(method, params, limitMs, signal) {
      const request = post({ id: ++lastId, method, params }, undefined, limitMs);
      const delivery = await pool.use(async (connection) => {
        await join(connection);
        if (signal?.aborted) return { kind: 'unsent', cause: 'cancelled' };
        return connection.send({ ...request, headers: opened?.headers });
      });
      const isGone = delivery.kind === 'unsent' && delivery.cause !== 'cancelled';
      if (isGone && opened?.stream !== 'open') opened = undefined;
      return outcomeOf(delivery);
    },
    async end() {
      hasEnded = true;
      clearInterval(timer);
      const headers = opened?.headers;
      return headers && pool.send({ method: 'DELETE', headers, limitMs: STUDIO_LIMIT_MS });
    },
  };
}

/** Differs once Studio has been restarted or moved, either of which ends its sessions. */
function instanceOf({ port, startedAt }: StudioConnection): string {
  return `${port} ${startedAt}`;
}
