import { isList, jsonLines, valueAt } from '../../model/json.ts';
import { BRIDGE_FLAG } from '../../model/of-studio/link.ts';
import type { Env } from '../../platform/host.ts';
import type { Scratch } from '../../platform/processes/scratch.ts';
import { initializeParams } from './probe.ts';
import { BRIDGE_PROBLEMS } from './problems.ts';

/** The timeout for starting Studio's stdio bridge. Electron's first start is slow while a virus scanner reads it. */
const LIMIT_MS = 30_000;
/** After the stdio server under test has answered, it gets this long to close its MCP session with Studio and exit. */
const EXIT_GRACE_MS = 2000;
const ACCESS_OFF = -32_001;
const NOT_REACHED = -32_002;

export type BridgeOutcome = 'answers' | (typeof BRIDGE_PROBLEMS)[number];

export interface BridgeCommand {
  readonly program: string;
  readonly args: readonly string[];
  /**
   * True if the command starts our relay instead of Studio's stdio server. When Studio is unreachable, the relay says
   * so in a tool result, whereas Studio's stdio server returns a JSON-RPC error.
   */
  readonly isRelay?: boolean;
}

/**
 * Builds the command that starts Studio as a stdio MCP server, for a test. It passes `--user-data-dir` so that no
 * Studio window opens. That flag goes before `switches`, because Studio reads only its first occurrence.
 */
export function bridgeProbeCommand(program: string, profileDir: string, switches: readonly string[]): BridgeCommand {
  return { program, args: [BRIDGE_FLAG, `--user-data-dir=${profileDir}`, ...switches] };
}

/**
 * Tests Studio's stdio bridge by calling the `agent_status` tool, since a handshake alone never reaches Studio. The
 * bridge sends the token to the `url` in Studio's settings, so first verify that Studio is what listens there.
 */
export async function probeBridge(
  scratch: Scratch,
  { program, args, isRelay = false }: BridgeCommand,
  env: Env,
): Promise<BridgeOutcome> {
  const messages = [
    { id: 1, method: 'initialize', params: initializeParams() },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: { name: 'agent_status', arguments: {} } },
  ].map((message) => ({ jsonrpc: '2.0', ...message }));
  const asking = { args, cwd: scratch.dir, env, messages, timeoutMs: LIMIT_MS, exitGraceMs: EXIT_GRACE_MS };
  const heard = await scratch.ask(program, { ...asking, answerIn: ({ stdout }) => outcomeIn(stdout, isRelay) });
  return 'answer' in heard ? heard.answer : heard.silence;
}

function outcomeIn(stdout: string, isRelay: boolean): BridgeOutcome | undefined {
  const reply = jsonLines(stdout).find(({ id }) => id === 2);
  if (!reply) return undefined;
  if (isRelay && valueAt(reply, ['result', 'isError']) === true) return 'not-reached';
  // The bridge returns a tool result only if the call reached Studio, so even a refusal counts as an answer.
  if (isList(valueAt(reply, ['result', 'content']))) return 'answers';
  const code = valueAt(reply, ['error', 'code']);
  if (code === ACCESS_OFF) return 'access-off';
  return code === NOT_REACHED ? 'not-reached' : 'refused';
}
