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
 * Undefined if no limit is exceeded, or if changing the flags does not help.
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
  // `--client` selects the app's limits, but entries written by our 0.2.0 lack it. Try adding it to the existing flags,
  // then try it alone, as other flags can override those limits.
  return [server.launch?.relay?.options, {}]
    .map((flags) =>
      relayEntry(client, fieldsOf(definition), formatRelayFlags({ ...flags, client: client.id }), evidence),
    )
    .find((value) => value && !isLimited(predictedServer(state, definition, value, evidence.link)));
}
