import type { Evidence } from '../checks/evidence.ts';
import { connectingDefinition } from '../checks/tools/relay-obstacle.ts';
import type { ClientState } from '../clients/observe.ts';
import type { Server } from '../clients/resolving/server.ts';
import type { Connection } from '../model/connection.ts';
import type { Fix } from '../model/edit.ts';
import { chooseConnection, type Situation } from './choose-connection.ts';
import { additionFix, isAnotherClients, replaceFix } from './fixes.ts';
import { entryOver } from './new-entry.ts';
import { relayWithinLimits } from './relay-flags.ts';
import { connectionOf, limitLiftedBy, situationOf } from './situation.ts';

/** Rewrites an entry for another connection. */
export function switchFix(to: Connection, state: ClientState, server: Server, evidence: Evidence): Fix | undefined {
  const definition = connectingDefinition(server);
  return replaceFix(state, definition, entryOver(to, state, definition, evidence).value);
}

/** Cures a limit that breaks the job, by another connection or by the flags that the entry's relay lacks. */
export function limitFix(state: ClientState, server: Server, evidence: Evidence, folder?: string): Fix | undefined {
  const definition = connectingDefinition(server);
  if (server.launch?.relay) {
    const value = isAnotherClients(definition) ? undefined : relayWithinLimits(state, server, evidence, folder);
    return replaceFix(state, definition, value);
  }
  // A client sees `mcp-remote` as a command, so it has the limits that it has with the bridge.
  const current = connectionOf(server) ?? 'stdio';
  const lift = limitLiftedBy(state, server, current, evidence, folder);
  // `--fix --transport` moves an entry that was not named only if that connection is the cure.
  const { transportFlag: flag } = evidence;
  const asked = flag && (lift && (flag === 'relay' || flag === lift) ? flag : current);
  return moveFix(state, server, evidence, { asked, current, limitLiftedBy: lift });
}

/** Moves an entry that cannot work over HTTP, as behind a proxy, or through `mcp-remote`. */
export function awayFromHttpFix(state: ClientState, server: Server, evidence: Evidence): Fix | undefined {
  return moveFix(state, server, evidence, { asked: evidence.transportFlag, http: 'impossible' });
}

/** Moves an entry to the connection that is chosen for it. Undefined if it has that connection already. */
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
  if (plugin === undefined && !imported && !isAnotherClients(definition)) return switchFix(to, state, server, evidence);
  // The entry belongs to a plugin or to another client, for which it may be right. An entry in this client's own file overrides it.
  return additionFix(state, evidence, { connection: to });
}
