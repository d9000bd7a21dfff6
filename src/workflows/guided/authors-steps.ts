import type { Finding } from '../../checks/finding.ts';
import { doctorMessages } from '../../messages/commands/doctor.ts';
import { describeFindings } from '../../report/findings.ts';
import { plainFinding } from '../../report/plain/findings.ts';
import type { Diagnosis } from '../diagnose.ts';
import { hasGone, needsManualRepair, findingKey } from '../repair/guide-step.ts';
import { isAboutProgress } from './first-call.ts';
import { chosenClients, plainText, type Guide, type Step } from './guide.ts';

export function studioSteps(guide: Guide, diagnosis: Diagnosis): Step[] {
  const ofStudio = diagnosis.findings.filter(({ clients }) => !clients);
  return stepsFor(guide, diagnosis, [
    ...ofStudio.filter((finding) => needsManualRepair(finding) || finding.id === 'studio.not-running'),
    ...ofStudio.filter(({ id }) => id === 'studio.writes-off'),
  ]);
}

export function appSteps(guide: Guide, diagnosis: Diagnosis): Step[] {
  const own = diagnosis.findings.filter((each) => each.clients && needsManualRepair(each) && !isAboutProgress(each));
  return stepsFor(guide, diagnosis, own);
}

export async function waitUntilGone(
  guide: Guide,
  label: string,
  finding: Finding,
  diagnosis: Diagnosis,
): Promise<boolean> {
  const { terminal, style, language } = guide;
  const clients = chosenClients(guide);
  const isGone = await terminal.waitUntil(label, () => hasGone(guide, finding, diagnosis, { clients }));
  if (isGone) terminal.print(`${style.mark('ok')} ${doctorMessages[language].seen}\n`);
  return isGone;
}

function stepsFor(guide: Guide, diagnosis: Diagnosis, findings: readonly Finding[]): Step[] {
  const hasSteps = (finding: Finding): boolean =>
    describeFindings(guide, [finding], guide.host.now()).some(
      (told) => plainFinding(guide.language, told).steps.length > 0,
    );
  return findings.filter(hasSteps).map((finding) => ({
    keys: [findingKey(finding)],
    take: async () =>
      (await waitUntilGone(guide, plainText(guide, [finding]), finding, diagnosis)) ? 'done' : 'tried',
  }));
}
