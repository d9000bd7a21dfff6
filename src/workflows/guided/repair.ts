import { isEmptyDraft } from '../../changes/draft.ts';
import type { Finding } from '../../checks/finding.ts';
import { guidedMessages } from '../../messages/commands/guided.ts';
import { plainLines } from '../../report/plain/findings.ts';
import { findStudioExecutable } from '../../studio/install/executable.ts';
import { findSkillSource } from '../../studio/skill.ts';
import { commitDraft } from '../changing/commit.ts';
import { ALWAYS_ASK } from '../changing/consent.ts';
import { createPlanner, type Planner } from '../changing/planner.ts';
import type { Diagnosis } from '../diagnose.ts';
import { choosePort } from '../port/choose.ts';
import { guideStudioToPort } from '../port/move-studio.ts';
import { findingKey } from '../repair/guide-step.ts';
import { planClientPorts, planRepairs, type RepairPlan } from '../repair/plan.ts';
import { planSkill } from '../setup/plan-skill.ts';
import { hasEverCalled } from './first-call.ts';
import { chosenClients, inPlainWords, quietly, type Guide, type Step, type StepOutcome } from './guide.ts';
import { lastingConnection } from './lasting-connection.ts';

/**
 * Returns the guided setup's repair step, if needed. After one confirmation, it repairs config files and connects the
 * chosen agent app. It also installs Studio's agent skill if the app has never called Studio.
 */
export function repairSteps(guide: Guide, diagnosis: Diagnosis): Step[] {
  const { app } = guide.session;
  const { findings } = diagnosis;
  const fixable = findings.filter(({ status, fix }) => fix && (status === 'fail' || status === 'warn'));
  const isNew = app !== undefined && !app.byHand && !hasEverCalled(app, diagnosis);
  const skillKey = `skill of ${app?.id}`;
  const wantsSkill = isNew && !guide.session.declined.has(skillKey);
  const lacksSkill = findings.some((each) => each.id === 'client.skill-missing' && each.details.canCopy);
  if (fixable.length === 0 && !(wantsSkill && lacksSkill)) return [];
  const keys = [...fixable.map(findingKey), ...(wantsSkill ? [skillKey] : [])];
  return [{ keys, take: () => repair(guide, diagnosis, wantsSkill) }];
}

async function repair(guide: Guide, diagnosis: Diagnosis, wantsSkill: boolean): Promise<StepOutcome> {
  const { terminal, style } = guide;
  const planner = createPlanner(quietly(guide), ALWAYS_ASK);
  const moved = await guidePortMove(guide, diagnosis);
  if (moved) await planClientPorts(planner, diagnosis, moved.to);
  const plan = await planRepairs(planner, {
    clients: chosenClients(guide),
    connection: { switches: lastingConnection },
    diagnosis: moved ? undefined : diagnosis,
    portMove: moved,
    relayFails: diagnosis.evidence.relayFails,
    relayTrial: ALWAYS_ASK,
  });
  for (const conflict of plan.conflicts) terminal.keepDetail(conflict);
  const isConnected = diagnosis.findings.some(({ id }) => id === 'client.ok');
  if (wantsSkill && (!isEmptyDraft(planner.draft()) || isConnected)) await addSkill(planner, guide, diagnosis);

  const draft = planner.draft();
  if (!isEmptyDraft(draft)) {
    const warning = plan.relayFails ? [`${style.mark('warn')} ${guidedMessages[guide.language].withoutHelper}`] : [];
    const lines = [...summaryLines(guide, worstOf(plan.repaired)), ...warning];
    if (lines.length > 0) terminal.print(`${lines.join('\n')}\n`);
  }
  const { portMove } = plan;
  const { outcome } = await commitDraft(guide, draft, { command: 'fix', consent: 'ask', dryRun: false, portMove });
  return outcome === 'needs-consent' ? 'declined' : 'tried';
}

/** If a running Studio needs a new port, asks the user to set it in Studio, which would overwrite our file edit. */
async function guidePortMove(guide: Guide, { studio, findings }: Diagnosis): Promise<RepairPlan['portMove']> {
  const blocked = findings.filter(({ fix }) => fix?.kind === 'move-port');
  const from = studio.link.port;
  if (blocked.length === 0 || studio.running === 'no' || from === undefined) return undefined;
  guide.terminal.print(summaryLines(guide, blocked).join('\n'));
  const to = await choosePort(quietly(guide), studio, 'auto');
  return (await guideStudioToPort(guide, to)) ? { from, to } : undefined;
}

async function addSkill(planner: Planner, guide: Guide, { studio, evidence }: Diagnosis): Promise<void> {
  const { host, profile, session } = guide;
  if (!session.app) return;
  const source =
    evidence.skillSource ??
    (await findSkillSource(host, profile, evidence.executable ?? (await findStudioExecutable(host))));
  // With `yes: true`, `planSkill` asks nothing and leaves an installed skill alone, as the user may have edited it.
  await planSkill(planner, session.app.id, { yes: true, dryRun: false, scope: 'user', source, link: studio.link });
}

function summaryLines(guide: Guide, findings: readonly Finding[]): string[] {
  const withoutSteps = inPlainWords(guide, findings).map((each) => ({ ...each, steps: [] }));
  return plainLines(guide, withoutSteps);
}

/** Returns only the failures if there are any, and otherwise all findings. Warnings beside a failure would distract. */
function worstOf(findings: readonly Finding[]): readonly Finding[] {
  const failures = findings.filter(({ status }) => status === 'fail');
  return failures.length > 0 ? failures : findings;
}
