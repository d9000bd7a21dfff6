import type { Fix } from '../../model/edit.ts';
import { moveFix } from '../../repairs/transport.ts';
import type { Context } from '../context.ts';
import type { Diagnosis } from '../diagnose.ts';
import { observeClients } from '../observe-clients.ts';
import type { RepairPlan } from '../repair/plan.ts';

/**
 * Returns fixes that switch the agent apps being repaired to a connection that keeps working when Studio gets a new
 * token or port, or is updated.
 */
export function lastingConnection(
  { host }: Context,
  { clients, evidence }: Diagnosis,
  { repaired, portMove }: RepairPlan,
): Fix[] {
  const touched = new Set(repaired.flatMap((finding) => finding.clients ?? []));
  // Changing Studio's port affects every app that uses HTTP, not only the diagnosed app.
  const states = portMove ? observeClients(host, evidence.link).clients : clients;
  return states.flatMap((state) =>
    state.everywhere.servers
      .filter(({ entry }) => touched.has(state.id) || (portMove && entry.kind === 'http'))
      .flatMap((server) => moveFix(state, server, evidence, { lasting: true }) ?? []),
  );
}
