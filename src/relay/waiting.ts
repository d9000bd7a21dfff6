import type { Json } from '../model/json.ts';
import { type Answer, toolError, toolText } from './answer.ts';
import { mayReachStudio, type Call } from './calls.ts';
import { texts, type CallLabel } from './texts.ts';
import { onAbort, within } from './within.ts';

const MAX_HELD_RESULTS = 64;
const MAX_HELD_CHARACTERS = 8 * 1024 * 1024;
const MAX_NOTES = 16;

export interface WaitingOptions {
  readonly limitMs: () => number;
  /**
   * True once the agent app has closed the relay's stdin. The model can then no longer ask for a result later with
   * `studio_wait`, so the relay waits for the result without a time limit.
   */
  readonly isLastChance: () => boolean;
  readonly isOvertaken: (call: Call) => boolean;
}

export interface ToolReply {
  readonly answer: Answer;
  /** The tool call whose result this is. Absent when the relay wrote the answer itself, such as "still working". */
  readonly call?: Call;
  readonly remarks?: readonly string[];
}

export interface Waiting {
  /**
   * Waits for a tool call's result. If Studio takes too long, the model is told "still working", and can fetch the
   * result later with the `studio_wait` tool.
   */
  readonly start: (call: Call, signal: AbortSignal) => Promise<ToolReply>;
  /**
   * Answers `studio_wait`, the tool with which the model asks for the result of a slow tool call. Without an id, it
   * waits for the oldest such call.
   */
  readonly resume: (id: Json | undefined, signal: AbortSignal) => Promise<ToolReply>;
  /**
   * When the model repeats a slow tool call, waits for the original `call` instead of running the tool again. Returns
   * undefined if the model already has the result.
   */
  readonly retry: (call: Call, signal: AbortSignal) => Promise<ToolReply> | undefined;
  readonly takeNotes: () => string[];
}

/** A tool call whose result is kept for later, because we answered "still working" or the app cancelled the call. */
interface HeldCall extends CallLabel {
  readonly call: Call;
  rounds: number;
  /** The abort signal of the retry (the same tool call, sent again) that is now waiting for this call's result. */
  retrying?: AbortSignal;
  size?: number;
}

/** Keeps slow tool calls running past the app's timeout, so that the model can collect their results later. */
export function createWaiting({ limitMs, isLastChance, isOvertaken }: WaitingOptions): Waiting {
  const held = new Map<Call, HeldCall>();
  const notes = new Map<number, string>();
  let unlistedNotes = 0;
  let lastId = 0;

  function note(id: number, text: string): void {
    if (notes.has(id) || notes.size < MAX_NOTES) notes.set(id, text);
    else unlistedNotes++;
  }

  function hold(call: Call, id?: number): HeldCall {
    const existing = held.get(call);
    if (existing) return existing;
    const entry: HeldCall = { id: id ?? ++lastId, tool: call.tool, call, rounds: 0 };
    held.set(call, entry);
    void call.answer.then((answer) => {
      entry.size = JSON.stringify(answer).length;
      if (call.isCancelled && !mayReachStudio(call)) release(call);
      dropOldest();
    });
    return entry;
  }

  function release(call: Call): void {
    notes.delete(held.get(call)?.id ?? 0);
    held.delete(call);
  }

  function dropOldest(): void {
    const ended = [...held.values()].filter(({ size }) => size !== undefined);
    let characters = ended.reduce((sum, { size = 0 }) => sum + size, 0);
    for (const [index, entry] of ended.entries()) {
      if (ended.length - index <= MAX_HELD_RESULTS && characters <= MAX_HELD_CHARACTERS) return;
      characters -= entry.size ?? 0;
      held.delete(entry.call);
      note(entry.id, texts.dropped(entry));
    }
  }

  async function answerInTime({ answer }: Call, signal: AbortSignal): Promise<Answer | undefined> {
    return (await within(answer, limitMs(), signal)) ?? (isLastChance() ? within(answer, 0, signal) : undefined);
  }

  function stillWorking(entry: HeldCall): Answer {
    return toolText(texts.stillWorking(entry, ++entry.rounds, entry.call.isWrite && entry.call.state === 'queued'));
  }

  async function start(call: Call, signal: AbortSignal): Promise<ToolReply> {
    // This listener stays active after we answer. An app that cancels at that point discards the answer, and the model
    // may still need it.
    onAbort(signal, () => {
      call.isCancelled = true;
      if (call.isWrite && mayReachStudio(call)) {
        const entry = hold(call);
        return note(entry.id, texts.cancelled(entry));
      }
      const promised = held.get(call);
      release(call);
      // A write that gets here was never sent. If we had answered "still working", tell the model that it will not run.
      if (promised && call.isWrite) note(promised.id, texts.cancelledUnsent(promised));
    });
    const answer = await answerInTime(call, signal);
    if (answer) return { answer, call };
    return { answer: signal.aborted ? toolError(texts.requestCancelled) : stillWorking(hold(call)) };
  }

  async function waitAgain(entry: HeldCall, signal: AbortSignal, remarks: string[] = []): Promise<ToolReply> {
    const { call, id } = entry;
    notes.delete(id);
    onAbort(signal, () => void hold(call, id));
    const answer = await answerInTime(call, signal);
    if (!answer) return { answer: stillWorking(entry), remarks };
    release(call);
    const isOutdated = call.state === 'sent' && isOvertaken(call);
    return { answer, call, remarks: isOutdated ? [...remarks, texts.overtaken(entry, [...held.values()])] : remarks };
  }

  return {
    start,
    async resume(id, signal) {
      const all = [...held.values()];
      const isNamed = id !== undefined && id !== null;
      const entry = isNamed ? all.find((each) => each.id === Number(id)) : all[0];
      if (entry) return waitAgain(entry, signal);
      return { answer: isNamed ? toolError(texts.unknownCall(all)) : toolText(texts.nothingWaiting) };
    },
    retry(call, signal) {
      const entry = held.get(call);
      // Only one retry at a time may wait for a call's result. A second one gets undefined, and is sent as a new call.
      if (!entry || entry.retrying?.aborted === false) return undefined;
      call.isCancelled = false;
      entry.retrying = signal;
      return waitAgain(entry, signal, [texts.repeatNotSent(entry)]).finally(() => {
        if (entry.retrying === signal) entry.retrying = undefined;
      });
    },
    takeNotes() {
      const taken = [...notes.values(), ...(unlistedNotes > 0 ? [texts.moreNotes(unlistedNotes)] : [])];
      notes.clear();
      unlistedNotes = 0;
      return taken;
    },
  };
}
