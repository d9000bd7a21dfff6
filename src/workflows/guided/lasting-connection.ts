import type { Evidence } from '../../checks/evidence.ts';
import type { Finding } from '../../checks/finding.ts';
import { callLimitOf, MAX_CALL_MS } from '../../clients/tools/call-limit.ts';
import { clientName } from '../../clients/index.ts';
import type { ClientState } from '../../clients/observe.ts';
import type { Server } from '../../clients/resolving/server.ts';
import { guidedMessages } from '../../messages/commands/guided.ts';
import type { Fix } from '../../model/edit.ts';
import { BUILT_IN_TOOLS } from '../../model/of-studio/tools.ts';
import { bridgeFix, relayFix, switchedClients } from '../../repairs/transport.ts';
import type { Context } from '../context.ts';
import { observeClients, type Diagnosis } from '../diagnose.ts';
import type { RepairPlan } from '../repair/plan.ts';

/**
 * Offers to move the HTTP entries that the plan writes to the bridge or the relay, which survive a new token or port.
 */
export async function offerLastingConnection(
  { host, language, terminal }: Context,
  { clients, evidence, findings }: Diagnosis,
  { repaired, switched, portMove }: RepairPlan,
): Promise<Fix[]> {
  // The author is asked once for each plan.
  if (switched.length > 0) return [];
  const clientsWith = (...ids: Finding['id'][]): string[] =>
    repaired.flatMap((finding) => (ids.includes(finding.id) ? (finding.clients ?? []) : []));
  const fresh = clientsWith('client.not-configured');
  const rewritten = [...fresh, ...clientsWith('client.token-stale', 'client.port-mismatch')];
  // A port move rewrites the HTTP entries of all clients, also of those that were not diagnosed.
  const states = portMove
    ? observeClients(host, evidence.link).clients
    : clients.filter(({ id }) => rewritten.includes(id));
  // A switch that a finding still offers after the repairs is one that the author has declined.
  const declined = findings.flatMap(({ fix }) => switchedClients(fix));
  const switches = states.flatMap((state) => {
    const server = state.everywhere.servers.find(({ entry }) => entry.kind === 'http');
    return server && !declined.includes(state.id) ? (lastingFix(state, server, evidence) ?? []) : [];
  });
  if (switches.length === 0) return [];

  const text = guidedMessages[language];
  const ids = switches.flatMap(switchedClients);
  const isNew = ids.every((id) => fresh.includes(id));
  terminal.print(text.breaksWithStudio(ids.map(clientName)));
  return (await terminal.confirm(isNew ? text.prevent : text.preventAgain, true)) ? switches : [];
}

/**
 * Prefers the bridge, which needs no copy of this program, unless the client would lose tools or time out over the
 * bridge.
 */
function lastingFix(state: ClientState, server: Server, evidence: Evidence): Fix | undefined {
  const { reader, client } = state;
  const waitsMs = callLimitOf(reader, client, server, undefined, 'stdio')?.raisedMs ?? Infinity;
  const { cap, dropsTool } = client.toolUse ?? {};
  const tools = evidence.tools ?? BUILT_IN_TOOLS;
  const losesTools = tools.length > (cap?.tools ?? Infinity) || tools.some(({ name }) => dropsTool?.(name));
  const needsRelay = losesTools || waitsMs <= MAX_CALL_MS;
  const [first, second] = needsRelay ? [relayFix, bridgeFix] : [bridgeFix, relayFix];
  return first(state, server, evidence) ?? second(state, server, evidence);
}
