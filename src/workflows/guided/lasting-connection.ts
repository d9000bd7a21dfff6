import type { Fix } from '../../model/edit.ts';
import { moveFix } from '../../repairs/transport.ts';
import type { Context } from '../context.ts';
import type { Diagnosis } from '../diagnose.ts';
import { observeClients } from '../observe-clients.ts';
import type { RepairPlan } from '../repair/plan.ts';

/**
 * Returns fixes that switch the agent apps under repair to a connection type that is less likely to break. That is
 * usually our relay, which keeps working when Studio's token, port or version changes.
 */
export function lastingConnection(
  { host }: Context,
  { clients, evidence }: Diagnosis,
  { repaired, portMove }: RepairPlan,
): Fix[] {
  const touched = new Set(repaired.flatMap((finding) => finding.clients ?? []));
  // If the repair changes Studio's port, load all agent apps, since every app that uses HTTP is affected.
  const states = portMove ? observeClients(host, evidence.link).clients : clients;
  return states.flatMap((state) =>
    state.everywhere.servers
      .filter(({ entry }) => touched.has(state.id) || (portMove && entry.kind === 'http'))
      .flatMap((server) => moveFix(state, server, evidence, { lasting: true }) ?? []),
  );
}
