import { isEmptyDraft } from '../../changes/draft.ts';
import type { Finding } from '../../checks/finding.ts';
import type { Connection } from '../../model/connection.ts';
import { repairHeading, type Repair } from '../../report/repair.ts';
import { commitDraft, type Commit } from '../changing/commit.ts';
import type { ConsentOptions } from '../changing/consent.ts';
import { createPlanner } from '../changing/planner.ts';
import type { Context } from '../context.ts';
import type { Diagnosis } from '../diagnose.ts';
import type { PresentOptions } from '../doctor/present.ts';
import { pickClients } from '../pick-clients.ts';
import { choosePort } from '../port/choose.ts';
import { guideStudioToPort } from '../port/move-studio.ts';
import { findingKey } from './guide-step.ts';
import { planClientPorts, planRepairs } from './plan.ts';
import { connectionOfFlag } from './transport-flag.ts';

export interface RepairOptions extends ConsentOptions, PresentOptions {
  readonly transport?: Connection;
}

interface Round extends Commit, Pick<Repair, 'repaired' | 'skipped' | 'portMove'> {
  readonly relayFails?: boolean;
  /** True if the diagnosis is outdated: a file or Studio's port changed, or `narraleaf relay` proved unusable. */
  readonly isStale: boolean;
}

/**
 * Plans, confirms and writes one set of repairs. `offered` tracks the findings that the user was already asked about,
 * so that no question is repeated. Omit it in a non-interactive run.
 */
export async function repairRound(
  context: Context,
  start: Diagnosis,
  options: RepairOptions,
  offered?: Set<string>,
): Promise<Round> {
  const planner = createPlanner(context, options);
  const moved = offered && (await guidePortMove(context, start, offered));
  if (moved) await planClientPorts(planner, start, moved.to);
  const noneSetUp = offered && setupToOffer(start, offered);
  if (noneSetUp) offered.add(findingKey(noneSetUp));
  const picked = noneSetUp?.clients ? await pickClients(context, noneSetUp.clients, noneSetUp.clients) : [];
  const { repaired, conflicts, portMove, relayFails } = await planRepairs(planner, {
    clients: picked.length > 0 ? picked : options.clients,
    connection: connectionOfFlag(options.transport, options.clients),
    diagnosis: moved || picked.length > 0 ? undefined : start,
    portMove: moved,
    relayFails: start.evidence.relayFails,
    relayTrial: options,
  });
  for (const conflict of conflicts) context.terminal.print(`${context.style.mark('skipped')} ${conflict}`);
  const draft = planner.draft();
  if (!isEmptyDraft(draft) && repaired.length > 0)
    context.terminal.print(repairHeading(context, repaired, context.host.now()));
  const consent = options.yes ? 'given' : 'ask';
  const commit = await commitDraft(context, draft, { command: 'fix', consent, dryRun: options.dryRun, portMove });
  const isStale =
    moved !== undefined ||
    (relayFails === true && !start.evidence.relayFails) ||
    commit.changes.some(({ applied }) => applied);
  return { ...commit, repaired, skipped: [...conflicts, ...planner.skipped()], portMove, relayFails, isStale };
}

/** Asks the user to change the port in Studio's window. A running Studio would overwrite our edit of its settings. */
async function guidePortMove(
  context: Context,
  { studio, findings }: Diagnosis,
  offered: Set<string>,
): Promise<{ from: number; to: number } | undefined> {
  const blocked = findings.find(({ fix }) => fix?.kind === 'move-port');
  const from = studio.link.port;
  if (!blocked || studio.running === 'no' || from === undefined || offered.has(findingKey(blocked))) return undefined;
  offered.add(findingKey(blocked));
  context.terminal.print(repairHeading(context, [blocked], context.host.now()));
  const to = await choosePort(context, studio, 'auto');
  return (await guideStudioToPort(context, to)) ? { from, to } : undefined;
}

export function setupToOffer({ findings, studio }: Diagnosis, offered: ReadonlySet<string>): Finding | undefined {
  // `client.not-configured` can be a failure or a warning. If it is only a warning, do not offer setup while there are
  // failures that we can fix, because setup would delay those repairs.
  const wanted = findings.some(({ status, fix }) => status === 'fail' && fix) ? ['fail'] : ['fail', 'warn'];
  const none = findings.find(
    ({ id, status, fix }) => id === 'client.not-configured' && wanted.includes(status) && !fix,
  );
  // Offer to set up an agent app only once, and only after Studio has created its access token.
  return none?.clients?.length && studio.link.token && !offered.has(findingKey(none)) ? none : undefined;
}
