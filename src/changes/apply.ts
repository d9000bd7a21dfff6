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

/** Checks that the Studio app which owns `settingsFile` has fully quit, so that the file is safe to edit. */
export type StudioGuard = (settingsFile: string) => Promise<boolean>;

/** A group of planned edits to one file, which are written together and succeed or fail together. */
interface Batch {
  readonly file: DraftFile;
  readonly steps: readonly Step[];
  readonly byCommand: boolean;
}

export function plannedChanges(draft: Draft, problem?: Problem): Change[] {
  return batchesOf(draft).flatMap(({ steps }) => steps.map((step) => ({ step, applied: false, problem })));
}

/**
 * Writes the planned files one by one. If a file fails, the files that do not depend on it are still written. The
 * caller must hold the lock on the folder of undo records.
 */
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
 * Checks in advance that every planned file can be written. Returns undefined if so. Otherwise returns all the planned
 * changes, each marked as not applied and with the reason.
 */
export function changesIfUnwritable(draft: Draft): Change[] | undefined {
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
 * Groups the planned edits by file and orders the writes. Studio's settings go first, since the agent apps' configs
 * must match them. Removals go last, so that a server entry that moves between two files is never missing from both.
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
 * Whether to skip writing a file because an edit that it depends on has failed. For example, a server entry that is
 * being moved is not removed from its old file if writing it to the new file failed.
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
