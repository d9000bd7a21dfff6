import { BUILT_IN_TOOLS, type StudioTool } from '../../model/of-studio/tools.ts';
import { MIN_TOOLS, type AppLimits, type RelayFlags, type TextLimit } from '../../model/relay-options.ts';
import type { Client } from '../client.ts';
import type { Reader } from '../reading/reader.ts';
import type { Server } from '../resolving/server.ts';
import type { ResultLimit } from '../tool-use.ts';

/** The strictest result size limits that we measured: characters in Cline, bytes in Codex, lines in opencode. */
const TIGHTEST_RESULT: TextLimit = { characters: 8000, bytes: 12_000, lines: 2000 };
/** The relay fills only this fraction of a client's result size limit, leaving room for text that the client adds. */
const RESULT_SHARE = 0.95;
/**
 * Some clients limit the number of tools across all MCP servers. If Studio's tools alone exceed that limit, the relay
 * uses this fraction of it and leaves the rest for other servers.
 */
const CAP_SHARE = 0.75;
/** The fewest bytes of text per model token: a 3-byte Chinese or Japanese character can take 1.5 tokens. */
const MIN_BYTES_PER_TOKEN = 2;

/**
 * The limits on tool count and result size that `narraleaf relay` applies for a client. Command-line `flags` take
 * priority. If the client's limit on result size is unknown, the smallest that we know of is used.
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

export function relayLimitsOf(client: Client, server: Server): AppLimits | undefined {
  const flags = server.launch?.relay?.options;
  const namesThisApp = (client.editionIds ?? [client.id]).some((id) => id === flags?.client);
  // The relay applies a client's own limits only if it recognises the client, by `--client` or by its MCP handshake
  // name. We know the handshake name only of clients that we have run.
  return flags && appLimitsOf(namesThisApp || 'ran' in client.knownFrom ? client : undefined, flags);
}

/**
 * Whether the model can call a relay tool that continues an earlier call, such as `studio_wait`. The client must permit
 * the tool and keep `narraleaf relay` running between calls.
 */
export function canFollowUp(
  reader: Reader,
  client: Client,
  server: Server,
  tool: StudioTool,
  folder?: string,
): boolean {
  const { access, endsServerAfterCall } = client.toolUse ?? {};
  if (endsServerAfterCall?.(server, reader)) return false;
  return !access || !('rule' in access(reader, server, folder)(tool));
}

function partLimitOf({ characters, bytes, lines, tokens }: Omit<ResultLimit, 'rest' | 'knownBy'>): TextLimit {
  const scaled = (limit = Infinity): number => Math.floor(limit * RESULT_SHARE);
  const maxBytes = Math.min(bytes ?? Infinity, (tokens ?? Infinity) * MIN_BYTES_PER_TOKEN);
  return { characters: scaled(characters), bytes: scaled(maxBytes), lines: scaled(lines) };
}
