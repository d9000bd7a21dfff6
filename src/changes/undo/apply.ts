import { isDeepStrictEqual } from 'node:util';
import { OWN_FILES } from '../../model/edit.ts';
import { applyDraft, assertStudioQuit, plannedChanges, writeProblem, type Change, type StudioGuard } from '../apply.ts';
import { assertWritable, removeEmptyFolders } from '../disk.ts';
import { isEmptyDraft } from '../draft.ts';
import { deleteRecord, readRecord, saveRecord, withRecordLock } from '../journal/journal.ts';
import { pruneJournal } from '../journal/prune.ts';
import { withClientLock } from '../lock.ts';
import { ChangeError, problemOf, type Problem } from '../problem.ts';
import { recorderFor } from '../journal/recorder.ts';
import { sweepRelayFolder } from '../relay-folder.ts';
import { replaceIfUnchanged } from '../replace-file.ts';
import type { Restoration, UndoPlan } from './plan.ts';

const STAGES = ['studio', 'clients', OWN_FILES] as const;

interface Restored {
  readonly restoration: Restoration;
  readonly applied: boolean;
  readonly problem?: Problem;
}

export type UndoChange = Restored | Change;

export function plannedUndo(
  plan: UndoPlan,
  problemAt: (realFile: string) => Problem | undefined = () => undefined,
): UndoChange[] {
  const { restorations, draft } = plan;
  return [
    ...restorations.map((restoration) => ({ restoration, applied: false, problem: problemAt(restoration.realFile) })),
    ...draft.files.flatMap((file) => plannedChanges({ ...draft, files: [file] }, problemAt(file.realFile))),
  ];
}

/**
 * Checks in advance that every file of an undo can be written. Returns undefined if so. Otherwise returns all the
 * planned changes, each marked as not applied and with the reason.
 */
export function refusedUndo(plan: UndoPlan): UndoChange[] | undefined {
  const lines = [...plan.leftovers, ...plannedUndo(plan, writeProblem)];
  const isRefused = lines.some(({ problem }) => problem && problem !== 'entry-changed');
  return isRefused ? plannedUndo(plan, (realFile) => writeProblem(realFile) ?? 'held-back') : undefined;
}

/** Writes the planned undo. If it fails or is killed, the undo record stays, and the next `undo` does what is left. */
export async function applyUndo(plan: UndoPlan, isStudioQuit: StudioGuard): Promise<UndoChange[]> {
  let undone: UndoChange[] | undefined;
  try {
    await withRecordLock(plan.draft.host, plan.stored, async () => {
      if (!isDeepStrictEqual(readRecord(plan.stored), plan.stored)) throw new ChangeError('changed-meanwhile');
      undone = await applyInOrder(plan, isStudioQuit);
      sweepRelayFolder(plan.draft.host);
      // A file that cannot be read now may be readable later, so the undo record is kept for another try.
      const mayRetry = plan.leftovers.some(({ problem }) => problem === 'unreadable');
      if (undone.every(({ applied }) => applied) && !mayRetry) await closeRecord(plan);
    });
  } catch (error) {
    const problem = problemOf(error);
    undone ??= plannedUndo(plan, () => problem);
  }
  return undone ?? [];
}

/** Restores Studio's settings, then the agent apps' configs, then our own files. A failure stops the later stages. */
async function applyInOrder(plan: UndoPlan, isStudioQuit: StudioGuard): Promise<UndoChange[]> {
  const recorder = recorderFor(plan.stored, { closed: true });
  const undone: UndoChange[] = [];
  for (const part of STAGES.map((stage) => partOf(plan, stage))) {
    if (undone.some(({ applied }) => !applied)) return [...undone, ...plannedUndo(part, () => 'held-back')];
    for (const restoration of part.restorations) undone.push(await restore(restoration, isStudioQuit));
    undone.push(...(await applyDraft(part.draft, recorder, isStudioQuit)));
  }
  return undone;
}

function partOf(plan: UndoPlan, stage: (typeof STAGES)[number]): UndoPlan {
  const belongs = ({ target }: Pick<Restoration, 'target'>): boolean =>
    (STAGES.find((each) => each === target.owner) ?? 'clients') === stage;
  const files = plan.draft.files.filter(belongs);
  return { ...plan, restorations: plan.restorations.filter(belongs), draft: { ...plan.draft, files } };
}

async function restore(restoration: Restoration, isStudioQuit: StudioGuard): Promise<Restored> {
  const { target, realFile, current, bytes, executable } = restoration;
  try {
    await assertStudioQuit(target, isStudioQuit);
    assertWritable(realFile);
    await withClientLock(target, () => replaceIfUnchanged(realFile, current, bytes, executable));
    return { restoration, applied: true };
  } catch (error) {
    return { restoration, applied: false, problem: problemOf(error) };
  }
}

/**
 * Finishes an undo. The undo record is deleted if every file was restored byte for byte. Otherwise the record and its
 * backups are kept, and its writes are marked `closed` so that `undo` does not try them again.
 */
async function closeRecord({ stored, draft, leftovers, stayMended }: UndoPlan): Promise<void> {
  for (const { createdFolders } of stored.record.writes.toReversed()) removeEmptyFolders(createdFolders);
  const latest = readRecord(stored);
  if (!('record' in latest)) return;
  const { writes } = latest.record;
  if (isEmptyDraft(draft) && leftovers.length + stayMended.length === 0 && !writes.some(({ closed }) => closed)) {
    deleteRecord(stored);
  } else {
    await saveRecord(stored, { ...latest.record, writes: writes.map((write) => ({ ...write, closed: true })) });
    await pruneJournal(stored.folder);
  }
}
