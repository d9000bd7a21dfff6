import type { JournalRecord } from '../changes/journal/record.ts';
import type { UndoChange } from '../changes/undo/apply.ts';
import type { Leftover } from '../changes/undo/plan.ts';
import { undoMessages } from '../messages/commands/undo.ts';
import { EXIT } from '../model/exit.ts';
import { diffEntry } from './change/entry-diff.ts';
import type { ChangeView } from './change/json.ts';
import { describeChange, describeFileChange } from './change/view.ts';
import { indented } from './layout.ts';
import { utc } from './time.ts';
import type { Result, View } from './view.ts';

export type RecordView = { readonly id: number; readonly record: string } & (
  | ({ readonly state: 'undoable'; readonly files: readonly string[] } & Pick<
      JournalRecord,
      'command' | 'guided' | 'time'
    >)
  | { readonly state: 'newer' | 'damaged' }
);

const COMMANDS = new Map([
  ['fix', 'doctor --fix'],
  ['port', 'port --set'],
]);

export function undoHeading(
  { language, style, mask, menuItem }: View,
  { command, guided, time }: JournalRecord,
): string {
  const { heading, guidedHeading } = undoMessages[language];
  // `menuItem` is set when `undo` was started from the interactive menu. Users do not paste those screens into reports,
  // so there we show local time instead of UTC.
  const when = menuItem
    ? new Date(time).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' })
    : utc(time);
  return style.bold(guided ? guidedHeading(when) : heading(COMMANDS.get(command) ?? mask(command), when));
}

export function describeUndone(view: View, undone: UndoChange): ChangeView {
  if ('step' in undone) {
    const edit = { ...undone.step.edit, purpose: 'take-back' } as const;
    return describeChange(view, { ...undone, step: { ...undone.step, edit } });
  }
  const { target, bytes, entries } = undone.restoration;
  const diff = entries.flatMap(({ path, before, after }) => [
    ...(path.length > 1 ? [`${path.join('.')}:`] : []),
    ...diffEntry(path, after, before),
  ]);
  return describeFileChange(view, target, { action: bytes ? 'restore' : 'delete', diff }, undone);
}

export function describeLeftover(view: View, { target, path, problem, backup }: Leftover): ChangeView {
  return describeFileChange(view, target, { action: 'restore', path, diff: [] }, { applied: false, problem, backup });
}

export function undoList({ language, style, mask }: View, folder: string, listed: readonly RecordView[]): Result {
  const text = undoMessages[language];
  const shown = mask({ folder, records: listed });
  const json = { ...shown, records: shown.records.map(withoutGuided) };
  const lines = shown.records.flatMap((record) => {
    if (record.state !== 'undoable')
      return [`${style.mark('warn')} ${text.faults[record.state]}`, `  ${record.record}`];
    const title = record.guided ? text.guided : (COMMANDS.get(record.command) ?? record.command);
    return [`${utc(record.time)}  ${style.bold(title)}`, ...indented(record.files)];
  });
  const all = lines.length > 0 ? [text.listHeading, '', ...lines, '', text.backups(json.folder)] : [text.nothing];
  return { exit: EXIT.ok, json, text: all.join('\n') };
}

function withoutGuided(record: RecordView): RecordView {
  return record.state === 'undoable' ? { ...record, guided: undefined } : record;
}
