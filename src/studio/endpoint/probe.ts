import { isList, isObject, jsonOf, valueAt, type Json, type JsonObject } from '../../model/json.ts';
import type { Secret } from '../../model/secret.ts';
import { elapsedMs } from '../../platform/clock.ts';
import { exchange, type Ask } from './exchange.ts';
import type { ProbeProblem, ProbeStage } from './problems.ts';
import { STUDIO_LIMIT_MS } from './reply-limit.ts';
import { parseStatus, type AgentStatus } from './status-text.ts';

/** The name under which Studio logs the probe's visit. */
export const PROBE_CLIENT_NAME = 'narraleaf-doctor';

/** A list that goes on for more pages or for longer than this is taken to have no end. */
const MOST_PAGES = 200;
const LISTING_LIMIT_MS = 30_000;
const FAREWELL_LIMIT_MS = 500;

export type Probe =
  | {
      readonly kind: 'serving';
      readonly version?: string;
      readonly tools: readonly string[];
      /** Those that Studio marks as changing the project. */
      readonly writeTools: readonly string[];
      /** Absent when `agent_status` was not asked, failed or was not understood. */
      readonly status?: AgentStatus;
    }
  | { readonly kind: 'token-rejected' }
  | { readonly kind: 'faulty'; readonly stage: ProbeStage; readonly problem: ProbeProblem; readonly version?: string };

interface ProbeSession {
  readonly port: number;
  readonly headers: Ask['headers'];
}

type CallOutcome =
  | { readonly result: JsonObject; readonly session?: string; readonly problem?: undefined }
  | { readonly problem: ProbeProblem | 'token-rejected'; readonly session?: string };

type Listing = Offer | { readonly problem: ProbeProblem | 'token-rejected' };

interface Offer {
  readonly tools: string[];
  readonly writeTools: string[];
}

/** Connects as a client would. This sends the token: call it only on a port where Studio has just been recognised. */
export async function probeStudio(port: number, token: Secret | undefined, withStatus = true): Promise<Probe> {
  // A token that no header can carry was not made by Studio, and no client could send it either.
  if (!token || /[^\x20-\x7E]/.test(token.reveal())) return { kind: 'token-rejected' };
  const headers = { authorization: `Bearer ${token.reveal()}` };
  const greeting = await call({ port, headers }, 'initialize', initializeParams());

  const session = { port, headers: { ...headers, ...sessionHeaders(greeting) } };
  const probe = greeting.problem
    ? failed('handshake', greeting.problem)
    : await lookAround(session, greeting.result, withStatus);
  // Studio keeps 64 sessions and drops the oldest, so one left behind could push out a real client's.
  if (greeting.session)
    await exchange(port, { method: 'DELETE', headers: session.headers, limitMs: FAREWELL_LIMIT_MS });
  return probe;
}

/** What opens a handshake. Studio logs the visit under `name`. */
export function initializeParams(name = PROBE_CLIENT_NAME): JsonObject {
  return { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name, version: '1' } };
}

/** What every request after the handshake has to repeat. */
function sessionHeaders(greeting: CallOutcome): Record<string, string> {
  const version = greeting.problem ? '' : (textAt(greeting.result, 'protocolVersion') ?? '');
  return {
    ...(greeting.session && { 'mcp-session-id': greeting.session }),
    ...(/^[\w.-]{1,40}$/.test(version) && { 'mcp-protocol-version': version }),
  };
}

async function lookAround(session: ProbeSession, greeting: JsonObject, withStatus: boolean): Promise<Probe> {
  const version = textAt(greeting, 'serverInfo', 'version');
  const body = { jsonrpc: '2.0', method: 'notifications/initialized' };
  const [listing] = await Promise.all([
    listTools(session),
    exchange(session.port, { method: 'POST', headers: session.headers, body, limitMs: STUDIO_LIMIT_MS }),
  ]);
  if ('problem' in listing) return failed('tools', listing.problem, version);
  return { kind: 'serving', version, ...listing, status: withStatus ? await askStatus(session) : undefined };
}

async function listTools(session: ProbeSession): Promise<Listing> {
  const offer: Offer = { tools: [], writeTools: [] };
  const deadline = elapsedMs() + LISTING_LIMIT_MS;
  let cursor: string | undefined;
  for (let page = 0; page < MOST_PAGES; page++) {
    const answer = await call(session, 'tools/list', cursor === undefined ? {} : { cursor });
    if (answer.problem) return { problem: answer.problem };
    if (!isList(answer.result.tools)) return { problem: 'garbled' };
    for (const tool of answer.result.tools) {
      const name = textAt(tool, 'name');
      if (name === undefined) continue;
      offer.tools.push(name);
      if (valueAt(tool, ['annotations', 'readOnlyHint']) === false) offer.writeTools.push(name);
    }
    cursor = textAt(answer.result, 'nextCursor');
    if (!cursor) return offer;
    if (elapsedMs() > deadline) return { problem: 'timeout' };
  }
  return { problem: 'too-large' };
}

async function askStatus(session: ProbeSession): Promise<AgentStatus | undefined> {
  const answer = await call(session, 'tools/call', { name: 'agent_status', arguments: {} });
  if (answer.problem || answer.result.isError === true || !isList(answer.result.content)) return undefined;
  return parseStatus(answer.result.content.flatMap((part) => textAt(part, 'text') ?? []).join('\n'));
}

async function call({ port, headers }: ProbeSession, method: string, params: Json): Promise<CallOutcome> {
  const body = { jsonrpc: '2.0', id: method, method, params };
  const reply = await exchange(port, { method: 'POST', headers, body, limitMs: STUDIO_LIMIT_MS });
  if (reply.kind !== 'reply') return { problem: reply.kind === 'unconnected' ? 'dropped' : reply.kind };
  if (reply.status === 401) return { problem: 'token-rejected' };

  const { session } = reply;
  const message = jsonOf(reply.body);
  const result = valueAt(message, ['result']);
  if (reply.status !== 200 || valueAt(message, ['error']) !== undefined) return { problem: 'error', session };
  return isObject(result) ? { result, session } : { problem: 'garbled', session };
}

function failed(stage: ProbeStage, problem: ProbeProblem | 'token-rejected', version?: string): Probe {
  return problem === 'token-rejected' ? { kind: problem } : { kind: 'faulty', stage, problem, version };
}

function textAt(root: Json, ...path: string[]): string | undefined {
  const value = valueAt(root, path);
  return typeof value === 'string' ? value : undefined;
}
