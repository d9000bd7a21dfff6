import { EditError } from '../config-file/edit-error.ts';
import { changeValues } from '../config-file/edit.ts';
import { mendConfig } from '../config-file/mend.ts';
import { readConfig } from '../config-file/read.ts';
import { sameJson } from '../config-file/values.ts';
import { SHARING_CAUSES, type Mend, type SharingCause } from '../model/damage.ts';
import { isFileEdit, type Edit, type FileEdit } from '../model/edit.ts';
import { prefixesOf, valueAt, type Json } from '../model/json.ts';
import type { Syntax } from '../model/syntax.ts';
import { ChangeError, type EditFailure } from './problem.ts';
import { isSameContent, withSecretsRevealed } from './values.ts';

/**
 * A planned edit to a file. With `keptParents: N`, removing a key also removes parent keys that become empty, except
 * the outermost N. For example, with N = 1, removing `a.b.c` may remove `b` but never `a`.
 */
export type DraftEdit = Edit & { readonly keptParents?: number };

type MendEdit = DraftEdit & { readonly kind: 'mend' };
type EntryEdit = DraftEdit & { readonly kind: 'set' | 'remove' };

/** One edit to a file, with the edited key's value before and after it. These values hold unmasked tokens. */
export interface Step {
  readonly edit: DraftEdit;
  readonly before?: Json;
  readonly after?: Json;
  /** How many parent keys existed before the edit: for `mcpServers.narraleaf`, 1 if the file had `mcpServers`. */
  readonly parents?: number;
  readonly mends?: readonly Mend[];
  readonly replaced?: Buffer;
}

export interface Edited {
  readonly bytes: Buffer | undefined;
  readonly steps: readonly Step[];
}

type Attempt<Value> =
  | ({ readonly ok: true } & Value)
  | { readonly ok: false; readonly cause: EditFailure; readonly sharing?: SharingCause };

export function applyEdits(start: Edited, edits: readonly DraftEdit[]): Attempt<Edited> {
  let edited: Attempt<Edited> = { ...start, ok: true };
  for (const batch of batchesOf(edits)) {
    if (!edited.ok) break;
    if (Array.isArray(batch)) edited = applyToEntries(edited, batch);
    else edited = batch.kind === 'mend' ? applyMend(edited, batch) : applyToFile(edited, batch);
  }
  return edited;
}

/** Applies planned edits to a file's current content. Throws if a setting that they edit has changed since planning. */
export function replay(bytes: Buffer | undefined, planned: readonly Step[]): Edited {
  const edits = planned.map(({ edit }) => edit);
  const edited = applyEdits({ bytes, steps: [] }, edits);
  const plans = new Map(planned.map((step) => [step.edit, step]));
  const isAsPlanned = ({ edit, before, mends, replaced }: Step): boolean =>
    sameJson(plans.get(edit)?.before, before) &&
    plans.get(edit)?.mends?.length === mends?.length &&
    isSameContent(plans.get(edit)?.replaced, replaced);
  if (!edited.ok || !edited.steps.every(isAsPlanned)) throw new ChangeError('changed-meanwhile');
  return edited;
}

export function renamedTo(edit: Edit): string | undefined {
  return edit.kind === 'remove' ? edit.renamedTo : undefined;
}

function readRoot(bytes: Buffer | undefined, syntax: Syntax): Attempt<{ value?: Json }> {
  if (!bytes) return { ok: true };
  const config = readConfig(bytes, syntax);
  return config.ok ? config : { ok: false, cause: config.damage.cause };
}

/** Groups consecutive edits whose key paths do not overlap, so that the file is parsed only once per group. */
function batchesOf(edits: readonly DraftEdit[]): (MendEdit | FileEdit | [EntryEdit, ...EntryEdit[]])[] {
  const batches: ReturnType<typeof batchesOf> = [];
  const [changed, changedParents] = [new Set<string>(), new Set<string>()];
  for (const edit of edits) {
    if (edit.kind === 'mend' || isFileEdit(edit)) {
      batches.push(edit);
      continue;
    }
    // A removal may also delete the parent keys that it leaves empty, so those keys count as touched by the edit.
    const touched = edit.path.slice(0, (edit.keptParents ?? edit.path.length) + 1);
    const prefixes = prefixesOf(touched).map((keys) => JSON.stringify(keys));
    const pathKey = JSON.stringify(touched);
    const overlaps = changedParents.has(pathKey) || prefixes.some((each) => changed.has(each));
    const lastBatch = batches.at(-1);
    if (Array.isArray(lastBatch) && !overlaps) lastBatch.push(edit);
    else {
      batches.push([edit]);
      changed.clear();
      changedParents.clear();
    }
    changed.add(pathKey);
    for (const each of prefixes) changedParents.add(each);
  }
  return batches;
}

function applyToFile({ bytes, steps }: Edited, edit: FileEdit): Attempt<Edited> {
  const after = edit.kind === 'copy' ? edit.bytes : undefined;
  const isNeedless = isSameContent(bytes, after) && !(edit.kind === 'copy' && edit.evenIfSame);
  return { ok: true, bytes: after, steps: isNeedless ? steps : [...steps, { edit, replaced: bytes }] };
}

function applyMend({ bytes, steps }: Edited, edit: MendEdit): Attempt<Edited> {
  const { syntax } = edit.target;
  const mended = bytes && mendConfig(bytes, syntax, edit.encoding);
  if (mended && !mended.bytes.equals(bytes)) {
    return { ok: true, bytes: mended.bytes, steps: [...steps, { edit, mends: mended.mends }] };
  }
  const root = readRoot(bytes, syntax);
  return root.ok ? { ok: true, bytes, steps } : root;
}

function applyToEntries({ bytes, steps }: Edited, edits: readonly [EntryEdit, ...EntryEdit[]]): Attempt<Edited> {
  const { syntax } = edits[0].target;
  const root = readRoot(bytes, syntax);
  if (!root.ok) return root;

  const added = edits.map((edit) => stepOf(root.value, edit)).filter(({ before, after }) => !sameJson(before, after));
  if (added.length === 0) return { ok: true, bytes, steps };
  try {
    const changes = added.map(({ edit, after }) => ({
      path: edit.path,
      keptParents: edit.keptParents,
      renamedTo: renamedTo(edit),
      value: after,
    }));
    return { ok: true, bytes: changeValues(bytes, syntax, changes), steps: [...steps, ...added] };
  } catch (error) {
    if (!(error instanceof EditError)) throw error;
    return { ok: false, cause: 'not-editable', sharing: SHARING_CAUSES.find((cause) => cause === error.reason) };
  }
}

function stepOf(root: Json | undefined, edit: EntryEdit): Step & { readonly edit: EntryEdit } {
  const { path } = edit;
  return {
    edit,
    before: valueAt(root, path),
    after: edit.kind === 'set' ? withSecretsRevealed(edit.value) : undefined,
    parents: prefixesOf(path.slice(0, -1)).filter((parent) => valueAt(root, parent) !== undefined).length,
  };
}
