import { writeProblem } from '../../changes/apply.ts';
import type { Draft } from '../../changes/draft.ts';
import type { Finding } from '../../checks/finding.ts';
import { changeMessages } from '../../messages/changes/changes.ts';
import type { ClientId } from '../../model/client-id.ts';
import { isFileEdit, type Edit } from '../../model/edit.ts';
import { UserError } from '../../model/exit.ts';
import { isSamePath } from '../../platform/paths.ts';
import { realFileOf } from '../../platform/real-file.ts';
import type { Rehearsal } from '../../report/doctor/next.ts';
import { createPlanner } from '../changing/planner.ts';
import { whyNotQuit } from '../changing/quit-client.ts';
import type { Context } from '../context.ts';
import type { Diagnosis } from '../diagnose.ts';
import { stepKey } from '../repair/guide-step.ts';
import { planRepairs } from '../repair/plan.ts';

/**
 * Plans `doctor --fix --yes` in memory, to learn whether that command would repair any of the `wanted` findings. Nothing is
 * written, printed or asked.
 */
export async function rehearseRepair(
  loud: Context,
  diagnosis: Diagnosis,
  wanted: readonly Finding[],
  clients?: readonly ClientId[],
): Promise<Rehearsal> {
  const terminal = { ...loud.terminal, interactive: false, print: () => {}, tell: () => {} };
  // Plain `doctor` starts no program, so the trial of the relay's copy is taken as passed.
  const run = { answers: new Map<string, boolean>(), relayTrial: Promise.resolve(undefined) };
  const context = { ...loud, terminal, run };
  // Planning a repair of Studio would probe Studio again and try ports, which only a real `--fix` may do.
  if (diagnosis.findings.some(({ fix, clients: about }) => fix && !about)) return { succeeds: true };

  const planner = createPlanner(context, { yes: true, dryRun: true });
  try {
    const { repaired, conflicts } = await planRepairs(planner, { clients, diagnosis });
    const keys = new Set(wanted.map(stepKey));
    const obstacles: string[] = [];
    for (const { fix } of repaired.filter((finding) => keys.has(stepKey(finding)))) {
      const obstacle = await obstacleTo(context, planner.draft(), fix?.kind === 'edit' ? fix.edits : []);
      if (obstacle === undefined) return { succeeds: true };
      obstacles.push(obstacle);
    }
    return { succeeds: false, obstacle: [...obstacles, ...conflicts, ...planner.skipped()][0] };
  } catch (error) {
    if (error instanceof UserError) return { succeeds: false, obstacle: error.message };
    throw error;
  }
}

/** What a dry run overlooks and would stop the real one: a client that must quit first, or a file that cannot be written. */
async function obstacleTo(context: Context, draft: Draft, edits: readonly Edit[]): Promise<string | undefined> {
  const { host, language, mask } = context;
  const text = changeMessages[language];
  const targets = new Map(
    edits.flatMap((edit) => (isFileEdit(edit) ? [] : [[edit.target.file, edit.target] as const])),
  );
  for (const { owner, file } of targets.values()) {
    const running = owner === 'studio' ? undefined : await whyNotQuit(context, owner, { yes: true, dryRun: false });
    if (running !== undefined) return running;
    const realFile = realFileOf(host, file);
    const problem = draft.files.some((each) => isSamePath(host, each.realFile, realFile)) && writeProblem(realFile);
    if (problem) return `${text.notChanged(mask(file))}\n${text.problems[problem]}`;
  }
  return undefined;
}
