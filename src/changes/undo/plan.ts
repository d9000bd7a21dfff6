import { join } from 'node:path';
import { removedPath } from '../../config-file/edit.ts';
import { readConfig } from '../../config-file/read.ts';
import { sameJson, startsWith, withChanges } from '../../config-file/values.ts';
import type { FileTarget } from '../../model/edit.ts';
import { groupBy } from '../../model/group-by.ts';
import { objectAt, prefixesOf, valueAt, type KeyPath } from '../../model/json.ts';
import type { Host } from '../../platform/host.ts';
import { realFileOf } from '../../platform/real-file.ts';
import { removalLosesComment } from '../comments.ts';
import { MAX_WHOLE_FILE_BYTES } from '../disk.ts';
import { emptyDraft, withEdits, type Draft } from '../draft.ts';
import {
  currentFileOf,
  entryHistories,
  isLinkedSince,
  isResultOf,
  type EntryHistory,
  type FileHistory,
} from '../journal/history.ts';
import type { Stored } from '../journal/journal.ts';
import { overlaidHost, type Content } from '../overlay.ts';
import type { Problem } from '../problem.ts';
import { digestOf, hasKnownSyntax, openWrites, type EntryChange } from '../journal/record.ts';
import type { DraftEdit } from '../step.ts';

/** A file that nobody has edited since we wrote it, so `undo` can restore it byte for byte. */
export interface Restoration extends Content {
  readonly target: FileTarget;
  readonly current: Buffer | undefined;
  readonly executable?: boolean;
  /** The config keys that restoring this file changes back. They are used only to show the user what will happen. */
  readonly entries: readonly EntryChange[];
}

export interface Leftover {
  readonly target: FileTarget;
  readonly path?: KeyPath;
  readonly problem: Problem;
  readonly backup?: string;
}

export interface UndoPlan {
  readonly stored: Stored;
  readonly restorations: readonly Restoration[];
  /** The undo edits for files that changed after our write. They revert only our keys, not the whole file. */
  readonly draft: Draft;
  readonly leftovers: readonly Leftover[];
  /** Files in which `undo` leaves our syntax repair in place, because someone edited them after the repair. */
  readonly stayMended: readonly string[];
}

type FilePlan = Partial<{ restoration: Restoration; edits: DraftEdit[]; leftovers: Leftover[]; staysMended: string }>;

export function planUndo(host: Host, stored: Stored, { skipStudio } = { skipStudio: false }): UndoPlan {
  const writes = openWrites(stored.record.writes).filter(({ target }) => !(skipStudio && target.owner === 'studio'));
  const histories = groupBy(writes, ({ realFile }) => realFile).values();
  const files = [...histories].map((history) => planFile(host, stored.folder, history));
  const restorations = files.flatMap(({ restoration }) => restoration ?? []);
  const plan: UndoPlan = {
    stored,
    restorations,
    draft: emptyDraft(overlaidHost(host, restorations)),
    leftovers: files.flatMap(({ leftovers = [] }) => leftovers),
    stayMended: files.flatMap(({ staysMended }) => staysMended ?? []),
  };
  const edits = files.flatMap((file) => file.edits ?? []);
  return withUndoEdits(plan, edits);
}

export function withUndoEdits(plan: UndoPlan, edits: readonly DraftEdit[]): UndoPlan {
  let extended = plan;
  for (const ofOneFile of groupBy(edits, ({ target }) => target.file).values()) {
    const drafted = withEdits(extended.draft, ofOneFile);
    extended = drafted.ok ? { ...extended, draft: drafted.draft } : withEachEdit(extended, ofOneFile);
  }
  return extended;
}

function withEachEdit(plan: UndoPlan, edits: readonly DraftEdit[]): UndoPlan {
  let { draft, leftovers } = plan;
  for (const edit of edits) {
    const drafted = withEdits(draft, [edit]);
    if (drafted.ok) draft = drafted.draft;
    else {
      const problem = drafted.cause === 'not-editable' ? 'not-editable' : 'unreadable';
      leftovers = [...leftovers, { target: edit.target, problem }];
    }
  }
  return { ...plan, draft, leftovers };
}

function planFile(host: Host, folder: string, writes: FileHistory): FilePlan {
  const [first] = writes;
  const realFile = currentFileOf(host, first);
  const target = realFileOf(host, first.target.file) === realFile ? first.target : { ...first.target, file: realFile };
  const backup = first.backup && join(folder, first.backup);
  const maxBytes = first.whole && MAX_WHOLE_FILE_BYTES;
  const read = host.files.read(realFile, maxBytes);
  if (read.kind === 'unreadable') return { leftovers: [{ target, problem: 'unreadable', backup }] };

  const current = read.bytes;
  const digest = digestOf(current);
  if (digest === first.before) return {};
  const bytes = backup === undefined ? undefined : host.files.read(backup, maxBytes).bytes;
  // `undo` does not delete a file that we created if the user has since linked to it. Deleting it would break a
  // symlink, or leave Studio's token in a hard-linked copy.
  const isLinked = first.before === null && isLinkedSince(host, first);
  if (isLinked || !isResultOf(writes, digest, Object.is) || digestOf(bytes) !== first.before) {
    if (first.whole) return { leftovers: [{ target, problem: 'entry-changed', backup: bytes && backup }] };
    return planEntries(target, current, writes, bytes && backup);
  }
  const entries = entryHistories(writes).map((history) => ({ ...history[0], after: history.at(-1)?.after }));
  return { restoration: { target, realFile, current, bytes, entries, executable: first.whole?.executable } };
}

function planEntries(target: FileTarget, current: Buffer | undefined, writes: FileHistory, backup?: string): FilePlan {
  if (!hasKnownSyntax(target)) return { leftovers: [{ target, problem: 'not-editable', backup }] };
  const config = current && readConfig(current, target.syntax);
  const histories = entryHistories(writes);
  if (config && !config.ok && histories.length > 0) return { leftovers: [{ target, problem: 'unreadable', backup }] };
  const edits: DraftEdit[] = [];
  const leftovers: Leftover[] = [];
  for (const group of groupByEntry(histories.toReversed())) {
    let root = config?.ok ? config.value : {};
    let groupEdits: DraftEdit[] = [];
    // Undo our changes newest first. Otherwise a value that we ourselves overwrote later would look like the user's
    // edit.
    for (const history of group) {
      const [{ path, before, parents }] = history;
      const found = valueAt(root, path);
      if (sameJson(found, before)) continue;
      const renamedTo = formerKey(writes, path);
      const isDeletion = before === undefined && renamedTo === undefined;
      if (
        !current ||
        !isResultOf(history, found, sameJson) ||
        (isDeletion && removalLosesComment(current, target.syntax, path))
      ) {
        leftovers.push({ target, path, problem: 'entry-changed', backup });
        continue;
      }
      groupEdits = [
        ...groupEdits.filter((edit) => !('path' in edit && startsWith(edit.path, path))),
        before === undefined
          ? { kind: 'remove', target, path, keptParents: parents, renamedTo }
          : { kind: 'set', target, path, value: before },
      ];
      if (history === group.at(-1)) break;
      const step = before === undefined ? { path: removedPath(root, path, parents) } : { path, value: before };
      root = objectAt(withChanges(root, [step]), []);
    }
    edits.push(...groupEdits);
  }
  return { edits, leftovers, staysMended: current && writes.some(({ mended }) => mended) ? target.file : undefined };
}

function groupByEntry(histories: readonly EntryHistory[]): Iterable<readonly EntryHistory[]> {
  const changed = new Set(histories.map(([{ path }]) => JSON.stringify(path)));
  const outermost = ([{ path }]: EntryHistory): string =>
    JSON.stringify(prefixesOf(path).find((keys) => changed.has(JSON.stringify(keys))));
  return groupBy(histories, outermost).values();
}

function formerKey(writes: FileHistory, path: KeyPath): string | undefined {
  return writes
    .flatMap(({ entries }) => entries)
    .find((entry) => entry.renamedTo !== undefined && sameJson(entry.path.with(-1, entry.renamedTo), path))
    ?.path.at(-1);
}
