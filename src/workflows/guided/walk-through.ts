import type { ExitStatus } from '../../model/exit.ts';
import { diagnoseWithSpinner, type Diagnosis } from '../diagnose.ts';
import { withoutRefusedFixes } from '../doctor/refused-fixes.ts';
import { findOrAskApp } from './choose-app.ts';
import { appSteps, studioSteps } from './authors-steps.ts';
import { brokenFileSteps } from './broken-file.ts';
import { byHandSteps } from './connect-by-hand.ts';
import { showVerdict } from './ending.ts';
import { firstCallSteps } from './first-call.ts';
import { chosenClients, type Guide, type Step, type StepOutcome } from './guide.ts';
import { preApprovalSteps } from './pre-approval.ts';
import { repairSteps } from './repair.ts';

/**
 * Runs the guided setup: diagnoses, takes the next step, and repeats until the user's agent app has called Studio or no
 * step is left. `isNewlyPicked` is true if the user has just chosen the agent app to connect.
 */
export async function runGuidedSetup(guide: Guide, isNewlyPicked = false): Promise<ExitStatus> {
  const { session } = guide;
  session.app ??= await findOrAskApp(guide);
  const tried = new Set<string>();
  let outcome: StepOutcome | undefined;
  for (;;) {
    const lookedAt = guide.host.now().getTime();
    const diagnosis = await diagnoseChosenApp(guide);
    const steps = stepsInOrder(guide, diagnosis, lookedAt, isNewlyPicked);
    const step = steps.find(({ keys }) => keys.some((key) => !tried.has(key) && !session.declined.has(key)));
    if (!step) {
      const hasDeclined = isBlockedByDecline(guide, steps, diagnosis);
      return showVerdict(guide, diagnosis, { hasDeclined, hasJustCalled: outcome === 'called' });
    }
    outcome = await step.take();
    if (outcome !== 'done') for (const key of step.keys) (outcome === 'declined' ? session.declined : tried).add(key);
  }
}

function stepsInOrder(guide: Guide, diagnosis: Diagnosis, lookedAt: number, isNewlyPicked: boolean): Step[] {
  const { app } = guide.session;
  const repairs = repairSteps(guide, diagnosis);
  // Studio's settings file can be edited only while Studio is closed, so it is repaired before the user opens Studio.
  const repairsStudio = diagnosis.findings.some(({ status, fix, clients }) => status === 'fail' && fix && !clients);
  const ofStudio = [...(repairsStudio ? repairs : []), ...studioSteps(guide, diagnosis)];
  if (!app) return ofStudio;
  return [
    ...ofStudio,
    ...brokenFileSteps(guide, app, diagnosis),
    ...repairs,
    ...appSteps(guide, diagnosis),
    ...byHandSteps(guide, app, diagnosis, isNewlyPicked),
    ...preApprovalSteps(guide, app, diagnosis),
    ...firstCallSteps(guide, app, diagnosis, lookedAt),
  ];
}

async function diagnoseChosenApp(guide: Guide): Promise<Diagnosis> {
  const relayFails = (await guide.run.relayTrial) !== undefined || undefined;
  const diagnosis = await diagnoseWithSpinner(guide, { clients: chosenClients(guide), relayFails });
  return { ...diagnosis, findings: await withoutRefusedFixes(guide.host, diagnosis.findings, diagnosis.studio.link) };
}

/** Whether a problem remains because the user declined a setup step, or refused a permission that a fix needs. */
function isBlockedByDecline({ session, run }: Guide, steps: readonly Step[], { findings }: Diagnosis): boolean {
  return (
    steps.some(({ keys }) => keys.some((key) => session.declined.has(key))) ||
    findings.some(({ fix }) => fix?.kind === 'edit' && run.answers.get(JSON.stringify(fix.consent)) === false)
  );
}
