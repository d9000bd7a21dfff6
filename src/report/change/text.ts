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
import { plainly } from '../plain/plainly.ts';

interface Ending extends Pick<ChangesJson, 'outcome' | 'changes' | 'next'> {
  readonly lines?: readonly string[];
}

const MAX_CHANGES_PER_FILE = 20;

/** Renders the planned changes, grouped by file. */
export function planText(view: View, changes: readonly ChangeView[]): string {
  const lines = [...groupBy(changes, shownPathOf)].flatMap(([path, ofPath]) => [
    '',
    `${view.style.bold(ownerName(ofPath[0]))}  ${path}`,
    ...indented(linesForPath(view, ofPath)),
  ]);
  return plainly(view, [...lines.slice(1), ''].join('\n'), plainPlan(view, changes));
}

/** Renders which files were changed, with their backups, and which were not, with the reason. */
export function appliedText(view: View, changes: readonly ChangeView[]): string {
  const { language, style } = view;
  const text = changeMessages[language];
  const deleted = new Set(changes.filter(deletesFile).map(({ file }) => file));
  const blocks = changes.map((change) => {
    const { file, applied, backup, error } = change;
    // The files of our stdio relay are reported by their folder's path. That folder may remain after one file is
    // deleted, so those files are reported as "changed", never as "deleted".
    const isDeleted = deleted.has(file) && !relayFolderOf(change);
    const done = (isDeleted ? planMessages[language].deleted : text.changed)(shownPathOf(change));
    if (applied && shownPathOf(change) !== file) return [`${style.mark('ok')} ${done}`];
    const kept = backup ? [`    ${style.dim(text.backup(backup))}`] : [];
    if (applied) return [`${style.mark('ok')} ${done}`, ...kept];
    const why = error ? [`    ${style.arrow} ${error.message}`] : [];
    return [`${style.mark('fail')} ${text.notChanged(file)}`, ...why, ...kept];
  });
  const byFile = [...new Set(blocks.map((block) => block.join('\n')))].join('\n');
  return plainly(view, byFile, plainOutcome(view, changes));
}

/** The final output of a command that changes files: `lines`, the clients to restart, and the next step. */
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

/**
 * Builds the output for changes that were shown but not approved, which exits 0 only in a dry run. `command` is the
 * command line that would apply the changes.
 */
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

/** Turns a finding's summary and remedy into the next step for the user. */
export function nextStepOf({ summary, remedy }: ReportFinding): NextStep {
  return { who: 'author', step: remedy ? `${summary}\n${remedy}` : summary };
}

/** The step that tells the user to retry after a failed write. `args` are the arguments that repeat the command. */
export function retryStep({ language, cli, menuItem }: View, args: string): NextStep {
  const { retry, retryInMenu } = changeMessages[language];
  return menuItem ? { who: 'author', step: retryInMenu(menuItem) } : { who: 'author', step: retry, command: cli(args) };
}

/** The step that tells the user to restart the changed clients. Undefined when no client's file was changed. */
export function restartStep({ language }: View, changes: readonly ChangeView[]): NextStep | undefined {
  const names = clientsToRestart(changes).map((id) => clientName(id));
  return names.length > 0 ? { who: 'author', step: changeMessages[language].restart(names) } : undefined;
}

/** The path to show for a changed file. Files of an agent skill or of our stdio relay are shown by their folder. */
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

/** Merges a `-` and `+` line that read the same, as an old and a new token do once both are masked. */
function mergeIdenticalPairs(diff: readonly string[], replaced: string): string[] {
  const isPair = (index: number): boolean =>
    diff[index]?.startsWith('- ') === true && diff[index + 1] === diff[index].replace('-', '+');
  return diff.flatMap((line, index) => {
    if (isPair(index)) return [];
    return isPair(index - 1) ? `${line} ${replaced}` : line;
  });
}
