import { needOf, type Need } from '../../model/of-studio/refusal.ts';
import { BUILT_IN_TOOLS } from '../../model/of-studio/tools.ts';
import type { Call, LogEvent } from './event.ts';

/** An error code counts as repeating after Studio refuses this many tool calls with it, with no recovery in between. */
const MIN_REPEATS = 3;
/** Caps how many error codes, tool names and app names are kept, to bound memory if every log line differs. */
const MAX_NAMES = 100;
const BUILT_IN_WRITES = new Set(BUILT_IN_TOOLS.flatMap(({ name, readOnly }) => (readOnly ? [] : name)));

/** The error codes with which Studio refuses every write. A later successful write shows that the cause is gone. */
const WRITE_GATES: ReadonlySet<string> = new Set(['writes_disabled', 'paused', 'frozen', 'live_session']);
/** The error codes with which Studio refuses every tool call that writes, and also some read-only calls. */
const PROJECT_GATES: ReadonlySet<string> = new Set(['untrusted', 'no_workspace']);

export interface Refusals {
  readonly code: string;
  readonly count: number;
  readonly needs: Need;
  readonly repeats: boolean;
  /** True when the log shows that the cause of `code` is gone, as when a write succeeds after `writes_disabled`. */
  readonly cleared: boolean;
  readonly first: string;
  readonly last: string;
  readonly tool: string;
  readonly client?: string;
  readonly message?: string;
  readonly tools: readonly string[];
  readonly clients: readonly string[];
}

interface RefusalCount {
  count: number;
  streak: number;
  cleared: boolean;
  last: Call & { readonly at: number };
  first: number;
  readonly tools: Set<string>;
  readonly clients: Set<string>;
}

export type Tally = Map<string, RefusalCount>;

/**
 * Adds a log event to the tally: counts a refused tool call, or marks refusals as resolved. Events are compared by
 * timestamp, so they may come from merged logs.
 */
export function addToTally(tally: Tally, event: LogEvent, writeTools?: readonly string[]): void {
  if (event.kind === 'call' && event.code !== undefined) return addRefusal(tally, event.code, event);
  const wrote = event.kind === 'call' && isWrite(event, writeTools);
  for (const [code, refusals] of tally) {
    if (refusals.cleared || event.at < refusals.last.at) continue;
    refusals.cleared = (wrote && (WRITE_GATES.has(code) || PROJECT_GATES.has(code))) || clears(event, code, refusals);
  }
}

export function refusalsOf(tally: Tally): Refusals[] {
  return [...tally]
    .map(([code, refusals]) => summarise(code, refusals))
    .sort((a, b) => urgency(a) - urgency(b) || Date.parse(b.last) - Date.parse(a.last));
}

function addRefusal(tally: Tally, code: string, call: RefusalCount['last']): void {
  let refusals = tally.get(code);
  if (!refusals) {
    if (tally.size >= MAX_NAMES && needOf(code) === 'if-repeated') return;
    refusals = {
      count: 0,
      streak: 0,
      cleared: false,
      last: call,
      first: call.at,
      tools: new Set(),
      clients: new Set(),
    };
    tally.set(code, refusals);
  }
  refusals.count += 1;
  refusals.streak = refusals.cleared ? 1 : refusals.streak + 1;
  refusals.first = Math.min(refusals.first, call.at);
  if (call.at >= refusals.last.at) [refusals.last, refusals.cleared] = [call, false];
  if (refusals.tools.size < MAX_NAMES) refusals.tools.add(call.tool);
  if (call.client && refusals.clients.size < MAX_NAMES) refusals.clients.add(call.client);
}

function isWrite({ tool, write }: Call, writeTools: readonly string[] = []): boolean {
  return write ?? (BUILT_IN_WRITES.has(tool) || writeTools.includes(tool));
}

function clears(event: LogEvent, code: string, { last, tools }: RefusalCount): boolean {
  // Studio does not remember that the user paused agents, so restarting Studio ends the pause.
  if (event.kind === 'opened') return code === 'paused';
  if (event.kind === 'writes-allowed') return code === 'writes_disabled';
  if (event.kind === 'folder-allowed') return code === 'path_not_allowed';
  if (event.kind !== 'call') return false;
  if (WRITE_GATES.has(code)) return tools.has(event.tool);
  return event.tool === last.tool || (code === 'no_workspace' && /^project_(?:open|create)$/.test(event.tool));
}

function summarise(code: string, { count, streak, cleared, first, last, tools, clients }: RefusalCount): Refusals {
  return {
    code,
    count,
    needs: needOf(code),
    repeats: streak >= MIN_REPEATS,
    cleared,
    first: new Date(first).toISOString(),
    last: new Date(last.at).toISOString(),
    tool: last.tool,
    client: last.client,
    message: last.message,
    tools: [...tools],
    clients: [...clients],
  };
}

function urgency({ needs, repeats, cleared }: Refusals): number {
  if (needs === 'author') return cleared ? 1 : 0;
  return repeats && !cleared ? 2 : 3;
}
