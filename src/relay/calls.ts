import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '../model/json.ts';
import type { Host } from '../platform/host.ts';
import type { Profile } from '../studio/profile.ts';
import { sessionStart } from '../studio/running.ts';
import { internalError, isFailure, toolError, type Answer } from './answer.ts';
import type { StudioConnection } from './find-studio.ts';
import type { Session } from './session.ts';
import { failureText } from './texts.ts';

/** Three times the 20 minutes that Studio allows its longest tool. */
const CALL_TIMEOUT_MS = 60 * 60_000;

/** What the model asks for. */
export interface CallRequest {
  readonly tool: string;
  readonly args: JsonObject;
  /** Running it twice, or out of order, gives another outcome than the model meant. */
  readonly isWrite: boolean;
}

/** A tool call that the relay has taken on. */
export interface Call extends CallRequest {
  /** Its place among all calls, in order of arrival. */
  readonly order: number;
  readonly answer: Promise<Answer>;
  /** `unsent` is final: Studio never got the call and never will. */
  state: 'queued' | 'sent' | 'unsent';
  /** The app has cancelled the call. It is then not sent, if that can still be helped. */
  isCancelled: boolean;
  /** When the run of Studio that got the call began. Set once the call has ended: until then it may still go to a later run. */
  studioStartedAt?: number;
  /** The tool of an earlier write that was still waiting for its turn when this read was sent. */
  overtook?: string;
}

export interface Calls {
  /**
   * Sends a call to Studio. A write is sent only once the writes before it have ended: requests on separate sockets can
   * overtake each other. `check` runs in the call's turn, and an answer that it gives takes the place of sending.
   */
  readonly send: (request: CallRequest, meta?: JsonObject, check?: () => Promise<Answer | undefined>) => Call;
  /** Takes on a call that the relay answers by itself. */
  readonly answerLocally: (tool: string, answer: Promise<Answer>) => Call;
  /** The write that `request` repeats, if no other write and no restart of Studio has come between them. */
  readonly repeatedBy: (request: CallRequest) => Call | undefined;
  /** Whether a write came after this call, so that its result may be out of date. */
  readonly isOvertaken: (call: Call) => boolean;
  /** Resolves when no write waits for its turn. */
  readonly allSent: () => Promise<unknown>;
}

export function createCalls(host: Host, profile: Profile, session: Session): Calls {
  let lastOrder = 0;
  let lastWriteEnded: Promise<unknown> = Promise.resolve();
  let lastWriteSent: Promise<unknown> = Promise.resolve();
  /** The last write that Studio is known to have got, and every write after it that it may still get. */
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
      // An app may keep a protocol error from the model, so a failure is told as a result.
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

/** False for a call that Studio never got and never will. */
export function mayReachStudio({ state, isCancelled }: Call): boolean {
  return state === 'sent' || (state === 'queued' && !isCancelled);
}
