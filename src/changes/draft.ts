import { sameJson, startsWith } from '../config-file/values.ts';
import type { SharingCause } from '../model/damage.ts';
import { isFileEdit, type Edit, type FileTarget } from '../model/edit.ts';
import { groupBy } from '../model/group-by.ts';
import type { Host } from '../platform/host.ts';
import { pathKey } from '../platform/paths.ts';
import { isLink, realFileOf } from '../platform/real-file.ts';
import { memoize } from '../platform/remembering.ts';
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
  readonly original: Buffer | undefined;
}

type Drafted =
  | { readonly ok: true; readonly draft: Draft }
  | { readonly ok: false; readonly file: string; readonly cause: EditFailure; readonly sharing?: SharingCause };

export function emptyDraft(host: Host): Draft {
  return { host, files: [] };
}

/** Adds edits to the planned changes. If one edit fails, none is added. An edit that changes nothing is dropped. */
export function withEdits(draft: Draft, edits: readonly Edit[]): Drafted {
  const { host } = draft;
  const realOf = memoize((file) => realFileOf(host, file));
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

/** Returns a `Host` whose files read as if the planned changes were written, so the result can be checked first. */
export function draftHost(draft: Draft): Host {
  return overlaidHost(draft.host, draft.files);
}

export function isEmptyDraft(draft: Draft): boolean {
  return draft.files.length === 0;
}

function uneditedFile(host: Host, realFile: string, firstEdit: Edit): DraftFile | { cause: EditFailure } {
  const { target } = firstEdit;
  const isWhole = isFileEdit(firstEdit);
  if (isWhole && isLink(host, target.file)) return { cause: 'not-editable' };
  const read = host.files.read(target.file, isWhole ? MAX_WHOLE_FILE_BYTES : undefined);
  if (read.kind === 'unreadable') return { cause: read.cause };
  return { target, realFile, original: read.bytes, bytes: read.bytes, steps: [] };
}

/** Adds edits to a file's planned changes. A second edit of a setting replaces the first, so the user sees only one. */
function extend(file: DraftFile, edits: readonly Edit[]): ReturnType<typeof applyEdits> {
  const edited = applyEdits(file, edits);
  if (!edited.ok) return edited;
  const all = edited.steps.map((step) => step.edit);
  const latest = new Map(all.map((edit) => [replacementKey(edit), edit]));
  if (latest.size === all.length) return edited;
  const remaining = all.filter((edit) => latest.get(replacementKey(edit)) === edit);
  return applyEdits({ bytes: file.original, steps: [] }, withoutEditsInsideRenames(remaining));
}

/** Returns a key that is equal for edits of the same setting or whole file. Each syntax repair has a unique key. */
function replacementKey(edit: Edit): string | Edit {
  if (isFileEdit(edit)) return 'whole file';
  return edit.kind === 'mend' ? edit : JSON.stringify(edit.path);
}

/**
 * Drops the edits made to a server entry before it was renamed. The edit that creates the renamed entry already
 * includes their values, and applying them too would lose the user's comments.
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
