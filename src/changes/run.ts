import { applyDraft, plannedChanges, changesIfUnwritable, type Change, type StudioGuard } from './apply.ts';
import type { Draft } from './draft.ts';
import { hideFromGit, journalFolder, readRecord, recordIds, withJournalLock, type Stored } from './journal/journal.ts';
import { pruneJournal } from './journal/prune.ts';
import { problemOf } from './problem.ts';
import { RECORD_VERSION, type PortMove } from './journal/record.ts';
import { recorderFor } from './journal/recorder.ts';
import { sweepRelayFolder } from './relay-folder.ts';

/** One run of this program. `undo` takes back all of a run's changes together, even if it wrote several times. */
export interface Run {
  readonly command: 'setup' | 'fix' | 'port' | 'uninstall';
  readonly guided?: true;
  portMove?: PortMove;
  recordId?: number;
}

export async function writeAndRecord(draft: Draft, run: Run, isStudioQuit: StudioGuard): Promise<Change[]> {
  const folder = journalFolder(draft.host);
  try {
    return await withJournalLock(folder, async () => {
      // A port change must update Studio's settings and the apps' configs together, or not at all. So recheck that
      // every file can be written, as another process may have changed one since planning.
      const movesStudio = run.command === 'port' && draft.files.some(({ target }) => target.owner === 'studio');
      const refused = movesStudio && changesIfUnwritable(draft);
      if (refused) return refused;

      await hideFromGit(draft.host, folder);
      const stored = recordOf(run, folder, draft.host.now());
      const changes = await applyDraft(draft, recorderFor(stored), isStudioQuit);
      if (recordIds(folder)[0] === stored.id) run.recordId = stored.id;
      await pruneJournal(folder);
      sweepRelayFolder(draft.host);
      return changes;
    });
  } catch (error) {
    return plannedChanges(draft, problemOf(error) === 'journal-locked' ? 'journal-locked' : 'no-backup');
  }
}

/** Returns this run's undo record if it is the newest. Otherwise starts a new one, to keep records in write order. */
function recordOf({ command, guided, portMove, recordId }: Run, folder: string, now: Date): Stored {
  const newest = recordIds(folder)[0] ?? 0;
  const own = newest === recordId ? readRecord({ folder, id: newest }) : undefined;
  if (own && 'record' in own) return { ...own, record: { ...own.record, portMove } };
  const time = now.toISOString();
  return { folder, id: newest + 1, record: { version: RECORD_VERSION, command, guided, time, portMove, writes: [] } };
}
