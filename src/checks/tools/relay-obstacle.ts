import type { ClientState } from '../../clients/observe.ts';
import { mergesDefinitions } from '../../clients/resolving/combine.ts';
import type { Definition } from '../../clients/resolving/definitions.ts';
import { mergedTransport } from '../../clients/resolving/merged-transport.ts';
import type { Server } from '../../clients/resolving/server.ts';
import { hasConnection } from '../../clients/rewrite.ts';
import type { RelayObstacle } from '../../model/connection.ts';
import { mayReachGit, type Evidence } from '../evidence.ts';

/** Of the entries that a client merges for one server, returns the one that sets the server's URL or command. */
export function connectingDefinition(server: Server): Definition {
  return server.definitions.findLast(({ raw }) => hasConnection(raw)) ?? server.top;
}

export function machineObstacle({ behindWsl, relayFails }: Evidence): RelayObstacle | undefined {
  if (behindWsl) return 'wsl';
  return relayFails ? 'cannot-run' : undefined;
}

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
  if (target.scope === 'project' || (isOwnFile && mayReachGit(evidence, target.file))) return 'shared-file';
  return server && isHttpFromSeveralFiles(state, server) ? 'merged' : machineObstacle(evidence);
}

function isHttpFromSeveralFiles({ client }: ClientState, { entry, definitions }: Server): boolean {
  const parts = definitions.filter(({ raw }) => hasConnection(raw));
  return entry.kind === 'http' && !entry.wrapper && mergesDefinitions(client) && parts.length > 1;
}

/**
 * Returns why `--fix` cannot switch this server entry to our relay (a stdio MCP server that works around app limits
 * such as timeouts). Returns undefined if it can, or if the entry already uses the relay.
 */
export function obstacleToRelay(state: ClientState, server: Server, evidence: Evidence): RelayObstacle | undefined {
  return server.launch?.relay ? undefined : relayObstacleAt(state, connectingDefinition(server), evidence, server);
}
