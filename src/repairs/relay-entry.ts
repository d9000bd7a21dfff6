import type { Evidence } from '../checks/evidence.ts';
import { commandWords } from '../clients/dialects/any.ts';
import { callLimitOf, LONGEST_CALL_MS } from '../clients/tools/call-limit.ts';
import type { Client } from '../clients/client.ts';
import type { ClientState } from '../clients/observe.ts';
import type { Definition } from '../clients/resolving/definitions.ts';
import { PROFILE_FLAG, withoutProfileFlag } from '../clients/resolving/launch.ts';
import { relayCommandIn } from '../clients/resolving/relay-launch.ts';
import { asCommand } from '../clients/rewrite.ts';
import type { ToolUse } from '../clients/tool-use.ts';
import type { JsonObject } from '../model/json.ts';
import { FEWEST_TOOLS, limitsIn, RELAY_COMMAND, relayFlags, WAIT_LIMIT_SECONDS } from '../model/relay-options.ts';
import { BUILT_IN_TOOLS } from '../model/of-studio/tools.ts';
import { serverFor } from './call-limit.ts';

/** Time for the answer to reach a client before it gives up. */
const MARGIN_S = 5;

interface Command {
  readonly program: string;
  readonly args: string[];
}

/** The entry as the relay, with the flags that this client needs. Nothing where the relay could not reach Studio. */
export function asRelay(
  state: ClientState,
  layer: Definition,
  raw: JsonObject,
  evidence: Evidence,
): JsonObject | undefined {
  const { client } = state;
  const command = relayCommand([], evidence);
  if (!command) return undefined;
  // Without its arguments it is any program on stdio, so the limit that holds for it is the client's own.
  const plainCommand = withCommand(client, raw, { ...command, args: [] });
  const { cap, dropsTool } = client.toolUse ?? {};
  const flags = relayFlags({
    waitLimitMs: waitSeconds(state, layer, plainCommand, evidence) * 1000,
    maxTools: cap && toolsWithin(cap),
    plainNames: dropsTool?.('plugin__tool') ?? false,
  });
  return relayEntry(client, raw, flags, evidence);
}

/** An entry that starts a relay already, pointed at the lasting copy and this profile. Its flags stay if they are valid. */
export function renewedRelay(client: Client, raw: JsonObject, evidence: Evidence): JsonObject | undefined {
  const flags = relayCommandIn(commandWords(raw))?.flags;
  return flags && relayEntry(client, raw, limitsIn(flags) ? withoutProfileFlag(flags) : [], evidence);
}

function relayEntry(
  client: Client,
  raw: JsonObject,
  flags: readonly string[],
  evidence: Evidence,
): JsonObject | undefined {
  const command = relayCommand(flags, evidence);
  return command && withCommand(client, raw, command);
}

function withCommand(client: Client, raw: JsonObject, command: Command): JsonObject {
  const keepEnv = relayCommandIn(commandWords(raw)) !== undefined;
  return asCommand(client.dialect, raw, { ...command, keepEnv });
}

/** What starts the lasting copy on this profile. */
export function relayCommand(flags: readonly string[], { relay, behindWsl }: Evidence): Command | undefined {
  if (!relay || behindWsl) return undefined;
  const { node, file, profileDir } = relay;
  const profile = profileDir === undefined ? [] : [`${PROFILE_FLAG}=${profileDir}`];
  return { program: node ?? file, args: [...(node ? [file] : []), RELAY_COMMAND, ...flags, ...profile] };
}

function waitSeconds(state: ClientState, layer: Definition, entry: JsonObject, { link }: Evidence): number {
  const { reader, client } = state;
  const server = serverFor(state, layer, entry, link);
  const ms = server && callLimitOf(reader, client, server, layer.source.folder)?.ms;
  const usual = WAIT_LIMIT_SECONDS.default;
  if (ms === undefined) return usual;
  const seconds = Math.floor(ms / 1000);
  const under = Math.max(seconds - MARGIN_S, Math.floor(seconds / 2), 1);
  if (client.toolUse?.callLimit?.knownBy === 'reported') return Math.min(under, usual);
  return ms > LONGEST_CALL_MS ? 0 : under;
}

/** Where Studio alone would fill a cap that all servers share, a quarter is left for the author's others. */
function toolsWithin({ tools, shared }: NonNullable<ToolUse['cap']>): number {
  return Math.max(FEWEST_TOOLS, shared && tools < BUILT_IN_TOOLS.length ? Math.floor(tools * 0.75) : tools);
}
