import type { Fix } from '../../model/edit.ts';
import { moveFix } from '../../repairs/transport.ts';
import type { Context } from '../context.ts';
import { observeClients, type Diagnosis } from '../diagnose.ts';
import type { RepairPlan } from '../repair/plan.ts';

/** Fixes that switch the apps being repaired to a connection that survives a new token, port or version of Studio. */
export function lastingConnection(
  { host }: Context,
  { clients, evidence }: Diagnosis,
  { repaired, portMove }: RepairPlan,
): Fix[] {
  const touched = new Set(repaired.flatMap((finding) => finding.clients ?? []));
  // A port move rewrites the HTTP entries of all clients, also of those that were not diagnosed.
  const states = portMove ? observeClients(host, evidence.link).clients : clients;
  return states.flatMap((state) =>
    state.everywhere.servers
      .filter(({ entry }) => touched.has(state.id) || (portMove && entry.kind === 'http'))
      .flatMap((server) => moveFix(state, server, evidence, { lasting: true }) ?? []),
  );
}
