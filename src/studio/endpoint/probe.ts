import { isList, isObject, jsonOf, textAt, valueAt, type Json, type JsonObject } from '../../model/json.ts';
import type { Request } from './connection.ts';
import type { Pool } from './pool.ts';
import type { ProbeProblem, ProbeStage } from './problems.ts';
import { STUDIO_LIMIT_MS } from './reply-limit.ts';
import { parseStatus, type AgentStatus } from './status-text.ts';

export const PROBE_CLIENT_NAME = 'narraleaf-doctor';

/** The most pages of Studio's tool list that we fetch, so that an endless list cannot hang this program. */
const MAX_PAGES = 200;
const LISTING_LIMIT_MS = 30_000;
const CLOSE_LIMIT_MS = 500;
const UNSENT_PROBLEMS = {
  closed: 'dropped',
  stranger: 'garbled',
  silent: 'timeout',
  'token-rejected': 'token-rejected',
} as const;

export type Probe =
  | {
      readonly kind: 'serving';
      readonly version?: string;
      readonly tools: readonly string[];
      readonly writeTools: readonly string[];
      readonly status?: AgentStatus;
    }
  | { readonly kind: 'token-rejected' }
  | { readonly kind: 'faulty'; readonly stage: ProbeStage; readonly problem: ProbeProblem; readonly version?: string };

interface ProbeSession {
  readonly pool: Pool;
  readonly headers?: Request['headers'];
}

type CallProblem = ProbeProblem | 'token-rejected';

type CallOutcome =
  | { readonly result: JsonObject; readonly session?: string; readonly problem?: undefined }
  | { readonly problem: CallProblem; readonly session?: string };

interface ToolNames {
  readonly tools: string[];
  readonly writeTools: string[];
}

export async function probeStudio(pool: Pool, withStatus = true): Promise<Probe> {
  return withSession(pool, PROBE_CLIENT_NAME, async (session, greeting) =>
    greeting.problem ? failed('handshake', greeting.problem) : readToolsAndStatus(session, greeting.result, withStatus),
  );
}

export async function withSession<Value>(
  pool: Pool,
  name: string,
  work: (session: ProbeSession, greeting: CallOutcome) => Promise<Value>,
): Promise<Value> {
  const greeting = await call({ pool }, 'initialize', initializeParams(name));
  const headers = sessionHeaders(greeting);
  const value = await work({ pool, headers }, greeting);
  // Close the session: Studio keeps only 64 and drops the oldest, so ours could push out a real agent app's.
  if (greeting.session) await pool.send({ method: 'DELETE', headers, limitMs: CLOSE_LIMIT_MS });
  pool.close();
  return value;
}

export function initializeParams(name = PROBE_CLIENT_NAME): JsonObject {
  return { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name, version: '1' } };
}

function sessionHeaders(greeting: CallOutcome): Record<string, string> {
  const version = greeting.problem ? '' : (textAt(greeting.result, ['protocolVersion']) ?? '');
  return {
    ...(greeting.session && { 'mcp-session-id': greeting.session }),
    ...(/^[\w.-]{1,40}$/.test(version) && { 'mcp-protocol-version': version }),
  };
}

async function readToolsAndStatus(session: ProbeSession, greeting: JsonObject, withStatus: boolean): Promise<Probe> {
  const version = textAt(greeting, ['serverInfo', 'version']);
  const { pool, headers } = session;
  await pool.send({ headers, message: { method: 'notifications/initialized' }, limitMs: STUDIO_LIMIT_MS });
  const listing = await listTools(session);
  if ('problem' in listing) return failed('tools', listing.problem, version);
  return { kind: 'serving', version, ...listing, status: withStatus ? await askStatus(session) : undefined };
}

async function listTools(session: ProbeSession): Promise<ToolNames | { problem: CallProblem }> {
  const names: ToolNames = { tools: [], writeTools: [] };
  const deadline = performance.now() + LISTING_LIMIT_MS;
  let cursor: string | undefined;
  for (let page = 0; page < MAX_PAGES; page++) {
    const answer = await call(session, 'tools/list', cursor === undefined ? {} : { cursor });
    if (answer.problem) return { problem: answer.problem };
    if (!isList(answer.result.tools)) return { problem: 'garbled' };
    for (const tool of answer.result.tools) {
      const name = textAt(tool, ['name']);
      if (name === undefined) continue;
      names.tools.push(name);
      if (valueAt(tool, ['annotations', 'readOnlyHint']) === false) names.writeTools.push(name);
    }
    cursor = textAt(answer.result, ['nextCursor']);
    if (!cursor) return names;
    if (performance.now() > deadline) return { problem: 'timeout' };
  }
  return { problem: 'too-large' };
}

async function askStatus(session: ProbeSession): Promise<AgentStatus | undefined> {
  const answer = await call(session, 'tools/call', { name: 'agent_status', arguments: {} });
  if (answer.problem || answer.result.isError === true || !isList(answer.result.content)) return undefined;
  return parseStatus(answer.result.content.flatMap((part) => textAt(part, ['text']) ?? []).join('\n'));
}

async function call({ pool, headers }: ProbeSession, method: string, params: Json): Promise<CallOutcome> {
  const reply = await pool.send({ headers, message: { id: method, method, params }, limitMs: STUDIO_LIMIT_MS });
  if (reply.kind === 'unsent') return { problem: UNSENT_PROBLEMS[reply.cause] };
  if (reply.kind !== 'reply') return { problem: reply.kind };

  const { session } = reply;
  const message = jsonOf(reply.body);
  const result = valueAt(message, ['result']);
  if (reply.status !== 200 || valueAt(message, ['error']) !== undefined) return { problem: 'error', session };
  return isObject(result) ? { result, session } : { problem: 'garbled', session };
}

function failed(stage: ProbeStage, problem: CallProblem, version?: string): Probe {
  return problem === 'token-rejected' ? { kind: problem } : { kind: 'faulty', stage, problem, version };
}
