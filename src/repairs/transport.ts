import type { Subject } from '../checks/check.ts';
import type { Evidence } from '../checks/evidence.ts';
import { connectingDefinition } from '../checks/tools/relay-obstacle.ts';
import type { ClientState } from '../clients/observe.ts';
import type { Server } from '../clients/resolving/server.ts';
import type { Connection } from '../model/connection.ts';
import type { Fix } from '../model/edit.ts';
import { chooseConnection, type Situation } from './choose-connection.ts';
import { additionFix, isInOtherAppsFile, replaceFix } from './fixes.ts';
import { rebuildEntry } from './new-entry.ts';
import { relayWithinLimits } from './relay-flags.ts';
import { connectionOf, limitLiftedBy, situationOf } from './situation.ts';

export function switchFix(to: Connection, state: ClientState, server: Server, evidence: Evidence): Fix | undefined {
  const definition = connectingDefinition(server);
  return replaceFix(state, definition, rebuildEntry(to, state, definition, evidence).value);
}

export function avoidLimitFix({ state, server, folder }: Subject, evidence: Evidence): Fix | undefined {
  if (!server) return undefined;
  const definition = connectingDefinition(server);
  if (server.launch?.relay) {
    const value = isInOtherAppsFile(definition) ? undefined : relayWithinLimits(state, server, evidence, folder);
    return replaceFix(state, definition, value);
  }
  // A proxy command such as `mcp-remote` counts as the stdio transport, because the app talks to it over stdio.
  const current = connectionOf(server) ?? 'stdio';
  const lift = limitLiftedBy(state, server, current, evidence, folder);
  // With `--transport`, switch only if that transport avoids the app's limit, such as a short timeout on tool calls.
  const { transportFlag } = evidence;
  const flagAvoidsLimit = lift && (transportFlag === 'relay' || transportFlag === lift);
  const asked = transportFlag && (flagAvoidsLimit ? transportFlag : current);
  return moveFix(state, server, evidence, { asked, current, limitLiftedBy: lift });
}

export function awayFromHttpFix({ state, server }: Subject, evidence: Evidence): Fix | undefined {
  return server && moveFix(state, server, evidence, { asked: evidence.transportFlag, http: 'impossible' });
}

export function moveFix(
  state: ClientState,
  server: Server,
  evidence: Evidence,
  known: Partial<Situation>,
): Fix | undefined {
  const definition = connectingDefinition(server);
  const found = situationOf(state, definition, evidence, server);
  const situation = { ...found, ...known, ...(found.http === 'required' && { http: found.http }) };
  const to = chooseConnection(situation);
  if (to === situation.current) return undefined;

  const { plugin, imported } = definition.source;
  if (plugin === undefined && !imported && !isInOtherAppsFile(definition))
    return switchFix(to, state, server, evidence);
  // We do not edit a server entry that a plugin or another app owns. Override it in this app's own config.
  return additionFix(state, evidence, { connection: to });
}
