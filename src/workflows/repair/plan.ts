import type { Finding } from '../../checks/finding.ts';
import { doctorMessages } from '../../messages/commands/doctor.ts';
import type { ClientId } from '../../model/client-id.ts';
import type { Connection } from '../../model/connection.ts';
import type { Edit, Fix } from '../../model/edit.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import { realFileOf } from '../../platform/real-file.ts';
import { memoize } from '../../platform/remembering.ts';
import type { Planner } from '../changing/planner.ts';
import { needsRelayCopy } from '../changing/relay-copy.ts';
import { relayFailsHere } from '../changing/relay-trial.ts';
import type { Context } from '../context.ts';
import { diagnose, type Diagnosis } from '../diagnose.ts';
import { choosePort } from '../port/choose.ts';
import { portChangeFixes } from '../port/follow.ts';
import { studioPortEdits } from '../port/move-studio.ts';
import { createFixHistory, type FixHistory } from './undone-fixes.ts';

/** A guard against an endless diagnose-and-fix loop. Real configs need far fewer passes. */
const MAX_PASSES = 24;

export interface RepairPlan {
  readonly repaired: Finding[];
  /** Messages for the user about fixes that were left out because another fix would undo them. */
  readonly conflicts: string[];
  readonly history: FixHistory;
  readonly connection?: WantedConnection;
  /** True if the relay was test-started and failed, so the plan uses another kind of connection. */
  relayFails?: boolean;
  portMove?: { readonly from: number; readonly to: number };
}

/** A request to switch agent apps to another connection type (HTTP, stdio or relay), even if nothing is wrong. */
export interface WantedConnection {
  /** The `--transport` value. If set, the connection type is switched before the repairs, not after them. */
  readonly flag?: Connection;
  readonly switches: (context: Context, diagnosis: Diagnosis, plan: RepairPlan) => Fix[];
}

/** One stage of planning repairs. Returns true if it changed the plan, so a new diagnosis is needed. */
type Step = (planner: Planner, diagnosis: Diagnosis, plan: RepairPlan) => Promise<boolean>;

interface PlanInput extends Pick<RepairPlan, 'connection' | 'portMove' | 'relayFails'> {
  /** Options for test-starting our relay before a fix relies on it. With `dryRun`, that test writes no files. */
  readonly relayTrial: { readonly dryRun: boolean };
  readonly clients?: readonly ClientId[];
  /** An up-to-date diagnosis, if the caller has one, so that planning need not start by running another. */
  readonly diagnosis?: Diagnosis;
}

/**
 * Plans all repairs. One fault can hide another, so the planned files are diagnosed again after each fix, until nothing
 * changes. Studio is repaired first, because the agent apps' configs are compared with Studio's settings.
 */
export async function planRepairs(
  planner: Planner,
  { clients, connection, diagnosis, portMove, relayFails, relayTrial }: PlanInput,
): Promise<RepairPlan> {
  const plan: RepairPlan = {
    repaired: [],
    conflicts: [],
    history: createFixHistory(),
    connection,
    portMove,
    relayFails,
  };
  const tryRelay: Step = (...state) => dropRelayIfItFails(...state, relayTrial.dryRun);
  const steps = connection?.flag
    ? [switchEntries, repairStudio, repairClients]
    : [repairStudio, tryRelay, repairClients, switchEntries];
  let studio: Diagnosis['studio'] | undefined;
  for (let pass = 0; pass < MAX_PASSES; pass += 1) {
    diagnosis ??= await diagnose(planner.outcome(), {
      clients,
      studio,
      needsExecutable: connection !== undefined,
      relayFails: plan.relayFails,
      transportFlag: connection?.flag,
    });
    const taken = await takeFirstStep(steps, planner, diagnosis, plan);
    if (!taken) break;
    studio = taken === repairStudio ? undefined : diagnosis.studio;
    diagnosis = undefined;
  }
  const { language, mask } = planner.outcome();
  for (const { file = '' } of diagnosis?.findings.filter(plan.history.isBanned) ?? [])
    plan.conflicts.push(doctorMessages[language].fixUndone(mask(file)));
  return plan;
}

export async function planClientPorts(planner: Planner, { studio }: Diagnosis, port: number): Promise<void> {
  await addFixes(planner, portChangeFixes(planner.outcome().host, studio.link, port), studio.link);
}

async function takeFirstStep(steps: readonly Step[], ...state: Parameters<Step>): Promise<Step | undefined> {
  for (const step of steps) {
    if (await step(...state)) return step;
  }
  return undefined;
}

async function addFixes(planner: Planner, fixes: readonly Fix[], link: StudioLink): Promise<void> {
  for (const fix of fixes) {
    if (fix.kind === 'edit') await planner.add(fix.edits, link, fix.consent);
  }
}

async function repairStudio(planner: Planner, diagnosis: Diagnosis, plan: RepairPlan): Promise<boolean> {
  const { studio, findings } = diagnosis;
  const finding = findings.find(({ fix, clients }) => fix && !clients);
  if (!finding?.fix) return false;
  if (finding.fix.kind === 'edit') {
    if (!(await planner.add(finding.fix.edits, studio.link))) return false;
  } else {
    const from = studio.link.port;
    if (studio.running !== 'no' || from === undefined || plan.portMove) return false;
    const to = await choosePort(planner.outcome(), studio, 'auto');
    if (!(await planner.add(studioPortEdits(studio, to), studio.link))) return false;
    plan.portMove = { from, to };
    await planClientPorts(planner, diagnosis, to);
  }
  plan.repaired.push(finding);
  return true;
}

async function dropRelayIfItFails(
  planner: Planner,
  diagnosis: Diagnosis,
  plan: RepairPlan,
  dryRun: boolean,
): Promise<boolean> {
  if (plan.relayFails) return false;
  const context = planner.outcome();
  const fixes = [
    ...diagnosis.findings.map(({ fix }) => fix),
    ...(plan.connection?.switches(context, diagnosis, plan) ?? []),
  ];
  const edits = fixes.flatMap((fix) => (fix?.kind === 'edit' ? fix.edits : []));
  plan.relayFails = needsRelayCopy(context.host, edits) && (await relayFailsHere(context, { dryRun }));
  return plan.relayFails;
}

/**
 * Plans fixes to the agent apps' configs. One edit can make other fixes out of date, so a call applies at most one fix
 * to each file, and one kind of fix to each app. The remaining fixes wait for the next diagnosis.
 */
async function repairClients(planner: Planner, { studio, findings }: Diagnosis, plan: RepairPlan): Promise<boolean> {
  const applied: Finding[] = [];
  const edited = new Set<string>();
  // Files are compared by real path, because two apps' config files can be symlinks to the same file.
  const realFile = memoize((file: string) => realFileOf(planner.draft().host, file));
  const realOf = ({ target }: Edit): string => realFile(target.file);
  for (const finding of findings) {
    const { fix, id, clients } = finding;
    if (!clients || fix?.kind !== 'edit' || fix.edits.some((edit) => edited.has(realOf(edit)))) continue;
    const isStale = applied.some((done) => done.id !== id && done.clients?.some((client) => clients.includes(client)));
    const draft = planner.draft();
    if (isStale || plan.history.isBanned(finding) || !(await planner.add(fix.edits, studio.link, fix.consent)))
      continue;
    const firstTime = plan.history.banIfRepeated(finding);
    if (firstTime) {
      planner.reset(firstTime.draft);
      plan.repaired.splice(firstTime.repairedCount);
      return true;
    }
    plan.history.record(finding, { draft, repairedCount: plan.repaired.length });
    plan.repaired.push(finding);
    applied.push(finding);
    for (const edit of fix.edits) edited.add(realOf(edit));
  }
  return applied.length > 0;
}

async function switchEntries(planner: Planner, diagnosis: Diagnosis, plan: RepairPlan): Promise<boolean> {
  const before = planner.draft();
  const fixes = plan.connection?.switches(planner.outcome(), diagnosis, plan) ?? [];
  await addFixes(planner, fixes, diagnosis.studio.link);
  return planner.draft() !== before;
}
