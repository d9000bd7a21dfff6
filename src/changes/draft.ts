import type { Edit, EditTarget } from '../model/edit.ts';
import type { Host } from '../platform/host.ts';
import { isSamePath } from '../platform/paths.ts';
import { realFileOf } from '../platform/real-file.ts';
import { overlaidHost } from './overlay.ts';
import type { EditFailure } from './problem.ts';
import { applyEdits, type Edited } from './step.ts';
import { isSameKeyPath } from './values.ts';

/** Changes that exist only in memory. */
export interface Draft {
  readonly host: Host;
  readonly files: readonly DraftFile[];
}

export interface DraftFile extends Edited {
  /** That of its first edit. */
  readonly target: EditTarget;
  readonly realFile: string;
  /** What the file held when the plan was made. */
  readonly original: Buffer | undefined;
}

type Drafted =
  | { readonly ok: true; readonly draft: Draft }
  | { readonly ok: false; readonly file: string; readonly cause: EditFailure };

export function emptyDraft(host: Host): Draft {
  return { host, files: [] };
}

/** Adds all of the edits or none. One that changes nothing is dropped. */
export function withEdits(draft: Draft, edits: readonly Edit[]): Drafted {
  let drafted: Drafted = { ok: true, draft };
  for (const edit of edits) if (drafted.ok) drafted = withEdit(drafted.draft, edit);
  return drafted;
}

/** The host as it would be after the draft, to judge it again. */
export function draftHost(draft: Draft): Host {
  return overlaidHost(draft.host, draft.files);
}

export function isEmpty(draft: Draft): boolean {
  return draft.files.length === 0;
}

function withEdit({ host, files }: Draft, edit: Edit): Drafted {
  const { target } = edit;
  const realFile = realFileOf(host, target.file);
  const index = files.findIndex((each) => isSamePath(host, each.realFile, realFile));
  let file = files[index];
  if (!file) {
    const read = host.files.read(target.file);
    if (read.kind === 'unreadable') return { ok: false, file: target.file, cause: read.cause };
    const original = read.kind === 'file' ? read.bytes : undefined;
    file = { target, realFile, original, bytes: original, steps: [] };
  }

  const edited = extend(file, edit);
  if (!edited.ok) return { ok: false, file: target.file, cause: edited.cause };
  const changed = { ...file, bytes: edited.bytes, steps: edited.steps };
  const all = index === -1 ? [...files, changed] : files.with(index, changed);
  return { ok: true, draft: { host, files: all.filter(({ steps }) => steps.length > 0) } };
}

/** A second edit of an entry replaces the first, so that the plan shows each entry once, as it is and as it will be. */
function extend(file: DraftFile, edit: Edit): ReturnType<typeof applyEdits> {
  const edited = applyEdits(file, [edit]);
  if (!edited.ok || edit.kind === 'mend' || edited.steps.length === file.steps.length) return edited;
  const standing = file.steps
    .map((step) => step.edit)
    .filter((earlier) => earlier.kind === 'mend' || !isSameKeyPath(earlier.path, edit.path));
  if (standing.length === file.steps.length) return edited;
  return applyEdits({ bytes: file.original, steps: [] }, [...standing, edit]);
}
