import type { ClientState } from '../../clients/observe.ts';
import { mergesDefinitions } from '../../clients/resolving/combine.ts';
import type { Definition } from '../../clients/resolving/definitions.ts';
import { mergedTransport } from '../../clients/resolving/merged-transport.ts';
import type { Server } from '../../clients/resolving/server.ts';
import { hasConnection } from '../../clients/rewrite.ts';
import type { RelayObstacle } from '../../model/connection.ts';
import { wouldExpose, type Evidence } from '../evidence.ts';

/** The definition that holds a server's address or command. */
export function connectingDefinition(server: Server): Definition {
  return server.definitions.findLast(({ raw }) => hasConnection(raw)) ?? server.top;
}

/** What keeps any entry on this computer from using the relay. */
export function machineObstacle({ behindWsl, relayFails }: Evidence): RelayObstacle | undefined {
  if (behindWsl) return 'wsl';
  return relayFails ? 'cannot-run' : undefined;
}

/** What keeps this definition from being given the relay unasked. `server` is absent for an entry that is yet to be written. */
export function relayObstacleAt(
  state: ClientState,
  definition: Pick<Definition, 'source' | 'name'>,
  evidence: Evidence,
  server?: Server,
): RelayObstacle | undefined {
  const { target, runsOnWindows, content } = definition.source;
  if (runsOnWindows || evidence.behindWsl) return 'wsl';
  if (mergedTransport(state, definition) === 'http') return 'merged';
  const isOwnFile = content === undefined && (target.scope === 'user' || target.scope === 'local');
  if (target.scope === 'project' || (isOwnFile && wouldExpose(evidence, target.file))) return 'shared-file';
  return server && isSpreadHttp(state, server) ? 'merged' : machineObstacle(evidence);
}

/** Whether several files each give part of an HTTP connection, so that a command in one would clash with the others. */
function isSpreadHttp({ client }: ClientState, { entry, definitions }: Server): boolean {
  const parts = definitions.filter(({ raw }) => hasConnection(raw));
  return entry.kind === 'http' && !entry.wrapper && mergesDefinitions(client) && parts.length > 1;
}

/** For a finding about a limit: why the entry is not moved to the relay. Undefined for an entry that already uses it. */
export function obstacleToCure(state: ClientState, server: Server, evidence: Evidence): RelayObstacle | undefined {
  return server.launch?.relay ? undefined : relayObstacleAt(state, connectingDefinition(server), evidence, server);
}
