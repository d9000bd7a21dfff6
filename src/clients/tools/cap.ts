import { BUILT_IN_TOOLS, MEAN_DESCRIPTION_CHARACTERS, type StudioTool } from '../../model/of-studio/tools.ts';
import type { Client } from '../client.ts';
import type { Reader } from '../reading/reader.ts';
import type { Server } from '../resolving/server.ts';
import { relayLimitsOf } from './relay-limits.ts';

/**
 * Why a client omits some of Studio's tools. `cap` (most tools) and `capCharacters` (most description text in total)
 * are the client's limits, each set only if exceeded. `dropped` counts the tools whose names it rejects.
 */
export interface LostTools {
  readonly offered: number;
  readonly cap?: number;
  readonly capCharacters?: number;
  readonly dropped?: number;
}

export function lostToolsOf(
  reader: Reader,
  client: Client,
  server: Server,
  tools: readonly StudioTool[] = BUILT_IN_TOOLS,
  folder?: string,
): LostTools | undefined {
  const { access, cap, dropsTool } = client.toolUse ?? {};
  if (!cap && !dropsTool) return undefined;

  // Tools that the user has hidden in the client's settings do not count towards its limit on the number of tools.
  const accessTo = access?.(reader, server, folder);
  const offered = tools.filter((tool) => accessTo?.(tool).verdict !== 'hidden');
  const relay = relayLimitsOf(client, server);
  const dropped = relay?.plainNames ? 0 : offered.filter(({ name }) => dropsTool?.(name)).length;
  const listed = Math.min(offered.length - dropped, relay?.maxTools ?? Infinity);
  const characters = Math.min(listed * MEAN_DESCRIPTION_CHARACTERS, relay?.maxDescriptionCharacters ?? Infinity);
  const lost = {
    cap: listed > (cap?.tools ?? Infinity) ? cap?.tools : undefined,
    capCharacters: characters > (cap?.descriptionCharacters ?? Infinity) ? cap?.descriptionCharacters : undefined,
    dropped: dropped || undefined,
  };
  return Object.values(lost).some(Boolean) ? { offered: offered.length, ...lost } : undefined;
}
