import type { Change } from '../../changes/apply.ts';
import type { Problem } from '../../changes/problem.ts';
import type { Step } from '../../changes/step.ts';
import { changeMessages } from '../../messages/changes/changes.ts';
import { describeMend } from '../../messages/changes/damage.ts';
import { isFileEdit, OWN_FILES, type FileTarget } from '../../model/edit.ts';
import type { View } from '../view.ts';
import { diffEntry } from './entry-diff.ts';
import type { ChangeView } from './json.ts';
import { summarise } from './summary.ts';

type ChangeDescription = Pick<ChangeView, 'action' | 'path' | 'command' | 'folder' | 'summary' | 'diff'>;

/** The most syntax repairs to list per file. Every line may need one, e.g. if indented with full-width spaces. */
const MAX_MENDS_SHOWN = 20;

export function describeChange(view: View, { step, ...outcome }: Change): ChangeView {
  const summary = summarise(view.language, step, view.keepDetail !== undefined);
  const what = { ...describeStep(view, step), ...(summary.length > 0 && { summary }) };
  return describeFileChange(view, step.edit.target, what, outcome);
}

export function describeFileChange(
  view: View,
  { file, owner, scope }: FileTarget,
  what: ChangeDescription,
  { applied, backup, problem }: { applied: boolean; backup?: string; problem?: Problem },
): ChangeView {
  const error = problem && { code: problem, message: changeMessages[view.language].problems[problem] };
  const whose = owner === OWN_FILES ? { own: true } : { client: owner === 'studio' ? undefined : owner };
  return view.mask({ file, ...whose, scope, ...what, applied, backup, error });
}

function describeStep({ language }: View, { edit, before, after, mends = [] }: Step): ChangeDescription {
  if (isFileEdit(edit)) return { action: edit.kind, diff: [] };
  if (edit.kind === 'mend') {
    const shown = mends.slice(0, MAX_MENDS_SHOWN).map((mend) => describeMend(language, mend));
    const rest = mends.length > shown.length ? [changeMessages[language].moreMends(mends.length - shown.length)] : [];
    return { action: 'mend', diff: [...shown, ...rest].map((line) => `* ${line}`) };
  }
  const entry = { path: edit.path, diff: diffEntry(edit.path, before, after) };
  if (edit.kind === 'set') return { action: before === undefined ? 'add' : 'update', ...entry };
  const { command } = edit;
  const line = command && { command: [command.program, ...command.args].join(' '), folder: command.folder };
  return { action: 'remove', ...entry, ...line };
}
