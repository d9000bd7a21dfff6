import { jsonLines } from '../../model/json-lines.ts';
import { isList, valueAt } from '../../model/json.ts';
import { BRIDGE_FLAG } from '../../model/of-studio/link.ts';
import type { Env } from '../../platform/host.ts';
import type { Scratch } from '../../platform/processes/scratch.ts';
import { initializeParams } from './probe.ts';
import { BRIDGE_PROBLEMS } from './problems.ts';

/** The first start of an Electron program can be slow, above all while a virus scanner reads it. */
const LIMIT_MS = 30_000;
const ACCESS_OFF = -32_001;
const NOT_REACHED = -32_002;

export type BridgeOutcome = 'answers' | (typeof BRIDGE_PROBLEMS)[number];

export interface BridgeCommand {
  readonly program: string;
  readonly args: readonly string[];
  /** The relay tells of an absent Studio in a tool's result, where the bridge gives an error. */
  readonly isRelay?: boolean;
}

/** With `--user-data-dir`, no version of the bridge opens Studio. The bridge obeys the first such flag, so ours goes before `switches`. */
export function bridgeCommand(program: string, profileDir: string, switches: readonly string[]): BridgeCommand {
  return { program, args: [BRIDGE_FLAG, `--user-data-dir=${profileDir}`, ...switches] };
}

/**
 * Calls `agent_status` through the bridge, which answers a handshake by itself. The bridge sends the token to the
 * `url` in Studio's settings: call this only when Studio has just been recognised there.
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
  const asking = { args, cwd: scratch.dir, env, messages, limitMs: LIMIT_MS };
  const heard = await scratch.ask(program, { ...asking, answerIn: ({ stdout }) => outcomeIn(stdout, isRelay) });
  return 'answer' in heard ? heard.answer : heard.silence;
}

function outcomeIn(stdout: string, isRelay: boolean): BridgeOutcome | undefined {
  const reply = jsonLines(stdout).find(({ id }) => id === 2);
  if (!reply) return undefined;
  if (isRelay && valueAt(reply, ['result', 'isError']) === true) return 'not-reached';
  // Even a tool's refusal has come from Studio.
  if (isList(valueAt(reply, ['result', 'content']))) return 'answers';
  const code = valueAt(reply, ['error', 'code']);
  return code === ACCESS_OFF ? 'access-off' : code === NOT_REACHED ? 'not-reached' : 'refused';
}
