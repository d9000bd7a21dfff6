import { diskFiles } from '../platform/files.ts';
import { assertWritable, isLocked, readContent, readWhenFree, removeEmptyParents } from './disk.ts';
import type { DraftFile } from './draft.ts';
import { withOwnersLock } from './lock.ts';
import { ChangeError } from './problem.ts';
import type { Recorder } from './journal/recorder.ts';
import { swapContent } from './replace-file.ts';
import { replay, type Step } from './step.ts';
import { isSameContent } from './values.ts';

/** The most attempts at one write. A client that uses no lock can rewrite its config while we are backing it up. */
const ATTEMPTS = 3;

/** Applies planned edits to one file in one write, under the client's lock. Gives the backup's path, if any. */
export async function writeSteps(
  file: DraftFile,
  steps: readonly Step[],
  record: Recorder,
): Promise<string | undefined> {
  const locked = file.steps.find(({ edit }) => edit.target.lock)?.edit.target;
  return withOwnersLock(locked, () => attemptWrite(file, steps, record, ATTEMPTS));
}

async function attemptWrite(
  file: DraftFile,
  steps: readonly Step[],
  record: Recorder,
  attempts: number,
): Promise<string | undefined> {
  const current = await readWhenFree(file.realFile);
  const isAsPlanned = isSameContent(current, file.original) && steps.every((step, index) => step === file.steps[index]);
  const edited = isAsPlanned && steps.length === file.steps.length ? file : replay(current, steps);
  if (edited.steps.length === 0) return undefined;

  assertWritable(file.realFile);
  const announced = await record.announce(file, current, edited);
  try {
    const last = edited.steps.at(-1)?.edit;
    await swapContent(file.realFile, current, edited.bytes, last?.kind === 'copy' && last.executable);
    if (last?.kind === 'discard' && last.within) removeEmptyParents(file.realFile, diskFiles.realPath(last.within));
    return announced.backup;
  } catch (error) {
    const isOvertaken = error instanceof ChangeError && error.problem === 'changed-meanwhile';
    const isRefused = error instanceof ChangeError && isLocked(error);
    // The undo record and the backup are dropped only when it is certain that our write never reached the file.
    if (isOvertaken || isRefused || isSeenToHold(file.realFile, current)) await announced.withdraw();
    if (isOvertaken && attempts > 1) return attemptWrite(file, steps, record, attempts - 1);
    throw error;
  }
}

function isSeenToHold(file: string, content: Buffer | undefined): boolean {
  try {
    return isSameContent(readContent(file), content);
  } catch (error) {
    if (isLocked(error)) return false;
    throw error;
  }
}
