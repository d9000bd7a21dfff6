import { plannedChanges } from '../../changes/apply.ts';
import { isEmptyDraft, type Draft } from '../../changes/draft.ts';
import { writeAndRecord, type Run } from '../../changes/run.ts';
import { changeMessages } from '../../messages/changes/changes.ts';
import type { ChangeView } from '../../report/change/json.ts';
import { appliedText, planText } from '../../report/change/text.ts';
import { describeChange } from '../../report/change/view.ts';
import type { Context } from '../context.ts';
import { studioGuard } from './studio-guard.ts';

interface CommitOptions {
  readonly command: Run['command'];
  readonly consent: 'given' | 'ask';
  readonly dryRun: boolean;
  /** Studio's old and new port, if the port was changed. They are recorded so that `undo` can change it back. */
  readonly portMove?: { readonly from: number; readonly to: number };
}

export interface Commit {
  readonly outcome: 'changed' | 'unchanged' | 'needs-consent' | 'failed';
  readonly changes: ChangeView[];
}

/** Shows the planned changes, asks for consent and writes them. The caller must explain a `needs-consent` outcome. */
export async function commitDraft(context: Context, draft: Draft, options: CommitOptions): Promise<Commit> {
  const changes = showPlan(context, draft);
  const mayWrite = isEmptyDraft(draft) || (await isAgreed(context, changeMessages[context.language].confirm, options));
  return mayWrite ? writeDraft(context, draft, options) : { outcome: 'needs-consent', changes };
}

export function showPlan(context: Context, draft: Draft): ChangeView[] {
  const planned = plannedChanges(draft).map((change) => describeChange(context, change));
  if (planned.length > 0) context.terminal.print(planText(context, planned));
  return planned;
}

export async function isAgreed(
  { terminal }: Context,
  question: string,
  { consent, dryRun }: Pick<CommitOptions, 'consent' | 'dryRun'>,
): Promise<boolean> {
  if (dryRun) return false;
  return consent === 'given' || (terminal.interactive && terminal.confirm(question, true));
}

/** Writes the planned changes and prints the result. The caller must already have the user's consent. */
export async function writeDraft(
  context: Context,
  draft: Draft,
  { command, portMove }: Pick<CommitOptions, 'command' | 'portMove'>,
): Promise<Commit> {
  const { terminal, profile } = context;
  const text = changeMessages[context.language];
  const run = (context.run.journal ??= { command, guided: context.menuItem ? true : undefined });
  if (portMove) run.portMove = { profileDir: profile.dir, from: run.portMove?.from ?? portMove.from, to: portMove.to };
  if (isEmptyDraft(draft)) return { outcome: 'unchanged', changes: [] };

  const done = await terminal.busy(text.writing, () => writeAndRecord(draft, run, studioGuard(context)));
  const changes = done.map((change) => describeChange(context, change));
  const hint =
    !context.menuItem && changes.some(({ applied }) => applied)
      ? [context.style.dim(text.undoHint(context.cli('undo')))]
      : [];
  terminal.print([appliedText(context, changes), ...hint, ''].join('\n'));
  return { outcome: changes.every(({ applied }) => applied) ? 'changed' : 'failed', changes };
}
