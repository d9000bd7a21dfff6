import type { Json } from '../model/json.ts';
import type { RequestId } from './json-rpc.ts';

/** How many answered requests are remembered, since the app may cancel one before it has read our answer. */
const MAX_ANSWERED = 16;
/**
 * A cancellation that arrives this long after our answer is ignored. Version 1 of the MCP TypeScript SDK cancels every
 * request that shares an abort signal when that signal fires, even those answered minutes before.
 */
const CROSSING_MS = 3000;

export interface Cancellations {
  /** Gives the signal that is aborted when the app gives up on this request. */
  readonly open: (id: RequestId) => AbortSignal;
  readonly noteAnswered: (id: RequestId) => void;
  /** Handles the app's `notifications/cancelled` message, given its `requestId` and `reason`. */
  readonly cancel: (id: Json | undefined, reason: Json | undefined) => void;
}

/** Tells which of the app's cancellations mean that the model does not get a request's answer. */
export function createCancellations(now: () => number = () => performance.now()): Cancellations {
  const requests = new Map<Json | undefined, { readonly controller: AbortController; answeredAt?: number }>();
  const answered: RequestId[] = [];

  return {
    open(id) {
      const controller = new AbortController();
      requests.set(id, { controller });
      return controller.signal;
    },
    noteAnswered(id) {
      const request = requests.get(id);
      if (request) request.answeredAt = now();
      if (answered.push(id) > MAX_ANSWERED) requests.delete(answered.shift());
    },
    cancel(id, reason) {
      const { controller, answeredAt } = requests.get(id) ?? {};
      if (answeredAt === undefined || (now() - answeredAt < CROSSING_MS && mayBeTimeout(reason))) controller?.abort();
    },
  };
}

/**
 * opencode and Kilo Code cancel every request with an `AbortError` after the model has got its answer. So once a request
 * is answered, only a timeout, or a cancellation without a reason, is taken to mean that the app dropped the answer.
 */
function mayBeTimeout(reason: Json | undefined): boolean {
  return typeof reason !== 'string' || /timed? ?out/i.test(reason);
}
