import type { Json } from '../model/json.ts';
import { type Answer, toolError, toolText } from './answer.ts';
import { mayReachStudio, type Call } from './calls.ts';
import { texts, type CallLabel } from './texts.ts';
import { onAbort, within } from './within.ts';

const MAX_HELD_RESULTS = 64;
const MAX_HELD_CHARACTERS = 8 * 1024 * 1024;
const MAX_NOTES = 16;

export interface WaitingOptions {
  /** How long a request waits for its call. 0 means for any length of time. */
  readonly limitMs: () => number;
  /** True once the app can send no `studio_wait`, so that "still working" would be its last answer. */
  readonly isLastChance: () => boolean;
  readonly isOvertaken: (call: Call) => boolean;
}

/** What a request is answered with. */
export interface Handover {
  readonly answer: Answer;
  /** The call whose result `answer` is. Absent when the answer is the relay's own, such as "still working". */
  readonly call?: Call;
  /** What the model has to know about this result. */
  readonly remarks?: readonly string[];
}

export interface Waiting {
  /** Waits for a new call. At the wait limit it answers "still working" instead, and holds the call. */
  readonly start: (call: Call, signal: AbortSignal) => Promise<Handover>;
  /** Waits again for a held call: the one with this id, or else the oldest. */
  readonly resume: (id: Json | undefined, signal: AbortSignal) => Promise<Handover>;
  /** Answers the repeat of a call with that call's outcome. Undefined if the model has seen the outcome, and so means a second run. */
  readonly retry: (call: Call, signal: AbortSignal) => Promise<Handover> | undefined;
  /** What the model has yet to be told of calls that were cancelled or dropped. Each note is given once. */
  readonly takeNotes: () => string[];
}

/** A call whose outcome the model has not seen, although its request was answered or cancelled. */
interface HeldCall extends CallLabel {
  readonly call: Call;
  /** How often the model has been told to wait. */
  rounds: number;
  /** The signal of the repeated request that is waiting for this call now. */
  retrying?: AbortSignal;
  /** The length of the result as JSON. Absent while the call runs. */
  size?: number;
}

/** Lets a call outlast the request that made it. */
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

  async function start(call: Call, signal: AbortSignal): Promise<Handover> {
    // This can also run after the answer was written: an app that cancels a request ignores its answer.
    onAbort(signal, () => {
      call.isCancelled = true;
      if (call.isWrite && mayReachStudio(call)) {
        const entry = hold(call);
        return note(entry.id, texts.cancelled(entry));
      }
      const promised = held.get(call);
      release(call);
      // The model may have read "still working" all the same, and would take the write for made.
      if (promised && call.isWrite) note(promised.id, texts.cancelledUnsent(promised));
    });
    const answer = await answerInTime(call, signal);
    if (answer) return { answer, call };
    return { answer: signal.aborted ? toolError(texts.requestCancelled) : stillWorking(hold(call)) };
  }

  async function waitAgain(entry: HeldCall, signal: AbortSignal, remarks: string[] = []): Promise<Handover> {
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
      // Of two equal calls in one turn only the first can be a retry.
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
