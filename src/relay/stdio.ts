import type { Readable, Writable } from 'node:stream';
import type { Json } from '../model/json.ts';
import { responseToLine, type Receiver } from './json-rpc.ts';
import { linesOf } from './lines.ts';

/** The most characters of pending requests to hold. Above this, we stop reading stdin until answers have gone out. */
const MAX_BACKLOG = 32 * 1024 * 1024;
/** The least that one request counts towards `MAX_BACKLOG`, because a short request may have a long answer. */
const MIN_REQUEST_COST = 64 * 1024;
/** Once stdin has ended, an app that reads none of our output for this long is assumed to have exited. */
const UNREAD_TIMEOUT_MS = 3000;

export interface Stdio {
  /** Sends a notification to the agent app. With `isDispensable`, it is dropped if the app has stopped reading. */
  readonly notify: (notification: object, isDispensable?: boolean) => void;
  /**
   * Resolves when the agent app has read all output. Callers resume in the order in which they called, which keeps tool
   * calls in order.
   */
  readonly drained: () => Promise<void>;
  readonly hasInputEnded: () => boolean;
  /**
   * Passes incoming messages to `receiver`. Resolves to `done` once input has ended and every request is answered, or
   * to `gone` if the agent app stops reading our output.
   */
  readonly serve: (receiver: Receiver) => Promise<'done' | 'gone'>;
}

/** Exchanges newline-delimited JSON-RPC on two streams. Memory use stays bounded even if the app stops reading. */
export function createStdio(input: Readable, output: Writable): Stdio {
  let drained = Promise.resolve();
  let onDrained = (): void => {};
  let writesMade = 0;
  let writesTaken = 0;
  let hasInputEnded = false;

  function write(message: Json | object): Promise<void> {
    const line = `${JSON.stringify(message)}\n`;
    if (writesMade++ === writesTaken) drained = new Promise((resolve) => (onDrained = resolve));
    return new Promise((resolve) => {
      output.write(line, () => {
        if (++writesTaken === writesMade) onDrained();
        resolve();
      });
    });
  }

  async function answerAll(receiver: Receiver, onUnread: () => void): Promise<void> {
    const unanswered = new Set<Promise<void>>();
    let backlog = 0;
    let onAnswered = (): void => {};
    for await (const line of linesOf(input)) {
      const cost = Math.max(line.text.length, MIN_REQUEST_COST);
      backlog += cost;
      const answering = responseToLine(line, receiver).then(async (response) => {
        if (response !== undefined) await write(response);
        unanswered.delete(answering);
        backlog -= cost;
        onAnswered();
      });
      unanswered.add(answering);
      while (backlog > MAX_BACKLOG) await new Promise<void>((resolve) => (onAnswered = resolve));
    }
    hasInputEnded = true;
    watchForUnreadOutput(onUnread);
    await Promise.all(unanswered);
  }

  function watchForUnreadOutput(onUnread: () => void): void {
    let stuckAt: number | undefined;
    const look = (): void => {
      if (stuckAt === writesTaken) onUnread();
      stuckAt = writesTaken < writesMade ? writesTaken : undefined;
    };
    look();
    setInterval(look, UNREAD_TIMEOUT_MS).unref();
  }

  return {
    notify(notification, isDispensable) {
      if (!isDispensable || !output.writableNeedDrain) void write({ jsonrpc: '2.0', ...notification });
    },
    drained: () => drained,
    hasInputEnded: () => hasInputEnded,
    serve: (receiver) =>
      new Promise((resolve, reject) => {
        for (const stream of [input, output]) stream.on('error', () => resolve('gone'));
        answerAll(receiver, () => resolve('gone')).then(() => resolve('done'), reject);
      }),
  };
}
