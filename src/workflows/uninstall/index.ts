import { plannedChanges } from '../../changes/apply.ts';
import { isEmptyDraft, type Draft } from '../../changes/draft.ts';
import { eraseFolder, ownFolders, type OwnFolder } from '../../changes/own-data.ts';
import type { Problem } from '../../changes/problem.ts';
import { writeAndRecord } from '../../changes/run.ts';
import { changeMessages } from '../../messages/changes/changes.ts';
import { uninstallMessages } from '../../messages/commands/uninstall.ts';
import { OWN_FILES } from '../../model/edit.ts';
import type { ChangeView } from '../../report/change/json.ts';
import { planText, unconsentedResult } from '../../report/change/text.ts';
import { describeChange, describeFileChange } from '../../report/change/view.ts';
import { leftoverLines, uninstallResult, type Remains } from '../../report/uninstall.ts';
import type { Result } from '../../report/view.ts';
import type { ConsentOptions } from '../changing/consent.ts';
import { createPlanner } from '../changing/planner.ts';
import { studioGuard } from '../changing/studio-guard.ts';
import type { Context } from '../context.ts';
import { observeWithSpinner } from '../observe-with-spinner.ts';
import { readPast } from './past.ts';
import { planRemoval } from './plan.ts';
import { findRemains } from './remains.ts';
import { survey } from './survey.ts';

export async function uninstall(context: Context, options: ConsentOptions): Promise<Result> {
  const { host, terminal, style } = context;
  const { yes, dryRun } = options;
  const text = uninstallMessages[context.language];
  terminal.print(`${style.mark('warn')} ${text.warning}\n`);

  const { link } = await observeWithSpinner(context, { bind: false });
  const planner = createPlanner(context, options);
  const past = readPast(host);
  const found = survey(host, past, link);
  const notes = await planRemoval(context, planner, { ...found, past, link }, options);
  const draft = planner.draft();
  const expected = findRemains(planner.outcome().host, past, link, found.files);
  const erasable = ({ needsJournal, relayUsers }: Remains): OwnFolder[] =>
    // If the undo records must stay, keep the relay's folder too: `undo` could restore a config that runs the relay.
    needsJournal ? [] : ownFolders(host).filter(({ kind }) => kind !== 'relay' || relayUsers.length === 0);
  const planned = [
    ...plannedChanges(draft).map((change) => describeChange(context, change)),
    ...erasable(expected).map((own) => describeFolder(context, own)),
  ];
  if (planned.length === 0) return uninstallResult(context, [], notes, expected);

  terminal.print(planText(context, planned));
  if (dryRun || !(yes || (terminal.interactive && (await terminal.confirm(text.confirm, false))))) {
    const command = context.cli('uninstall --yes');
    const shown = unconsentedResult(context, planned, { dryRun, asked: terminal.interactive, command });
    return { ...shown, text: [...leftoverLines(context, notes, expected), shown.text].join('\n') };
  }

  const changes = await write(context, draft);
  // The config files are read again, since a running agent app may have written Studio's entry back.
  const remains = findRemains(host, past, link, found.files);
  // If any change failed, keep the undo records, so that the next `uninstall` still knows which files we created.
  if (changes.some(({ applied }) => !applied)) return uninstallResult(context, changes, notes, remains);
  const erased: ChangeView[] = [];
  const agreed = erasable({ ...remains, needsJournal: remains.needsJournal || expected.needsJournal });
  for (const own of agreed) erased.push(describeFolder(context, own, { problem: await eraseFolder(own) }));
  return uninstallResult(
    context,
    [...changes.map((change) => ({ ...change, backup: undefined })), ...erased],
    notes,
    remains,
  );
}

async function write(context: Context, draft: Draft): Promise<ChangeView[]> {
  if (isEmptyDraft(draft)) return [];
  const done = await context.terminal.busy(changeMessages[context.language].writing, () =>
    writeAndRecord(draft, { command: 'uninstall' }, studioGuard(context)),
  );
  return done.map((change) => describeChange(context, change));
}

function describeFolder(context: Context, { kind, folder }: OwnFolder, tried?: { problem?: Problem }): ChangeView {
  const what = { action: 'discard', summary: [uninstallMessages[context.language][kind]], diff: [] } as const;
  const fate = { applied: tried !== undefined && !tried.problem, ...tried };
  return describeFileChange(context, { file: folder, owner: OWN_FILES }, what, fate);
}
