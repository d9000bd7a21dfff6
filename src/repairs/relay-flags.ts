import type { Evidence } from '../checks/evidence.ts';
import { connectingDefinition } from '../checks/tools/relay-obstacle.ts';
import type { ClientState } from '../clients/observe.ts';
import { fieldsOf } from '../clients/resolving/definitions.ts';
import type { Server } from '../clients/resolving/server.ts';
import type { JsonObject } from '../model/json.ts';
import { spellRelayFlags } from '../model/relay-options.ts';
import { serverFor } from './call-limit.ts';
import { relayEntry } from './relay-entry.ts';
import { limitLiftedBy } from './situation.ts';

/**
 * A relay entry with the flags that make it meet its client's limits. Entries of version 0.2.0 lack `--client`, so adding
 * that is tried first. The entry's other flags are dropped only if one of them is the cause. Undefined if the entry meets
 * the limits already, or if no flag helps.
 */
export function relayWithinLimits(
  state: ClientState,
  server: Server,
  evidence: Evidence,
  folder?: string,
): JsonObject | undefined {
  const { client } = state;
  const isLimited = (each: Server | undefined): boolean =>
    !each || limitLiftedBy(state, each, 'relay', evidence, folder) !== undefined;
  if (!isLimited(server)) return undefined;
  const definition = connectingDefinition(server);
  return [server.launch?.relay?.options, {}]
    .map((flags) =>
      relayEntry(client, fieldsOf(definition), spellRelayFlags({ ...flags, client: client.id }), evidence),
    )
    .find((value) => value && !isLimited(serverFor(state, definition, value, evidence.link)));
}
