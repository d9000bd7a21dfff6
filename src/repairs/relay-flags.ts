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
 * Returns the entry with `narraleaf relay` flags that fit the app's limits on call time, result size and tool count.
 * `--client`, which our version 0.2.0 did not write, tells the relay whose limits apply. Other flags can override those
 * limits, so the second try drops them. Undefined if no limit is exceeded, or if neither try helps.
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
      relayEntry(client, fieldsOf(definition), formatRelayFlags({ ...flags, client: client.id }), evidence),
    )
    .find((value) => value && !isLimited(predictedServer(state, definition, value, evidence.link)));
}
