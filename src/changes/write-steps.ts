import { diskFiles } from '../platform/files.ts';
import { assertWritable, isLocked, readContent, readWhenFree, removeEmptyParents } from './disk.ts';
import type { DraftFile } from './draft.ts';
import { withClientLock } from './lock.ts';
import { ChangeError } from './problem.ts';
import type { Recorder } from './journal/recorder.ts';
import { replaceIfUnchanged } from './replace-file.ts';
import { replay, type Step } from './step.ts';
import { isSameContent } from './values.ts';

/** How often a write is tried. An agent app that uses no lock can rewrite its config file while we back it up. */
const MAX_ATTEMPTS = 3;

export function writeSteps(file: DraftFile, steps: readonly Step[], recorder: Recorder): Promise<string | undefined> {
  const locked = file.steps.find(({ edit }) => edit.target.lock)?.edit.target;
  return withClientLock(locked, () => attemptWrite(file, steps, recorder, MAX_ATTEMPTS));
}

async function attemptWrite(
  file: DraftFile,
  steps: readonly Step[],
  recorder: Recorder,
  attempts: number,
): Promise<string | undefined> {
  const current = await readWhenFree(file.realFile);
  const isWholePlan = steps.length === file.steps.length && steps.every((step, index) => step === file.steps[index]);
  const edited = isWholePlan && isSameContent(current, file.original) ? file : replay(current, steps);
  if (edited.steps.length === 0) return undefined;

  assertWritable(file.realFile);
  const recorded = await recorder.recordWrite(file, current, edited);
  try {
    const last = edited.steps.at(-1)?.edit;
    await replaceIfUnchanged(file.realFile, current, edited.bytes, last?.kind === 'copy' && last.executable);
    if (last?.kind === 'discard' && last.within) removeEmptyParents(file.realFile, diskFiles.realPath(last.within));
    return recorded.backup;
  } catch (error) {
    const wasChangedMeanwhile = error instanceof ChangeError && error.problem === 'changed-meanwhile';
    const isRefused = error instanceof ChangeError && isLocked(error);
    // Delete the backup and drop this write from the undo record, but only if we are sure that nothing was written.
    if (wasChangedMeanwhile || isRefused || isKnownToContain(file.realFile, current)) await recorded.withdraw();
    if (wasChangedMeanwhile && attempts > 1) return attemptWrite(file, steps, recorder, attempts - 1);
    throw error;
  }
}

function isKnownToContain(file: string, content: Buffer | undefined): boolean {
  try {
    return isSameContent(readContent(file), content);
  } catch (error) {
    if (isLocked(error)) return false;
    throw error;
  }
}
