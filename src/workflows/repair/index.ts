import type { Finding } from '../../checks/finding.ts';
import { clientsToRestart, type ChangeView } from '../../report/change/json.ts';
import { repairResult, type Repair } from '../../report/repair.ts';
import type { Result } from '../../report/view.ts';
import type { Context } from '../context.ts';
import { diagnoseWithSpinner, type Diagnosis } from '../diagnose.ts';
import { presentReport } from '../doctor/present.ts';
import { withoutRefusedFixes } from '../doctor/refused-fixes.ts';
import { guideStep, needsManualRepair, findingKey } from './guide-step.ts';
import { setupToOffer, repairRound, type RepairOptions } from './round.ts';

/**
 * Runs `doctor --fix`: plans repairs, asks for confirmation, writes them and diagnoses again. In a terminal, it then
 * guides the user through the repairs that only the user can make.
 */
export async function repair(context: Context, options: RepairOptions): Promise<Result> {
  const { terminal } = context;
  const changes: ChangeView[] = [];
  const { clients, transport } = options;
  let relayFails: boolean | undefined;
  const diagnoseDisk = (): Promise<Diagnosis> =>
    diagnoseWithSpinner(context, {
      clients,
      needsExecutable: transport !== undefined,
      transportFlag: transport,
      relayFails,
      changedClients: clientsToRestart(changes),
    });
  const canAsk = terminal.interactive && !options.yes && !options.dryRun;
  const offered = new Set<string>();
  const repaired: Finding[] = [];
  const skipped = new Set<string>();
  let diagnosis = await diagnoseDisk();
  let stopped: Repair['stopped'];
  let portMove: Repair['portMove'];

  for (;;) {
    const round = await repairRound(context, diagnosis, options, canAsk ? offered : undefined);
    changes.push(...round.changes);
    repaired.push(...round.repaired);
    ({ relayFails } = round);
    portMove = round.portMove ?? portMove;
    for (const reason of round.skipped) skipped.add(reason);
    if (round.isStale) diagnosis = await diagnoseDisk();
    if (round.outcome === 'failed' || round.outcome === 'needs-consent') stopped = round.outcome;

    if (stopped || !canAsk) break;
    // Loop again if an agent app can now be set up, for example because a repair made Studio's token readable.
    if (setupToOffer(diagnosis, offered)) continue;
    const step = diagnosis.findings.find((finding) => needsManualRepair(finding) && !offered.has(findingKey(finding)));
    if (!step) break;
    if (await guideStep(context, step, diagnosis, options)) diagnosis = await diagnoseDisk();
    else offered.add(findingKey(step));
  }

  const findings = await withoutRefusedFixes(context.host, diagnosis.findings, diagnosis.studio.link);
  const report = await presentReport(context, { ...diagnosis, findings }, options);
  return repairResult(context, report, {
    ...options,
    changes,
    repaired,
    findings,
    skipped: [...skipped],
    stopped,
    portMove,
    asked: terminal.interactive,
  });
}
