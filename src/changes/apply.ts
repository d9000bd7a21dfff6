import { isFileEdit, type FileTarget } from '../model/edit.ts';
import { assertWritable, readContent } from './disk.ts';
import type { Draft, DraftFile } from './draft.ts';
import { ownCommandOf, removeByCommand } from './own-command.ts';
import { ChangeError, problemOf, type Problem } from './problem.ts';
import type { Recorder } from './journal/recorder.ts';
import { replay, type Step } from './step.ts';
import { writeSteps } from './write-steps.ts';

export interface Change {
  readonly step: Step;
  readonly applied: boolean;
  readonly backup?: string;
  readonly problem?: Problem;
}

/** Checks that the Studio which owns this settings file has fully quit, so that the file is safe to edit. */
export type StudioGuard = (settingsFile: string) => Promise<boolean>;

/** The planned edits to one file that succeed or fail together. */
interface Batch {
  readonly file: DraftFile;
  readonly steps: readonly Step[];
  readonly byCommand: boolean;
}

/** Lists the planned edits in the order in which they will be written, each marked as not yet applied. */
export function plannedChanges(draft: Draft, problem?: Problem): Change[] {
  return batchesOf(draft).flatMap(({ steps }) => steps.map((step) => ({ step, applied: false, problem })));
}

/** Writes the planned files one by one, going on after a failure where that is safe. The caller locks the journal. */
export async function applyDraft(draft: Draft, recorder: Recorder, isStudioQuit: StudioGuard): Promise<Change[]> {
  const changes: Change[] = [];
  const failed: Step[] = [];
  const withdrawUnused = await recorder.recordAhead(
    draft.files.filter(({ steps }) => steps.every(({ edit }) => isFileEdit(edit))),
  );
  for (const batch of batchesOf(draft)) {
    const { file, steps, byCommand } = batch;
    try {
      if (isHeldBack(batch, failed)) throw new ChangeError('held-back');
      await assertStudioQuit(file.target, isStudioQuit);
      const backup = await (byCommand
        ? removeByCommand(draft.host, file, steps, recorder)
        : writeSteps(file, steps, recorder));
      changes.push(...steps.map((step) => ({ step, applied: true, backup })));
    } catch (error) {
      changes.push(...steps.map((step) => ({ step, applied: false, problem: problemOf(error) })));
      failed.push(...steps);
    }
  }
  await withdrawUnused();
  return changes;
}

/**
 * Checks a plan that must be written completely or not at all. If any file cannot be written, returns every change
 * marked as not applied, with the reason. Otherwise returns undefined.
 */
export function refusedChanges(draft: Draft): Change[] | undefined {
  const problems = new Map(draft.files.map((file) => [file, writeProblem(file.realFile, file.steps)]));
  if (![...problems.values()].some(Boolean)) return undefined;
  return batchesOf(draft).flatMap(({ file, steps }) =>
    steps.map((step) => ({ step, applied: false, problem: problems.get(file) ?? 'held-back' })),
  );
}

export function writeProblem(realFile: string, steps: readonly Step[] = []): Problem | undefined {
  try {
    assertWritable(realFile);
    replay(readContent(realFile), steps);
    return undefined;
  } catch (error) {
    return problemOf(error);
  }
}

export async function assertStudioQuit(target: FileTarget, isStudioQuit: StudioGuard): Promise<void> {
  if (target.owner === 'studio' && !(await isStudioQuit(target.file))) throw new ChangeError('studio-running');
}

/**
 * Orders the writes. Studio's settings go first, since clients must match them. Removals go last, so that a server
 * entry that moves between files is never missing from both.
 */
function batchesOf(draft: Draft): Batch[] {
  const batches = (byCommand: boolean): Batch[] =>
    draft.files.flatMap((file) => {
      const steps = file.steps.filter(({ edit }) => Boolean(ownCommandOf(edit)) === byCommand);
      return steps.length > 0 ? [{ file, steps, byCommand }] : [];
    });
  return [...batches(false), ...batches(true)].sort((a, b) => writeOrder(a) - writeOrder(b));
}

function writeOrder({ steps }: Batch): number {
  if (steps.some(goesFirst)) return 0;
  if (steps.some(goesLast)) return 3;
  return steps.every(isRemoval) ? 2 : 1;
}

/**
 * Whether to skip `batch` because an edit that it depends on failed. For example, a server entry that is being moved is
 * not removed from its old file if writing it to the new file failed.
 */
function isHeldBack({ file, steps }: Batch, failed: readonly Step[]): boolean {
  return failed.some((step) => {
    if (steps.some(goesLast)) return true;
    if (isRemoval(step)) return false;
    return goesFirst(step) || (steps.every(isRemoval) && step.edit.target.owner === file.target.owner);
  });
}

function isRemoval({ edit }: Step): boolean {
  return edit.kind === 'remove' || edit.kind === 'discard';
}

function goesFirst({ edit }: Step): boolean {
  return edit.target.owner === 'studio' || (edit.kind === 'copy' && edit.isNeeded === true);
}

function goesLast({ edit }: Step): boolean {
  return edit.kind === 'discard' && edit.isNeeded === true;
}
