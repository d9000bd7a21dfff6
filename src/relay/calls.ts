import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '../model/json.ts';
import type { Host } from '../platform/host.ts';
import type { Profile } from '../studio/profile.ts';
import { sessionStart } from '../studio/running.ts';
import { internalError, isFailure, toolError, type Answer } from './answer.ts';
import type { StudioConnection } from './find-studio.ts';
import type { Session } from './session.ts';
import { failureText } from './texts.ts';

/** The timeout for one tool call: three times the 20 minutes that Studio allows its slowest tool. */
const CALL_TIMEOUT_MS = 60 * 60_000;

export interface CallRequest {
  readonly tool: string;
  readonly args: JsonObject;
  readonly isWrite: boolean;
}

export interface Call extends CallRequest {
  readonly order: number;
  readonly answer: Promise<Answer>;
  /** Whether the call has been sent to Studio. `unsent` means that Studio never got the call and never will. */
  state: 'queued' | 'sent' | 'unsent';
  isCancelled: boolean;
  /** The start time of the Studio process that received the call, to detect restarts. Set when the call ends. */
  studioStartedAt?: number;
  /**
   * The tool name of an earlier write call that was still queued when this read-only call was sent to Studio. The model
   * is warned that the result lacks that write's change.
   */
  overtook?: string;
}

export interface Calls {
  /**
   * Sends a tool call to Studio. A call that changes something waits until earlier such calls have ended, because
   * requests on separate sockets can arrive out of order. `check` runs just before sending. If it returns an answer,
   * that answer becomes the call's result and nothing is sent.
   */
  readonly send: (request: CallRequest, meta?: JsonObject, check?: () => Promise<Answer | undefined>) => Call;
  readonly answerLocally: (tool: string, answer: Promise<Answer>) => Call;
  /**
   * Detects a retry: returns the latest write call if `request` has the same tool and arguments as that call, and
   * Studio has not restarted since.
   */
  readonly repeatedBy: (request: CallRequest) => Call | undefined;
  readonly isOvertaken: (call: Call) => boolean;
  readonly allSent: () => Promise<unknown>;
}

export function createCalls(host: Host, profile: Profile, session: Session): Calls {
  let lastOrder = 0;
  let lastWriteEnded: Promise<unknown> = Promise.resolve();
  let lastWriteSent: Promise<unknown> = Promise.resolve();
  /** The write calls kept to detect retries: the last finished one that was sent to Studio, and any unfinished ones. */
  let recentWrites: Call[] = [];
  const lastWrite = (): Call | undefined => recentWrites.findLast(mayReachStudio);

  function send(request: CallRequest, meta?: JsonObject, check?: () => Promise<Answer | undefined>): Call {
    let onSent = (): void => {};
    let lastTried: StudioConnection | undefined;
    function beforeSending(connection: StudioConnection): boolean {
      if (call.isCancelled) return false;
      call.state = 'sent';
      lastTried = connection;
      call.overtook = recentWrites.find(
        ({ order, state, isCancelled }) => order < call.order && state === 'queued' && !isCancelled,
      )?.tool;
      onSent();
      return true;
    }
    async function run(): Promise<Answer> {
      const refusal = await check?.();
      const params = { name: request.tool, arguments: request.args, ...(meta && { _meta: meta }) };
      const outcome = refusal ?? (await session.ask('tools/call', params, { limitMs: CALL_TIMEOUT_MS, beforeSending }));
      if (refusal || 'absence' in outcome) call.state = 'unsent';
      call.studioStartedAt = lastTried?.startedAt;
      if (call.isWrite)
        recentWrites = recentWrites.filter(({ order }) =>
          call.state === 'sent' ? order >= call.order : order !== call.order,
        );
      // Some apps never show a JSON-RPC error to the model, so a failure is returned as a tool result.
      return isFailure(outcome) ? toolError(failureText(outcome, request.tool)) : outcome;
    }

    const answer = (request.isWrite ? lastWriteEnded : Promise.resolve()).then(run).catch(internalError);
    const call: Call = { ...request, order: ++lastOrder, answer, state: 'queued', isCancelled: false };
    if (request.isWrite) {
      recentWrites.push(call);
      lastWriteEnded = answer;
      lastWriteSent = Promise.race([answer, new Promise<void>((resolve) => (onSent = resolve))]);
    }
    return call;
  }

  function hasRestartedSince({ studioStartedAt }: Call): boolean {
    const startedAt = studioStartedAt && sessionStart(host, profile)?.getTime();
    return startedAt !== undefined && startedAt !== studioStartedAt;
  }

  return {
    send,
    answerLocally: (tool, answer) => ({
      tool,
      args: {},
      isWrite: false,
      order: ++lastOrder,
      answer: answer.catch(internalError),
      state: 'sent',
      isCancelled: false,
    }),
    repeatedBy({ tool, args }) {
      const last = lastWrite();
      return last?.tool === tool && isDeepStrictEqual(last.args, args) && !hasRestartedSince(last) ? last : undefined;
    },
    isOvertaken: ({ order }) => (lastWrite()?.order ?? 0) > order,
    allSent: () => lastWriteSent,
  };
}

export function mayReachStudio({ state, isCancelled }: Call): boolean {
  return state === 'sent' || (state === 'queued' && !isCancelled);
}
