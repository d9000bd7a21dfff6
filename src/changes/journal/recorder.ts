import { dirname, join } from 'node:path';
import { isFileEdit } from '../../model/edit.ts';
import { diskFiles } from '../../platform/files.ts';
import { removePath } from '../../platform/remove.ts';
import { missingFolders, removeEmptyFolders } from '../disk.ts';
import type { DraftFile } from '../draft.ts';
import { ChangeError, rethrowBug } from '../problem.ts';
import { replaceFile } from '../replace-file.ts';
import type { Edited } from '../step.ts';
import { isSameContent } from '../values.ts';
import { backupName, saveRecord, type Stored } from './journal.ts';
import { digestOf, entriesOf, WHOLE_FILE_VERSION, type Write } from './record.ts';

export interface Recorder {
  /** Backs a file up and adds the coming write to the undo record. Call this before writing the file. */
  readonly recordWrite: (file: DraftFile, current: Buffer | undefined, edited: Edited) => Promise<RecordedWrite>;
  /**
   * Adds many planned writes to the undo record in one save, instead of one save per file, without backing files up.
   * Returns a cleanup function, which removes from the record any of these writes that never reached `recordWrite`.
   */
  readonly recordAhead: (files: readonly DraftFile[]) => Promise<() => Promise<void>>;
}

interface RecordedWrite {
  readonly backup?: string;
  readonly amend: (correction: Partial<Write>) => Promise<void>;
  readonly withdraw: () => Promise<void>;
}

/**
 * Returns the functions that add file writes to an undo record. The caller must hold the lock on the record's folder.
 * The `undo` command passes `closed: true`, so that its own writes cannot be undone.
 */
export function recorderFor(stored: Stored, { closed } = { closed: false }): Recorder {
  let { writes } = stored.record;
  const recordedAhead = new Map<DraftFile, Write>();

  async function save(next: Write[]): Promise<void> {
    const version = next.some(({ whole }) => whole) ? WHOLE_FILE_VERSION : stored.record.version;
    await saveRecord(stored, { ...stored.record, version, writes: next });
    writes = next;
  }

  function writeOf(file: DraftFile, current: Buffer | undefined, { bytes, steps }: Edited, position: number): Write {
    const { target, realFile } = file;
    const isWhole = steps.some(({ edit }) => isFileEdit(edit));
    return {
      target: steps[0]?.edit.target ?? target,
      realFile,
      backup: current && backupName(stored, position, realFile),
      before: digestOf(current),
      after: bytes || isWhole ? digestOf(bytes) : undefined,
      createdFolders: missingFolders(dirname(realFile)),
      mended: steps.some(({ edit }) => edit.kind === 'mend'),
      whole: isWhole ? { executable: diskFiles.info(realFile)?.executable === true } : undefined,
      entries: entriesOf(steps),
      closed,
    };
  }

  async function recordWrite(file: DraftFile, current: Buffer | undefined, edited: Edited): Promise<RecordedWrite> {
    const isAsPlanned = isSameContent(current, file.original) && isSameContent(edited.bytes, file.bytes);
    const recorded = isAsPlanned ? recordedAhead.get(file) : undefined;
    if (recorded) recordedAhead.delete(file);
    const write = recorded ?? writeOf(file, current, edited, nextPosition(writes));
    const backup = write.backup && join(stored.folder, write.backup);
    const withdraw = async (): Promise<void> => {
      removeEmptyFolders(write.createdFolders);
      if (backup) removePath(backup);
      await save(writes.filter((each) => each !== write));
    };

    try {
      if (!recorded) await save([...writes, write]);
      if (backup && current) await replaceFile(backup, current);
    } catch (error) {
      await withdraw().catch(rethrowBug);
      rethrowBug(error);
      throw new ChangeError('no-backup');
    }
    // The two functions returned here ignore a failure to save the undo record. An outdated record is harmless, because
    // `undo` checks each file's content before it changes the file.
    return {
      backup,
      amend: (correction) =>
        save(writes.map((each) => (each === write ? { ...write, ...correction } : each))).catch(rethrowBug),
      withdraw: () => withdraw().catch(rethrowBug),
    };
  }

  async function recordAhead(files: readonly DraftFile[]): Promise<() => Promise<void>> {
    const first = nextPosition(writes);
    const planned = new Map(files.map((file, index) => [file, writeOf(file, file.original, file, first + index)]));
    try {
      if (planned.size > 0) await save([...writes, ...planned.values()]);
      for (const [file, write] of planned) recordedAhead.set(file, write);
    } catch (error) {
      // Ignore a failed save of the undo record: `recordWrite` saves it again for each file, and reports any failure.
      rethrowBug(error);
    }
    return async () => {
      const unused = new Set(recordedAhead.values());
      recordedAhead.clear();
      if (unused.size > 0) await save(writes.filter((write) => !unused.has(write))).catch(rethrowBug);
    };
  }

  return { recordWrite, recordAhead };
}

/** The next free number for a backup's file name. Cancelled writes leave gaps, so counting writes is not enough. */
function nextPosition(writes: readonly Write[]): number {
  return writes.reduce((last, { backup }) => Math.max(last, Number(backup?.split('-')[1] ?? 0)), writes.length) + 1;
}
