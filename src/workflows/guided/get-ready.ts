import type { Finding } from '../../checks/finding.ts';
import type { ClientState } from '../../clients/observe.ts';
import { guidedMessages } from '../../messages/commands/guided.ts';
import { skillMessages } from '../../messages/commands/skills.ts';
import { EXIT } from '../../model/exit.ts';
import { BUILT_IN_TOOLS } from '../../model/of-studio/tools.ts';
import { preApprovalFix } from '../../repairs/tool-rules.ts';
import { findingLines, tellFindings } from '../../report/findings.ts';
import { commitDraft } from '../changing/commit.ts';
import { createPlanner } from '../changing/planner.ts';
import { ASKING } from '../changing/consent.ts';
import type { Context } from '../context.ts';
import { diagnose, type Diagnosis } from '../diagnose.ts';
import { lookAtStudio } from '../look-at-studio.ts';
import { guideStep } from '../repair/guide-step.ts';
import { installSkills } from '../setup/skills.ts';
import { callsBy, waitForFirstCall, type FirstCall } from './first-call.ts';

/** Findings with which the connection works, but Studio refuses the agent's changes. */
const STOPS_WORK = new Set<Finding['id']>(['project.paused', 'project.untrusted', 'project.not-answering']);

/**
 * The steps after a client connects: allow writes, install the skill, make a first call. `before` is the diagnosis
 * before any repair.
 */
export async function getReady(context: Context, diagnosis: Diagnosis, before: Diagnosis): Promise<void> {
  const { findings, evidence } = diagnosis;
  const working = diagnosis.clients.filter(({ id }) => works(findings, id));
  if (working.length === 0 || findings.some(isStudioDown)) return;

  const writesOff = findings.find(({ id }) => id === 'studio.writes-off');
  if (writesOff) await guideStep(context, writesOff, diagnosis, {});
  // An app that already worked and has called Studio is not walked through its first call.
  const untried = working.filter(
    (state) => !works(before.findings, state.id) || callsBy([state], evidence.activity).length === 0,
  );
  await offerSkill(context, diagnosis, untried);
  await offerPreApproval(context, diagnosis, untried);

  const outcome = untried.length === 0 ? 'answered' : await waitForFirstCall(context, untried);
  await reportReadiness(context, working, untried, outcome);
}

/** Diagnoses again, since the author may have changed something in Studio, and says whether the agent can now work. */
async function reportReadiness(
  context: Context,
  working: readonly ClientState[],
  untried: readonly ClientState[],
  outcome: FirstCall,
): Promise<void> {
  const { terminal, style } = context;
  const text = guidedMessages[context.language];
  const studio = await lookAtStudio(context, { bind: false });
  const { findings } = await diagnose(context, { clients: working.map(({ id }) => id), studio });
  const obstacles = findings.filter((finding) => isStudioDown(finding) || STOPS_WORK.has(finding.id));
  if (obstacles.length > 0) {
    const lines = tellFindings(context, obstacles, context.host.now()).flatMap((told) => findingLines(context, told));
    terminal.print([style.bold(text.inTheWay), ...lines, ''].join('\n'));
  } else if (findings.some(({ id }) => id === 'studio.writes-off'))
    terminal.print(`${style.mark('warn')} ${text.readOnly}\n`);
  else if (outcome === 'answered') terminal.print(`${style.mark('ok')} ${style.bold(text.ready)}\n`);
  else if (outcome === 'skipped')
    terminal.print(`${style.mark('note')} ${text.notYetSeen(untried.map(({ client }) => client.name))}\n`);
}

function isStudioDown({ status, clients }: Finding): boolean {
  return status === 'fail' && !clients;
}

function works(findings: readonly Finding[], client: string): boolean {
  return findings.some(({ id, clients }) => id === 'client.ok' && clients?.includes(client));
}

async function offerSkill(context: Context, diagnosis: Diagnosis, untried: readonly ClientState[]): Promise<void> {
  const { terminal, language, style } = context;
  const { findings, evidence } = diagnosis;
  const tell = (step: string): void => terminal.print(`${style.mark('note')} ${step.replaceAll('\n', '\n  ')}\n`);
  for (const { client } of untried.filter((state) => state.client.toolUse?.uploadsSkills))
    tell(skillMessages[language].upload(client.name));

  // A skill that differs from Studio's may be the author's own edit, so an update is offered only for a newly connected
  // app.
  const isOffered = (finding: Finding, state: ClientState): boolean =>
    finding.id === 'client.skill-missing' || (finding.id === 'client.skill-stale' && untried.includes(state));
  const lacking = diagnosis.clients.filter((state) =>
    findings.some((finding) => finding.clients?.includes(state.id) && isOffered(finding, state)),
  );
  // If Studio's skill was not found, the report has already named Studio's own button for installing it.
  if (lacking.length === 0 || !evidence.skillSource) return;
  const question = guidedMessages[language].skill(lacking.map(({ client }) => client.name));
  if (!(await terminal.confirm(question, true))) return;
  const clients = lacking.map(({ id }) => id);
  const { exit, text } = await installSkills(context, clients, { ...ASKING, clients, scope: 'user' });
  // A successful install only asks for a restart, and the first-call step that follows asks for one anyway.
  if (text && (exit !== EXIT.ok || untried.length === 0)) terminal.print(`${text}\n`);
}

async function offerPreApproval(
  context: Context,
  { evidence }: Diagnosis,
  states: readonly ClientState[],
): Promise<void> {
  const planner = createPlanner(context, ASKING);
  for (const state of states) {
    const [server] = state.everywhere.servers;
    const accessTo = server && state.client.toolUse?.access?.(state.reader, server);
    const asks = (evidence.tools ?? BUILT_IN_TOOLS).some((tool) => accessTo?.(tool).verdict === 'asks');
    const fix = server && asks ? preApprovalFix(state, server, undefined, true) : undefined;
    if (fix?.kind === 'edit') await planner.add(fix.edits, evidence.link, fix.consent);
  }
  await commitDraft(context, planner.draft(), { command: 'setup', consent: 'given', dryRun: false });
}
