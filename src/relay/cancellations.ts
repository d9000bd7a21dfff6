import type { Json } from '../model/json.ts';
import type { RequestId } from './json-rpc.ts';

/** How many answered requests we remember, in case the agent app cancels one just before it reads our answer. */
const MAX_ANSWERED = 16;
/**
 * A cancellation is ignored if it arrives this long or longer after our answer. When an abort signal fires, version 1
 * of the MCP TypeScript SDK cancels every request that used the signal, even those answered minutes before.
 */
const LATE_CANCEL_MS = 3000;

export interface Cancellations {
  readonly open: (id: RequestId) => AbortSignal;
  readonly noteAnswered: (id: RequestId) => void;
  readonly cancel: (id: Json | undefined, reason: Json | undefined) => void;
}

/** Tracks which MCP requests the agent app has cancelled. */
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
      if (answeredAt === undefined || (now() - answeredAt < LATE_CANCEL_MS && mayBeTimeout(reason)))
        controller?.abort();
    },
  };
}

/**
 * Whether a cancellation's reason is a timeout or is not given. The app may then have discarded our answer. Other
 * reasons prove nothing: opencode and Kilo Code cancel every request with `AbortError`, even after using the answer.
 */
function mayBeTimeout(reason: Json | undefined): boolean {
  return typeof reason !== 'string' || /timed? ?out/i.test(reason);
}
