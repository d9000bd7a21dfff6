import { BUILT_IN_TOOLS, type StudioTool } from '../../model/of-studio/tools.ts';
import { MIN_TOOLS, type AppLimits, type RelayFlags, type TextLimit } from '../../model/relay-options.ts';
import type { Client } from '../client.ts';
import type { Reader } from '../reading/reader.ts';
import type { Server } from '../resolving/server.ts';
import type { ResultLimit, ToolUse } from '../tool-use.ts';

/** The smallest limits on a tool result that we measured: Cline's characters, Codex's bytes and opencode's lines. */
const TIGHTEST_RESULT: TextLimit = { characters: 8000, bytes: 12_000, lines: 2000 };
/** The relay fills only this share of a client's result size limit, as the client's own wrapping counts too. */
const RESULT_SHARE = 0.95;
/** If Studio alone would fill a client's tool limit for all servers, the relay takes this share and leaves the rest. */
const CAP_SHARE = 0.75;
/** A Chinese or Japanese character has three bytes, and can take one and a half tokens. */
const MIN_BYTES_PER_TOKEN = 2;

/**
 * The limits that the relay keeps to for a client, unless flags override them. For an unknown client, results are held
 * to the smallest size limit that we know.
 */
export function appLimitsOf(client: Client | undefined, flags: RelayFlags): AppLimits {
  const {
    cap,
    dropsTool,
    resultLimit,
    partLimit,
    maxResultBytes,
    addedArguments = [],
    dropsInstructions = false,
  } = client?.toolUse ?? {};
  const share = cap?.shared && cap.tools < BUILT_IN_TOOLS.length ? CAP_SHARE : 1;
  return {
    maxTools: flags.maxTools ?? (cap && Math.max(MIN_TOOLS, Math.floor(cap.tools * share))),
    maxDescriptionCharacters: cap?.descriptionCharacters && Math.floor(cap.descriptionCharacters * share),
    plainNames: flags.plainNames ?? dropsTool?.('plugin__tool') ?? false,
    resultText: partLimit ?? partLimitOf(resultLimit ?? TIGHTEST_RESULT),
    maxResultBytes,
    addedArguments,
    dropsInstructions,
  };
}

/** The limits that the relay of this entry is sure to keep to. Undefined when the entry does not start the relay. */
export function relayLimitsOf(client: Client, server: Server): AppLimits | undefined {
  const flags = server.launch?.relay?.options;
  // Without `--client`, the relay identifies a client by its MCP name, which we know only for clients that we ran.
  return flags && appLimitsOf(flags.client === client.id || 'ran' in client.knownFrom ? client : undefined, flags);
}

/** Whether the model can use a relay tool such as `studio_wait`: it is allowed, and the relay outlives each call. */
export function canFollowUp(
  reader: Reader,
  client: Client,
  server: Server,
  tool: StudioTool,
  folder?: string,
): boolean {
  const { access, endsServerAfterCall }: ToolUse = client.toolUse ?? {};
  if (endsServerAfterCall?.(server, reader)) return false;
  return !access || !('rule' in access(reader, server, folder)(tool));
}

function partLimitOf({ characters, bytes, lines, tokens }: Omit<ResultLimit, 'rest' | 'knownBy'>): TextLimit {
  const scaled = (limit = Infinity): number => Math.floor(limit * RESULT_SHARE);
  const maxBytes = Math.min(bytes ?? Infinity, (tokens ?? Infinity) * MIN_BYTES_PER_TOKEN);
  return { characters: scaled(characters), bytes: scaled(maxBytes), lines: scaled(lines) };
}
