import { sameJson, startsWith } from '../config-file/values.ts';
import type { SharingCause } from '../model/damage.ts';
import { isFileEdit, type Edit, type FileTarget } from '../model/edit.ts';
import { groupBy } from '../model/group-by.ts';
import type { Host } from '../platform/host.ts';
import { pathKey } from '../platform/paths.ts';
import { isLink, realFileOf } from '../platform/real-file.ts';
import { once } from '../platform/remembering.ts';
import { MAX_WHOLE_FILE_BYTES } from './disk.ts';
import { overlaidHost } from './overlay.ts';
import type { EditFailure } from './problem.ts';
import { applyEdits, type Edited } from './step.ts';

/** Planned changes to files, held in memory until they are written. */
export interface Draft {
  readonly host: Host;
  readonly files: readonly DraftFile[];
}

export interface DraftFile extends Edited {
  readonly target: FileTarget;
  readonly realFile: string;
  /** What the file held when the plan was made. */
  readonly original: Buffer | undefined;
}

type Drafted =
  | { readonly ok: true; readonly draft: Draft }
  | { readonly ok: false; readonly file: string; readonly cause: EditFailure; readonly sharing?: SharingCause };

export function emptyDraft(host: Host): Draft {
  return { host, files: [] };
}

/** Adds the edits to the planned changes, or none of them if one fails. An edit that changes nothing is dropped. */
export function withEdits(draft: Draft, edits: readonly Edit[]): Drafted {
  const { host } = draft;
  const realOf = once((file) => realFileOf(host, file));
  const files = new Map(draft.files.map((file) => [pathKey(host, file.realFile), file]));
  for (const [realFile, ofFile] of groupBy(edits, ({ target }) => realOf(target.file))) {
    const key = pathKey(host, realFile);
    const file = files.get(key) ?? uneditedFile(host, realFile, ofFile[0]);
    if ('cause' in file) return { ok: false, file: ofFile[0].target.file, cause: file.cause };
    const edited = extend(file, ofFile);
    if (!edited.ok) return { ...edited, file: ofFile[0].target.file };
    if (edited.steps.length > 0) files.set(key, { ...file, bytes: edited.bytes, steps: edited.steps });
    else files.delete(key);
  }
  return { ok: true, draft: { host, files: [...files.values()] } };
}

/** A view of the computer in which files read as if the planned changes were written, so they can be diagnosed. */
export function draftHost(draft: Draft): Host {
  return overlaidHost(draft.host, draft.files);
}

export function isEmpty(draft: Draft): boolean {
  return draft.files.length === 0;
}

function uneditedFile(host: Host, realFile: string, firstEdit: Edit): DraftFile | { cause: EditFailure } {
  const { target } = firstEdit;
  const isWhole = isFileEdit(firstEdit);
  if (isWhole && isLink(host, target.file)) return { cause: 'not-editable' };
  const read = host.files.read(target.file, isWhole ? MAX_WHOLE_FILE_BYTES : undefined);
  if (read.kind === 'unreadable') return { cause: read.cause };
  const original = read.kind === 'file' ? read.bytes : undefined;
  return { target, realFile, original, bytes: original, steps: [] };
}

/** Adds edits to a planned file. A second edit of one setting replaces the first, so the plan shows it only once. */
function extend(file: DraftFile, edits: readonly Edit[]): ReturnType<typeof applyEdits> {
  const edited = applyEdits(file, edits);
  if (!edited.ok) return edited;
  const all = edited.steps.map((step) => step.edit);
  const latest = new Map(all.map((edit) => [replacementKey(edit), edit]));
  if (latest.size === all.length) return edited;
  const remaining = all.filter((edit) => latest.get(replacementKey(edit)) === edit);
  return applyEdits({ bytes: file.original, steps: [] }, withoutEditsInsideRenames(remaining));
}

/** Of two edits to a file that have the same key, the later replaces the earlier. Each syntax repair has its own key. */
function replacementKey(edit: Edit): string | Edit {
  if (isFileEdit(edit)) return 'whole file';
  return edit.kind === 'mend' ? edit : JSON.stringify(edit.path);
}

/**
 * When a server entry is renamed, drops the earlier edits to its fields, which the `set` of the whole entry includes.
 * Those edits would separate the old key's removal from the new key's `set`, and the entry's comments survive a rename
 * only if these two are applied together.
 */
function withoutEditsInsideRenames(edits: readonly Edit[]): readonly Edit[] {
  const renamed = edits.flatMap((edit) =>
    edit.kind === 'remove' && edit.renamedTo !== undefined ? [edit.path.with(-1, edit.renamedTo)] : [],
  );
  return renamed.reduce((kept, path) => {
    const written = kept.findIndex((edit) => edit.kind === 'set' && sameJson(edit.path, path));
    return kept.filter((edit, index) => index >= written || !('path' in edit && startsWith(edit.path, path)));
  }, edits);
}
