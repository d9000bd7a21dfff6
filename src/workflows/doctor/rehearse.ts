import { writeProblem } from '../../changes/apply.ts';
import type { Draft } from '../../changes/draft.ts';
import { expectedTrialProblem } from '../../changes/failed-trial.ts';
import type { Finding } from '../../checks/finding.ts';
import { changeMessages } from '../../messages/changes/changes.ts';
import type { ClientId } from '../../model/client-id.ts';
import { isFileEdit, type Edit } from '../../model/edit.ts';
import { UserError } from '../../model/exit.ts';
import { isSamePath } from '../../platform/paths.ts';
import { realFileOf } from '../../platform/real-file.ts';
import type { Rehearsal } from '../../report/doctor/next.ts';
import { createPlanner } from '../changing/planner.ts';
import { warningIfRunning } from '../changing/quit-client.ts';
import { copyProblemText } from '../changing/relay-trial.ts';
import type { Context } from '../context.ts';
import type { Diagnosis } from '../diagnose.ts';
import { findingKey } from '../repair/guide-step.ts';
import { planRepairs } from '../repair/plan.ts';

/** Simulates `doctor --fix --yes` in memory, to learn whether it would repair any of the findings in `wanted`. */
export async function rehearseRepair(
  realContext: Context,
  diagnosis: Diagnosis,
  wanted: readonly Finding[],
  clients?: readonly ClientId[],
): Promise<Rehearsal> {
  const terminal = { ...realContext.terminal, interactive: false, print: () => {}, tell: () => {} };
  // A real repair starts `narraleaf relay` to test it. This simulation only predicts the result of that test.
  const copyProblem = expectedTrialProblem(realContext.host);
  const run = { answers: new Map<string, boolean>(), relayTrial: Promise.resolve(copyProblem) };
  const context = { ...realContext, terminal, run };
  // Simulating a fix to Studio's settings would contact Studio, so just check that the settings file is writable.
  if (editsStudiosSettings(diagnosis)) {
    const obstacle = whyNotWritable(context, diagnosis.studio.settingsFile.target.file);
    return { succeeds: obstacle === undefined, obstacle };
  }

  const planner = createPlanner(context, { yes: true, dryRun: true });
  try {
    const relayTrial = { dryRun: true };
    const { repaired, conflicts, relayFails } = await planRepairs(planner, { clients, diagnosis, relayTrial });
    const keys = new Set(wanted.map(findingKey));
    const obstacles: string[] = [];
    for (const { fix } of repaired.filter((finding) => keys.has(findingKey(finding)))) {
      const obstacle = await obstacleTo(context, planner.draft(), fix?.kind === 'edit' ? fix.edits : []);
      if (obstacle === undefined) return { succeeds: true };
      obstacles.push(obstacle);
    }
    const ofRelay = relayFails && copyProblem ? [copyProblemText(context, copyProblem)] : [];
    return { succeeds: false, obstacle: [...obstacles, ...conflicts, ...planner.skipped(), ...ofRelay][0] };
  } catch (error) {
    if (error instanceof UserError) return { succeeds: false, obstacle: error.message };
    throw error;
  }
}

/** Whether any fix would edit Studio's settings file. A port change that the user makes by hand does not count. */
function editsStudiosSettings({ findings }: Diagnosis): boolean {
  return findings.some(({ fix, clients }) => fix && !clients && !(fix.kind === 'move-port' && fix.byAuthor));
}

async function obstacleTo(context: Context, draft: Draft, edits: readonly Edit[]): Promise<string | undefined> {
  const { host } = context;
  const targets = new Map(
    edits.flatMap((edit) => (isFileEdit(edit) ? [] : [[edit.target.file, edit.target] as const])),
  );
  for (const { owner, file } of targets.values()) {
    const running =
      owner === 'studio' ? undefined : await warningIfRunning(context, owner, { yes: true, dryRun: false });
    if (running !== undefined) return running;
    const realFile = realFileOf(host, file);
    const problem =
      draft.files.some((each) => isSamePath(host, each.realFile, realFile)) && whyNotWritable(context, file);
    if (problem) return problem;
  }
  return undefined;
}

function whyNotWritable({ host, language, mask }: Context, file: string): string | undefined {
  const text = changeMessages[language];
  const problem = writeProblem(realFileOf(host, file));
  return problem && `${text.notChanged(mask(file))}\n${text.problems[problem]}`;
}
