import { allRecords } from '../../changes/journal/all-records.ts';
import { journalFolder, recordFile, sweepJournal, type Listed, type Stored } from '../../changes/journal/journal.ts';
import { openWrites } from '../../changes/journal/record.ts';
import { applyUndo, plannedUndo, refusedUndo, type UndoChange } from '../../changes/undo/apply.ts';
import { planUndo, type UndoPlan } from '../../changes/undo/plan.ts';
import { changeMessages } from '../../messages/changes/changes.ts';
import { movePortMessages } from '../../messages/commands/move-port.ts';
import { undoMessages } from '../../messages/commands/undo.ts';
import { UserError } from '../../model/exit.ts';
import type { NextStep } from '../../report/change/json.ts';
import { appliedText, changesResult, planText, retryStep, unconsentedResult } from '../../report/change/text.ts';
import { undoHeading, undoList, describeLeftover, describeUndone, type RecordView } from '../../report/undo.ts';
import type { Result } from '../../report/view.ts';
import { isAgreed } from '../changing/commit.ts';
import type { ConsentOptions } from '../changing/consent.ts';
import { quitStep } from '../changing/quit-client.ts';
import { studioGuard } from '../changing/studio-guard.ts';
import type { Context } from '../context.ts';
import type { PortUndo } from './port.ts';
import { keepingRelayInUse } from './relay.ts';
import { plainChanges } from '../../messages/plain/changes.ts';
import { plainOrTechnical } from '../../report/plain/plain-or-technical.ts';

export async function undo(context: Context, options: ConsentOptions): Promise<Result> {
  const { terminal, language, cli, menuItem } = context;
  const { yes, dryRun } = options;
  const text = undoMessages[language];
  const [stored] = undoable(context);
  if (!stored) {
    if (!dryRun) await sweepJournal(journalFolder(context.host));
    return changesResult(context, { outcome: 'unchanged', changes: [], lines: [text.nothing] });
  }
  if ('fault' in stored)
    throw new UserError(`journal-${stored.fault}`, text[stored.fault](context.mask(recordFile(stored))));

  terminal.print(undoHeading(context, stored.record));
  const { plan: fullPlan, movesStudio, byAuthor } = await planRun(context, stored, options);
  const { plan, note } = await keepingRelayInUse(context, fullPlan);
  const planned = plannedUndo(plan).map((line) => describeUndone(context, line));
  const leftovers = plan.leftovers.map((leftover) => describeLeftover(context, leftover));
  const changes = [...planned, ...leftovers];
  const notes = [
    ...(planned.length > 0 ? [planText(context, planned)] : []),
    ...plan.stayMended.map((file) =>
      plainOrTechnical(context, text.staysMended(context.mask(file)), plainChanges[language].staysMended),
    ),
    ...(note ? [plainOrTechnical(context, note, plainChanges[language].helperStays)] : []),
    ...(leftovers.length > 0 ? [appliedText(context, leftovers)] : []),
    ...(byAuthor ? [movePortMessages[language].authorMoves[byAuthor.running]] : []),
  ];
  terminal.print(notes.length > 0 ? notes.join('\n') : text.alreadyGone);

  const refused = movesStudio && refusedUndo(plan);
  if (refused) return undoResult(context, plan, refused);
  if (byAuthor && !dryRun && !terminal.interactive) return needsAuthor(byAuthor.port);
  if (!(await isAgreed(context, text.confirm, { consent: yes ? 'given' : 'ask', dryRun }))) {
    return unconsentedResult(context, changes, { dryRun, asked: terminal.interactive, command: cli('undo --yes') });
  }
  const quit = await quitStep(context, planned, options);
  if (quit) {
    const next = menuItem ? thenInMenu(quit.step, menuItem) : { ...quit, command: cli('undo') };
    return changesResult(context, { outcome: 'needs-author', changes, next });
  }
  if (byAuthor && !(await byAuthor.guide())) return needsAuthor(byAuthor.port);
  const undone = await terminal.busy(changeMessages[language].writing, () => applyUndo(plan, studioGuard(context)));
  return undoResult(context, plan, undone);

  function needsAuthor(port: number): Result {
    const { thenRun, enterPort } = movePortMessages[language];
    const next: NextStep = menuItem
      ? thenInMenu(`${changeMessages[language].declined}\n${enterPort(port)}`, menuItem)
      : { who: 'author', step: thenRun(enterPort(port)), command: cli('undo --yes') };
    return changesResult(context, { outcome: 'needs-author', changes, next });
  }

  function thenInMenu(step: string, item: string): NextStep {
    return { who: 'author', step: `${step}\n${text.thenInMenu(item)}` };
  }
}

export function listUndoable(context: Context): Result {
  const all = undoable(context);
  const records = all.map((listed): RecordView => {
    const place = { id: listed.id, record: recordFile(listed) };
    if ('fault' in listed) return { ...place, state: listed.fault };
    const { command, guided, time } = listed.record;
    const files = new Set(openWrites(listed.record.writes).map(({ target }) => target.file));
    return { ...place, state: 'undoable', command, guided, time, files: [...files] };
  });
  return undoList(context, all[0]?.folder ?? journalFolder(context.host), records);
}

async function planRun(context: Context, stored: Stored, options: ConsentOptions): Promise<PortUndo> {
  const { portMove } = stored.record;
  if (!portMove) return { plan: planUndo(context.host, stored) };
  return (await import('./port.ts')).planPortUndo(context, stored, portMove, options);
}

function undoable({ host }: Context): Listed[] {
  return allRecords(host).filter((listed) => 'fault' in listed || openWrites(listed.record.writes).length > 0);
}

function undoResult(context: Context, plan: UndoPlan, undone: readonly UndoChange[]): Result {
  const { menuItem, cli } = context;
  const text = undoMessages[context.language];
  const tried = undone.map((line) => describeUndone(context, line));
  const changes = [...tried, ...plan.leftovers.map((leftover) => describeLeftover(context, leftover))];
  const problems = changes.flatMap(({ error }) => error?.code ?? []);
  const lines = tried.length > 0 ? [appliedText(context, tried), ''] : [];
  const ending = (outcome: 'needs-author' | 'failed', next: NextStep): Result =>
    changesResult(context, { outcome, changes, lines, next });

  if (problems.includes('studio-running')) {
    if (menuItem) return ending('needs-author', { who: 'author', step: text.quitStudioInMenu(menuItem) });
    return ending('needs-author', { who: 'author', step: text.quitStudio, command: cli('undo') });
  }
  if (problems.some((problem) => problem !== 'entry-changed' && problem !== 'not-editable'))
    return ending('failed', retryStep(context, 'undo'));
  if (problems.length > 0) return ending('failed', { who: 'author', step: text.partly });
  const goOn = menuItem ? text.earlierInMenu(menuItem) : text.earlier(cli('undo'));
  const earlier = undoable(context).length > 0 ? [context.style.dim(goOn)] : [];
  if (tried.length === 0) return changesResult(context, { outcome: 'unchanged', changes, lines: earlier });
  return changesResult(context, { outcome: 'changed', changes, lines: [...lines, text.done, ...earlier] });
}
