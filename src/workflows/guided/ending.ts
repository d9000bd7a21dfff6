import type { Finding, FindingId } from '../../checks/finding.ts';
import { guidedMessages } from '../../messages/commands/guided.ts';
import { skillMessages } from '../../messages/commands/skills.ts';
import { codeExplanations } from '../../messages/studio/refusal-codes.ts';
import type { ExitStatus } from '../../model/exit.ts';
import { isRefusalCode, REFUSAL_NEEDS } from '../../model/of-studio/refusal.ts';
import { leavesStudioUnchecked } from '../../report/doctor/report.ts';
import { plainLines, withoutCommands } from '../../report/plain/findings.ts';
import type { Diagnosis } from '../diagnose.ts';
import { presentReport } from '../doctor/present.ts';
import { currentCall, sharesLogName } from './first-call.ts';
import { plainText, showPage, type Guide } from './guide.ts';

/** The problems that stop the agent from working on the user's game, even if they are not reported as failures. */
const STOPS_WORK = new Set<FindingId>([
  'studio.not-running',
  'studio.writes-off',
  'project.paused',
  'project.untrusted',
  'project.not-answering',
]);

type StepsTaken = { readonly hasDeclined: boolean; readonly hasJustCalled: boolean };

/** Shows the result of the guided setup. It succeeded only if the agent has called a tool and no problem blocks it. */
export async function showVerdict(guide: Guide, diagnosis: Diagnosis, steps: StepsTaken): Promise<ExitStatus> {
  const { isReady, lines } = verdictOn(guide, diagnosis, steps);
  if (isReady) guide.session.suggested = 'quit';
  else guide.session.suggested = steps.hasDeclined ? 'reconsider' : 'check';
  await showPage(guide, lines.filter(Boolean));
  return (await presentReport(guide, diagnosis, {})).exit;
}

function verdictOn(guide: Guide, diagnosis: Diagnosis, steps: StepsTaken): { isReady: boolean; lines: string[] } {
  const { hasDeclined, hasJustCalled } = steps;
  const { style, session, language } = guide;
  const { app } = session;
  const { findings } = diagnosis;
  const text = guidedMessages[language];
  const notReady = (...lines: string[]): ReturnType<typeof verdictOn> => ({ isReady: false, lines });
  const wayOn = `\n${hasDeclined ? text.toReconsider(text.menu.reconsider) : text.toGoOn(text.menu.check, text.menu.copy)}`;

  const obstacles = findings.filter(isObstacle);
  if (obstacles.length > 0 || !app) return notReady(style.bold(text.inTheWay), plainText(guide, obstacles), wayOn);
  const warnings = findings.filter(({ status }) => status === 'warn');
  const call = currentCall(app, diagnosis, hasJustCalled);
  const unconfirmed = sharesLogName(app, diagnosis) ? text.cannotTellApart : text.notYetSeen;
  if (!call) return notReady(`${style.mark('note')} ${unconfirmed(app.name)}`, plainText(guide, warnings), wayOn);

  // Even a tool call that Studio refused proves that the agent is connected. So a refusal means "not ready" only if
  // Studio is still refusing calls and the user must fix the cause.
  const { code = '' } = call;
  const isStillRefused = findings.some(({ id }) => id === 'log.refusals');
  if (isStillRefused && isRefusalCode(code) && REFUSAL_NEEDS[code] === 'author') {
    const { title, action } = codeExplanations[language](guide.cli)[code];
    return notReady(
      ...plainLines(guide, [{ status: 'warn', summary: text.butRefused(title), steps: withoutCommands(action) }]),
    );
  }
  if (warnings.some(({ clients }) => clients))
    return notReady(style.bold(text.connectedBut(app.name)), plainText(guide, warnings), hasDeclined ? wayOn : '');
  return {
    isReady: true,
    lines: [`${style.mark('ok')} ${style.bold(text.ready)}`, plainText(guide, warnings), skillNote(guide, diagnosis)],
  };
}

function isObstacle(finding: Finding): boolean {
  return finding.status === 'fail' || STOPS_WORK.has(finding.id) || leavesStudioUnchecked(finding);
}

/** Returns advice if the agent's skill (its guide to Studio) is missing, outdated or must be uploaded by hand. */
function skillNote(guide: Guide, { clients: [state], findings }: Diagnosis): string {
  if (!state?.client.toolUse?.uploadsSkills) {
    const aboutSkill = findings.filter(({ id }) => id === 'client.skill-missing' || id === 'client.skill-stale');
    return plainText(guide, aboutSkill);
  }
  const steps = skillMessages[guide.language].upload(state.client.name).split('\n');
  const summary = guidedMessages[guide.language].skillToUpload;
  return plainLines(guide, [{ status: 'note', summary, steps }]).join('\n');
}
