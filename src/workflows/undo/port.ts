import { draftHost } from '../../changes/draft.ts';
import type { Stored } from '../../changes/journal/journal.ts';
import type { PortMove } from '../../changes/journal/record.ts';
import { planUndo, withUndoEdits, type UndoPlan } from '../../changes/undo/plan.ts';
import type { Edit, EditFix } from '../../model/edit.ts';
import type { KeyPath } from '../../model/json.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import { acceptsConnections } from '../../platform/ports/loopback.ts';
import type { StudioState } from '../../studio/observe.ts';
import { mayApply, type ConsentOptions } from '../changing/consent.ts';
import { draftEdits } from '../changing/draft-edits.ts';
import type { Context } from '../context.ts';
import { observeWithSpinner } from '../observe-with-spinner.ts';
import { portChangeFixes } from '../port/follow.ts';
import { guideStudioToPort, studioPortEdits, warnIfPortMayMove } from '../port/move-studio.ts';

export interface PortUndo {
  readonly plan: UndoPlan;
  /** True if this undo restores Studio's previous port. It must then restore either all of its files or none. */
  readonly movesStudio?: boolean;
  /** Set if Studio may be running. We cannot edit its settings then, so the user must enter `port` in Studio first. */
  readonly byAuthor?: {
    readonly port: number;
    readonly running: 'yes' | 'unknown';
    readonly guide: () => Promise<boolean>;
  };
}

export async function planPortUndo(
  context: Context,
  stored: Stored,
  move: PortMove,
  options: ConsentOptions,
): Promise<PortUndo> {
  const { host } = context;
  const movedStudio = { ...context, profile: { ...context.profile, dir: move.profileDir } };
  const studio = await observeWithSpinner(movedStudio, { bind: false });
  const { link, running } = studio;
  const isGone = studio.settingsFile.kind === 'missing' || studio.settingsFile.kind === 'no-profile';
  const movesStudio = !isGone && link.port !== move.from;
  const mayWrite = movesStudio && running === 'no';

  if (movesStudio) warnIfPortMayMove(context, studio, move.from);
  const own = mayWrite
    ? await planWithStudio(context, stored, studio, move.from)
    : planUndo(host, stored, { skipStudio: true });
  const plan = await withLaterEntries(context, own, { link, move, options });
  if (!movesStudio || running === 'no') return { plan, movesStudio };
  const guide = (): Promise<boolean> => guideStudioToPort(movedStudio, move.from);
  return { plan, movesStudio, byAuthor: { port: move.from, running, guide } };
}

/**
 * Plans moving Studio back to `port`. If another program now listens there, Studio's `url` setting is not restored:
 * Studio's stdio server sends the token to that URL, and so would leak it to that program.
 */
async function planWithStudio({ host }: Context, stored: Stored, studio: StudioState, port: number): Promise<UndoPlan> {
  const whole = planUndo(host, stored);
  const isUntouched = whole.restorations.some(({ target }) => target.owner === 'studio');
  if (isUntouched && !(await acceptsConnections(port))) return whole;
  return withUndoEdits(planUndo(host, stored, { skipStudio: true }), studioPortEdits(studio, port));
}

/**
 * When undoing a change of Studio's port, also restores the old port in server entries that were added or edited since.
 * The undo record does not list those entries.
 */
async function withLaterEntries(
  context: Context,
  start: UndoPlan,
  { link, move, options }: { link: StudioLink; move: PortMove; options: ConsentOptions },
): Promise<UndoPlan> {
  const host = draftHost(start.draft);
  const fixesFor = (port: number): EditFix[] => portChangeFixes(host, link, port);
  const entriesNotOnPort = [...new Set([move.to, link.port ?? move.to])].map(
    (port) => new Set(fixesFor(port).flatMap((fix) => fix.edits.map(entryKey))),
  );
  const hasStudiosPort = (edit: Edit): boolean => entriesNotOnPort.some((entries) => !entries.has(entryKey(edit)));

  const edits: Edit[] = [];
  for (const fix of fixesFor(move.from)) {
    const own = fix.edits.filter(hasStudiosPort);
    if (own.length === 0 || !draftEdits(start.draft, own, link).ok) continue;
    if (await mayApply(context, fix.consent, options)) edits.push(...own);
  }
  // `leftovers` lists what `undo` cannot restore. Take off it the entries whose old port `edits` now restores.
  const followed = new Set(edits.map(entryKey));
  const leftovers = start.leftovers.filter((leftover) => !followed.has(entryKey(leftover)));
  return withUndoEdits({ ...start, leftovers }, edits);
}

function entryKey({ target, path }: Pick<Edit, 'target'> & { readonly path?: KeyPath }): string {
  return JSON.stringify([target.file, path]);
}
