import type { Evidence } from '../checks/evidence.ts';
import { connectingDefinition } from '../checks/tools/relay-obstacle.ts';
import type { ClientState } from '../clients/observe.ts';
import { fieldsOf } from '../clients/resolving/definitions.ts';
import type { Server } from '../clients/resolving/server.ts';
import type { JsonObject } from '../model/json.ts';
import { formatRelayFlags } from '../model/relay-options.ts';
import { predictedServer } from './predicted-server.ts';
import { relayEntry } from './relay-entry.ts';
import { limitLiftedBy } from './situation.ts';

/**
 * Returns a `narraleaf relay` entry with new flags that keep it within the agent app's limits on call time, result size
 * and tool count. Returns undefined if no limit is exceeded, or if new flags would not help.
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
  // Add `--client`, which makes the relay obey this app's limits. An entry written by version 0.2.0 lacks that flag.
  // Try the entry's other flags first, and drop them if the relay would still exceed a limit.
  return [server.launch?.relay?.options, {}]
    .map((flags) =>
      relayEntry(client, fieldsOf(definition), formatRelayFlags({ ...flags, client: client.id }), evidence),
    )
    .find((value) => value && !isLimited(predictedServer(state, definition, value, evidence.link)));
}
