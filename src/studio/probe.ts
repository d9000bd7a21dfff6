import type { ProbeProblem, ProbeStage } from '../model/findings/studio.ts';
import { isList, isObject, type Json, type JsonObject, jsonOf, valueAt } from '../model/json.ts';
import type { Secret } from '../model/secret.ts';
import { exchange, type Ask } from './exchange.ts';
import { parseStatus, type AgentStatus } from './status-text.ts';

/** The name under which Studio logs the probe's visit. */
export const PROBE_CLIENT_NAME = 'narraleaf-doctor';

const LIMIT_MS = 2500;
/** Studio itself waits 3 s for a project's window before it answers `agent_status`. */
const STATUS_LIMIT_MS = 6000;
const FAREWELL_LIMIT_MS = 500;

export type Probe =
  | {
      readonly kind: 'serving';
      readonly version?: string;
      readonly tools: readonly string[];
      /** Absent when `agent_status` was not asked, failed or was not understood. */
      readonly status?: AgentStatus;
    }
  | { readonly kind: 'token-rejected' }
  | { readonly kind: 'faulty'; readonly stage: ProbeStage; readonly problem: ProbeProblem; readonly version?: string };

interface Session {
  readonly port: number;
  readonly headers: Ask['headers'];
}

type Answer =
  | { readonly result: JsonObject; readonly session?: string; readonly problem?: undefined }
  | { readonly problem: ProbeProblem | 'token-rejected'; readonly session?: string };

/** Connects as a client would. This sends the token: call it only on a port where Studio has just been recognised. */
export async function probeStudio(port: number, token: Secret | undefined, withStatus = true): Promise<Probe> {
  // A token that no header can carry was not made by Studio, and no client could send it either.
  if (!token || /[^\x20-\x7E]/.test(token.reveal())) return { kind: 'token-rejected' };
  const headers = { authorization: `Bearer ${token.reveal()}` };
  const greeting = await call({ port, headers }, 'initialize', initializeParams());

  const session = { port, headers: greeting.session ? { ...headers, 'mcp-session-id': greeting.session } : headers };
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

async function lookAround(session: Session, greeting: JsonObject, withStatus: boolean): Promise<Probe> {
  const version = textAt(greeting, 'serverInfo', 'version');
  const body = { jsonrpc: '2.0', method: 'notifications/initialized' };
  const [listing] = await Promise.all([
    call(session, 'tools/list', {}),
    exchange(session.port, { method: 'POST', headers: session.headers, body, limitMs: LIMIT_MS }),
  ]);
  if (listing.problem) return failed('tools', listing.problem, version);
  const { tools } = listing.result;
  if (!isList(tools)) return failed('tools', 'garbled', version);
  const names = tools.flatMap((tool) => textAt(tool, 'name') ?? []);
  return { kind: 'serving', version, tools: names, status: withStatus ? await askStatus(session) : undefined };
}

async function askStatus(session: Session): Promise<AgentStatus | undefined> {
  const answer = await call(session, 'tools/call', { name: 'agent_status', arguments: {} }, STATUS_LIMIT_MS);
  if (answer.problem || answer.result.isError === true || !isList(answer.result.content)) return undefined;
  return parseStatus(answer.result.content.flatMap((part) => textAt(part, 'text') ?? []).join('\n'));
}

async function call({ port, headers }: Session, method: string, params: Json, limitMs = LIMIT_MS): Promise<Answer> {
  const body = { jsonrpc: '2.0', id: method, method, params };
  const reply = await exchange(port, { method: 'POST', headers, body, limitMs });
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
