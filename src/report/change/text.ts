import { clientName } from '../../clients/index.ts';
import { changeMessages } from '../../messages/changes/changes.ts';
import { planMessages } from '../../messages/changes/plan.ts';
import { reportMessages } from '../../messages/support/report.ts';
import { EXIT } from '../../model/exit.ts';
import { groupBy } from '../../model/group-by.ts';
import { skillFolderOf } from '../../model/of-studio/skill.ts';
import type { ReportFinding } from '../findings.ts';
import { indented } from '../layout.ts';
import type { Result, View } from '../view.ts';
import { changesJson, clientsToRestart, deletesFile, relayFolderOf } from './json.ts';
import type { ChangesJson, ChangeView, NextStep } from './json.ts';
import { plainOutcome, plainPlan } from '../plain/changes.ts';
import { plainOrTechnical } from '../plain/plain-or-technical.ts';

interface Ending extends Pick<ChangesJson, 'outcome' | 'changes' | 'next'> {
  readonly lines?: readonly string[];
}

const MAX_CHANGES_PER_FILE = 20;

export function planText(view: View, changes: readonly ChangeView[]): string {
  const lines = [...groupBy(changes, shownPathOf)].flatMap(([path, ofPath]) => [
    '',
    `${view.style.bold(ownerName(ofPath[0]))}  ${path}`,
    ...indented(linesForPath(view, ofPath)),
  ]);
  return plainOrTechnical(view, [...lines.slice(1), ''].join('\n'), plainPlan(view, changes));
}

export function appliedText(view: View, changes: readonly ChangeView[]): string {
  const { language, style } = view;
  const text = changeMessages[language];
  const deleted = new Set(changes.filter(deletesFile).map(({ file }) => file));
  const blocks = changes.map((change) => {
    const { file, applied, backup, error } = change;
    // A relay file is shown by its folder's path. The folder may outlast the file, so say "changed", not "deleted".
    const isDeleted = deleted.has(file) && !relayFolderOf(change);
    const done = (isDeleted ? planMessages[language].deleted : text.changed)(shownPathOf(change));
    if (applied && shownPathOf(change) !== file) return [`${style.mark('ok')} ${done}`];
    const kept = backup ? [`    ${style.dim(text.backup(backup))}`] : [];
    if (applied) return [`${style.mark('ok')} ${done}`, ...kept];
    const why = error ? [`    ${style.arrow} ${error.message}`] : [];
    return [`${style.mark('fail')} ${text.notChanged(file)}`, ...why, ...kept];
  });
  const byFile = [...new Set(blocks.map((block) => block.join('\n')))].join('\n');
  return plainOrTechnical(view, byFile, plainOutcome(view, changes));
}

export function changesResult(view: View, { outcome, changes, next, lines = [] }: Ending): Result {
  const json = changesJson(outcome, changes, next);
  const restart = restartStep(view, changes);
  const text = [
    ...lines,
    ...(restart ? [restart.step] : []),
    ...(next ? [next.step] : []),
    ...(next?.command ? [`  ${next.command}`] : []),
  ].join('\n');
  return { exit: outcome === 'changed' || outcome === 'unchanged' ? EXIT.ok : EXIT.failed, json, text };
}

export function unconsentedResult(
  view: View,
  changes: readonly ChangeView[],
  { dryRun, asked, command }: { readonly dryRun: boolean; readonly asked: boolean; readonly command: string },
): Result {
  const text = changeMessages[view.language];
  const ending = { outcome: 'needs-consent', changes } as const;
  if (asked && !dryRun) return changesResult(view, { ...ending, lines: [text.declined] });
  const result = changesResult(view, { ...ending, next: { who: 'agent', step: text.needsYes, command } });
  return dryRun ? { ...result, exit: EXIT.ok } : result;
}

export function nextStepOf({ summary, remedy }: ReportFinding): NextStep {
  return { who: 'author', step: remedy ? `${summary}\n${remedy}` : summary };
}

export function retryStep({ language, cli, menuItem }: View, args: string): NextStep {
  const { retry, retryInMenu } = changeMessages[language];
  return menuItem ? { who: 'author', step: retryInMenu(menuItem) } : { who: 'author', step: retry, command: cli(args) };
}

export function restartStep({ language }: View, changes: readonly ChangeView[]): NextStep | undefined {
  const names = clientsToRestart(changes).map((id) => clientName(id));
  return names.length > 0 ? { who: 'author', step: changeMessages[language].restart(names) } : undefined;
}

function shownPathOf(change: ChangeView): string {
  return relayFolderOf(change) ?? skillFolderOf(change.file) ?? change.file;
}

function linesForPath(view: View, changes: readonly [ChangeView, ...ChangeView[]]): string[] {
  const [first] = changes;
  if (relayFolderOf(first)) return [relayLine(view, changes)];
  if (shownPathOf(first) !== first.file) return skillLines(view, changes);
  const lines = changes.slice(0, MAX_CHANGES_PER_FILE).flatMap((change) => changeLines(view, change));
  const more = changes.length - MAX_CHANGES_PER_FILE;
  return more > 0 ? [...lines, reportMessages[view.language].moreChanges(more)] : lines;
}

function relayLine({ language }: View, changes: readonly ChangeView[]): string {
  const doing = (['copy', 'restore'] as const).find((each) => changes.some(({ action }) => action === each));
  return planMessages[language].relay[doing ?? 'delete'];
}

function skillLines({ language }: View, changes: readonly ChangeView[]): string[] {
  const { skill } = planMessages[language];
  const doing = ({ action }: ChangeView): keyof typeof skill =>
    action === 'copy' || action === 'restore' ? action : 'delete';
  return [...groupBy(changes, doing).values()].map((files) => skill[doing(files[0])](files.length));
}

function ownerName({ client, own }: ChangeView): string {
  if (!client) return own ? 'narraleaf' : 'Studio';
  return clientName(client);
}

function changeLines({ language, style }: View, change: ChangeView): string[] {
  const text = changeMessages[language];
  const { action, path = [], command, folder, summary = [], diff } = change;
  const heading = text.actions[action](path.join('.'));
  const paint = (line: string): string => {
    if (line.startsWith('+')) return style.colour('ok', line);
    return line.startsWith('-') ? style.colour('fail', line) : line;
  };
  const keyLine = path.length > 0 ? [style.dim(heading)] : [];
  return [
    ...(summary.length > 0 ? [...summary, ...keyLine] : [heading]),
    ...(command && folder ? [text.byCommand(command, folder, ownerName(change))] : []),
    ...mergeIdenticalPairs(diff, planMessages[language].replaced).map((line) => `  ${paint(line)}`),
  ];
}

/** Merges a diff's `-` and `+` lines if they read the same, as when an old and a new token both print as `<hidden>`. */
function mergeIdenticalPairs(diff: readonly string[], replaced: string): string[] {
  const isPair = (index: number): boolean =>
    diff[index]?.startsWith('- ') === true && diff[index + 1] === diff[index].replace('-', '+');
  return diff.flatMap((line, index) => {
    if (isPair(index)) return [];
    return isPair(index - 1) ? `${line} ${replaced}` : line;
  });
}
