import { plannedChanges } from '../../changes/apply.ts';
import { isEmpty, type Draft } from '../../changes/draft.ts';
import { eraseFolder, ownFolders, type OwnFolder } from '../../changes/own-data.ts';
import type { Problem } from '../../changes/problem.ts';
import { applyInRun } from '../../changes/run.ts';
import { changeMessages } from '../../messages/changes/changes.ts';
import { consentMessages } from '../../messages/changes/consent.ts';
import { undoMessages } from '../../messages/commands/undo.ts';
import { uninstallMessages } from '../../messages/commands/uninstall.ts';
import { extensionMessages } from '../../messages/extension.ts';
import { OWN_FILES } from '../../model/edit.ts';
import { EXIT } from '../../model/exit.ts';
import { changesJson, type ChangeView } from '../../report/change/json.ts';
import { appliedText, changesResult, planText, retryStep, unconsentedResult } from '../../report/change/text.ts';
import { viewChange, viewFileChange } from '../../report/change/view.ts';
import type { Result } from '../../report/view.ts';
import type { ConsentOptions } from '../changing/consent.ts';
import { createPlanner } from '../changing/planner.ts';
import { studioGuard } from '../changing/studio-guard.ts';
import type { Context } from '../context.ts';
import { lookAtStudio } from '../look-at-studio.ts';
import { readPast } from './past.ts';
import { planRemoval, type Notes } from './plan.ts';
import { findRemains, type Remains } from './remains.ts';
import { survey } from './survey.ts';

export async function uninstall(context: Context, options: ConsentOptions): Promise<Result> {
  const { host, terminal, style } = context;
  const { yes, dryRun } = options;
  const text = uninstallMessages[context.language];
  terminal.print(`${style.mark('warn')} ${text.warning}\n`);

  const { link } = await lookAtStudio(context, { bind: false });
  const planner = createPlanner(context, options);
  const past = readPast(host);
  const found = survey(host, past, link);
  const notes = await planRemoval(context, planner, { ...found, past, link }, options);
  const draft = planner.draft();
  const expected = findRemains(planner.outcome().host, past, link, found.files);
  const erasable = ({ needsJournal, relayUsers }: Remains): OwnFolder[] =>
    // If the undo records stay, so does our relay, because `undo` could restore a config that starts the relay.
    needsJournal ? [] : ownFolders(host).filter(({ kind }) => kind !== 'relay' || relayUsers.length === 0);
  const planned = [
    ...plannedChanges(draft).map((change) => viewChange(context, change)),
    ...erasable(expected).map((own) => viewFolder(context, own)),
  ];
  if (planned.length === 0) return ending(context, [], notes, expected);

  terminal.print(planText(context, planned));
  if (dryRun || !(yes || (terminal.interactive && (await terminal.confirm(text.confirm, false))))) {
    const command = context.cli('uninstall --yes');
    const shown = unconsentedResult(context, planned, { dryRun, asked: terminal.interactive, command });
    const lines = [...noteLines(context, notes), ...remainsLines(context, expected), shown.text];
    return { ...shown, text: lines.join('\n') };
  }

  const changes = await write(context, draft);
  // The config files are read again, since a running agent app may have written Studio's entry back.
  const remains = findRemains(host, past, link, found.files);
  // After a failure the undo records are kept, so that the next `uninstall` still knows which files we created.
  if (changes.some(({ applied }) => !applied)) return ending(context, changes, notes, remains);
  const erased: ChangeView[] = [];
  const agreed = erasable({ ...remains, needsJournal: remains.needsJournal || expected.needsJournal });
  for (const own of agreed) erased.push(viewFolder(context, own, { problem: await eraseFolder(own) }));
  return ending(context, [...changes.map((change) => ({ ...change, backup: undefined })), ...erased], notes, remains);
}

async function write(context: Context, draft: Draft): Promise<ChangeView[]> {
  if (isEmpty(draft)) return [];
  const done = await context.terminal.busy(changeMessages[context.language].writing, () =>
    applyInRun(draft, { command: 'uninstall' }, studioGuard(context)),
  );
  return done.map((change) => viewChange(context, change));
}

function viewFolder(context: Context, { kind, folder }: OwnFolder, tried?: { problem?: Problem }): ChangeView {
  const what = { action: 'discard', summary: [uninstallMessages[context.language][kind]], diff: [] } as const;
  const fate = { applied: tried !== undefined && !tried.problem, ...tried };
  return viewFileChange(context, { file: folder, owner: OWN_FILES }, what, fate);
}

function ending(context: Context, changes: readonly ChangeView[], notes: Notes, remains: Remains): Result {
  const text = uninstallMessages[context.language];
  const done = changes.length > 0 ? [appliedText(context, changes), ''] : [];
  if (changes.some(({ applied }) => !applied))
    return changesResult(context, { outcome: 'failed', changes, lines: done, next: retryStep(context, 'uninstall') });

  const lines = [...done, ...noteLines(context, notes), ...remainsLines(context, remains)];
  const outcome = changes.length > 0 ? 'changed' : 'unchanged';
  const steps = remainingSteps(context, remains);
  if (steps.length === 0) {
    const byHand = pluginLines(context, notes).join('\n');
    const closing = changes.length > 0 ? [text.done] : byHand ? [] : [text.nothing];
    const next = byHand ? ({ who: 'author', step: byHand } as const) : undefined;
    const json = changesJson(outcome, changes, next);
    return { ...changesResult(context, { outcome, changes, lines: [...lines, ...closing] }), json };
  }
  const next = { who: 'author', step: [...authorsLines(context, notes), ...steps].join('\n') } as const;
  const json = changesJson(changes.length > 0 ? outcome : 'needs-author', changes, next);
  return { ...changesResult(context, { outcome, changes, lines }), exit: EXIT.failed, json };
}

function noteLines(context: Context, notes: Notes): string[] {
  const text = uninstallMessages[context.language];
  const { rules, otherServers, saved } = context.mask(notes);
  return [
    ...rules.map((file) => text.ruleStays(file)),
    ...otherServers.map(({ name, file }) => text.otherServer(name, file)),
    ...saved.map(({ file, copy }) => text.saved(file, copy)),
    ...pluginLines(context, notes),
    ...authorsLines(context, notes),
  ].map((line) => `${context.style.mark('note')} ${line}`);
}

function pluginLines({ language, mask }: Context, { plugins }: Notes): string[] {
  const { extensionStays, pluginStays } = extensionMessages[language];
  return mask(plugins).map(({ app, name, isExtension }) => (isExtension ? extensionStays : pluginStays(app, name)));
}

function authorsLines({ language, mask }: Context, { authorsEntries, couldAsk }: Notes): string[] {
  const lines = mask(authorsEntries).map((file) => uninstallMessages[language].authorsStays(file));
  return lines.length > 0 && !couldAsk ? [...lines, consentMessages[language].needsTerminal] : lines;
}

function remainsLines(context: Context, remains: Remains): string[] {
  const { language, mask, style } = context;
  const { relayUsers } = remains;
  return [
    ...(relayUsers.length > 0 ? [`${style.mark('note')} ${undoMessages[language].relayStays(mask(relayUsers))}`] : []),
    ...remainingSteps(context, remains).map((step) => `${style.mark('warn')} ${step.replaceAll('\n', '\n  ')}`),
  ];
}

function remainingSteps({ language, mask }: Context, { files, unreadRecords, needsJournal }: Remains): string[] {
  const text = uninstallMessages[language];
  const steps = [
    ...(files.length > 0 ? [text.remain(mask(files))] : []),
    ...(unreadRecords.length > 0 ? [text.unreadRecords(mask(unreadRecords))] : []),
  ];
  return needsJournal ? [`${steps.join('\n')}\n${text.journalStays}`] : steps;
}
