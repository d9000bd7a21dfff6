import { EditError } from '../config-file/edit-error.ts';
import { removeValue, setValue } from '../config-file/edit.ts';
import { mendConfig } from '../config-file/mend.ts';
import { readConfig } from '../config-file/read.ts';
import { sameJson } from '../config-file/values.ts';
import type { Mend } from '../model/damage.ts';
import type { Edit } from '../model/edit.ts';
import { valueAt, type Json, type KeyPath } from '../model/json.ts';
import type { Syntax } from '../model/syntax.ts';
import { ChangeError, type EditFailure } from './problem.ts';
import { revealed } from './values.ts';

/** With `keptParents`, a removal takes with it the empty parents below that many keys. */
export type DraftEdit = Edit & { readonly keptParents?: number };

/** An edit with what it did. The values hold tokens in the clear; a missing one means that there is no entry. */
export interface Step {
  readonly edit: DraftEdit;
  readonly before?: Json;
  readonly after?: Json;
  /** How many of the entry's parents were there before. */
  readonly parents?: number;
  readonly mends?: readonly Mend[];
}

/** A file's content after some edits, with a step for each one that changed it. No bytes: no file. */
export interface Edited {
  readonly bytes: Buffer | undefined;
  readonly steps: readonly Step[];
}

type Attempt<Value> = ({ readonly ok: true } & Value) | { readonly ok: false; readonly cause: EditFailure };

export function applyEdits(start: Edited, edits: readonly DraftEdit[]): Attempt<Edited> {
  let edited: Attempt<Edited> = { ...start, ok: true };
  for (const edit of edits) if (edited.ok) edited = applyEdit(edited, edit);
  return edited;
}

/** Takes the planned steps on a file that may have been rewritten since, unless one of their entries was changed too. */
export function replay(bytes: Buffer | undefined, planned: readonly Step[]): Edited {
  const edited = applyEdits(
    { bytes, steps: [] },
    planned.map(({ edit }) => edit),
  );
  const isAsPlanned = (step: Step): boolean =>
    planned.some(
      ({ edit, before, mends }) =>
        edit === step.edit && sameJson(before, step.before) && mends?.length === step.mends?.length,
    );
  if (!edited.ok || !edited.steps.every(isAsPlanned)) throw new ChangeError('changed-meanwhile');
  return edited;
}

export function readValue(
  bytes: Buffer | undefined,
  syntax: Syntax,
  path: KeyPath,
): Attempt<{ value?: Json; parents: number }> {
  if (!bytes) return { ok: true, parents: 0 };
  const config = readConfig(bytes, syntax);
  if (!config.ok) return { ok: false, cause: config.damage.cause };
  const parents = path.slice(1).filter((_, depth) => valueAt(config.value, path.slice(0, depth + 1)) !== undefined);
  return { ok: true, value: valueAt(config.value, path), parents: parents.length };
}

function applyEdit({ bytes, steps }: Edited, edit: DraftEdit): Attempt<Edited> {
  const { syntax } = edit.target;
  const found = readValue(bytes, syntax, edit.kind === 'mend' ? [] : edit.path);
  if (edit.kind === 'mend') {
    const mended = bytes && mendConfig(bytes, syntax);
    if (mended && !mended.bytes.equals(bytes)) {
      return { ok: true, bytes: mended.bytes, steps: [...steps, { edit, mends: mended.mends }] };
    }
    return found.ok ? { ok: true, bytes, steps } : found;
  }
  if (!found.ok) return found;

  const after = edit.kind === 'set' ? revealed(edit.value) : undefined;
  if (sameJson(found.value, after)) return { ok: true, bytes, steps };
  try {
    const written =
      after === undefined
        ? bytes && removeValue(bytes, syntax, edit.path, edit.keptParents)
        : setValue(bytes, syntax, edit.path, after);
    return {
      ok: true,
      bytes: written,
      steps: [...steps, { edit, before: found.value, after, parents: found.parents }],
    };
  } catch (error) {
    if (!(error instanceof EditError)) throw error;
    return { ok: false, cause: 'not-editable' };
  }
}
