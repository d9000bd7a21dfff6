import type { ClientId } from '../../model/client-id.ts';
import { EXIT } from '../../model/exit.ts';
import { changesJson } from '../../report/change/json.ts';
import { changesResult, retryStep, unconsentedResult } from '../../report/change/text.ts';
import type { Result } from '../../report/view.ts';
import { findStudioExecutable } from '../../studio/install/executable.ts';
import { findSkillSource } from '../../studio/skill.ts';
import { createPlanner } from '../changing/planner.ts';
import type { Context } from '../context.ts';
import { namedStudio } from './named-studio.ts';
import { commandOf, commitSetup, type SetupOptions } from './options.ts';
import { planSkill, type SkillRemark } from './plan-skill.ts';

/** Runs `setup --skills`, which copies Studio's agent skill to each agent app. Studio need not be running or set up. */
export async function installSkills(
  context: Context,
  ids: readonly ClientId[],
  options: SetupOptions,
): Promise<Result> {
  const { host, profile, style } = context;
  const executable =
    options.studio === undefined ? await findStudioExecutable(host) : namedStudio(context, options.studio);
  const source = await findSkillSource(host, profile, executable);
  const link = { profileDir: profile.dir, standardProfileDir: profile.standardDir, endpoint: 'absent' } as const;
  const planner = createPlanner(context, options);
  const remarks: SkillRemark[] = [];
  for (const id of ids) {
    const remark = await planSkill(planner, id, { ...options, source, link });
    if (remark && !remarks.some(({ message }) => message === remark.message)) remarks.push(remark);
  }

  const { dryRun } = options;
  const { outcome, changes } = await commitSetup(context, planner, options);
  const again = commandOf(context, ids, options);
  const lines = remarks.map(({ message }) => `${style.mark('note')} ${message.replaceAll('\n', '\n  ')}`);
  if (outcome === 'needs-consent') {
    const ending = unconsentedResult(context, changes, { dryRun, asked: false, command: context.cli(again) });
    return { ...ending, text: [...lines, ending.text].join('\n') };
  }
  if (outcome === 'failed') return changesResult(context, { outcome, changes, lines, next: retryStep(context, again) });

  const shown = changesResult(context, { outcome, changes, lines });
  const steps = [...remarks.flatMap(({ isStep, message }) => (isStep ? [message] : [])), ...planner.skipped()];
  if (steps.length === 0) return shown;
  const next = { who: 'author', step: steps.join('\n') } as const;
  const json = changesJson(outcome === 'changed' ? outcome : 'needs-author', changes, next);
  return { ...shown, exit: EXIT.failed, json };
}
