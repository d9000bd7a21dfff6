import { draftHost } from '../../changes/draft.ts';
import type { Stored } from '../../changes/journal/journal.ts';
import type { PortMove } from '../../changes/journal/record.ts';
import { planUndo, withUndoEdits, type UndoPlan } from '../../changes/undo/plan.ts';
import type { Edit } from '../../model/edit.ts';
import type { KeyPath } from '../../model/json.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import { accepts } from '../../platform/ports/loopback.ts';
import type { StudioState } from '../../studio/observe.ts';
import { mayApply, type ConsentOptions } from '../changing/consent.ts';
import { draftEdits } from '../changing/draft-edits.ts';
import type { Context } from '../context.ts';
import { lookAtStudio } from '../look-at-studio.ts';
import { clientsFollowing } from '../port/follow.ts';
import { guideStudioToPort, studioPortEdits, warnIfPortMayMove } from '../port/move-studio.ts';

export interface PortUndo {
  readonly plan: UndoPlan;
  /** True if Studio's port must be changed back. The undo is then done completely or not at all. */
  readonly movesStudio?: boolean;
  /** Set when Studio may be running, so the user must enter this port in Studio before the undo goes ahead. */
  readonly byAuthor?: {
    readonly port: number;
    readonly running: 'yes' | 'unknown';
    readonly guide: () => Promise<boolean>;
  };
}

/** Plans undoing a change of Studio's port: Studio's settings, and every client config that has the new port, get the old one. */
export async function planPortUndo(
  context: Context,
  stored: Stored,
  move: PortMove,
  options: ConsentOptions,
): Promise<PortUndo> {
  const { host } = context;
  const profile = { ...context.profile, dir: move.profileDir };
  const studio = await lookAtStudio({ ...context, profile }, { bind: false });
  const isGone = studio.settingsFile.kind === 'missing' || studio.settingsFile.kind === 'no-profile';
  const movesStudio = !isGone && studio.link.port !== move.from;
  const mayWrite = movesStudio && studio.running === 'no';

  if (movesStudio) warnIfPortMayMove(context, studio, move.from);
  const own = mayWrite
    ? await planWithStudio(context, stored, studio, move.from)
    : planUndo(host, stored, { skipStudio: true });
  const plan = await withFollowers(context, own, { link: studio.link, move, options });
  const guide = (): Promise<boolean> => guideStudioToPort({ ...context, profile }, move.from);
  const { running } = studio;
  return {
    plan,
    movesStudio,
    byAuthor: movesStudio && running !== 'no' ? { port: move.from, running, guide } : undefined,
  };
}

/**
 * Plans undoing a change of Studio's port. Studio's old settings file is restored whole only if nothing listens on the
 * old port, because Studio's bridge would send the token to the old `url` in that file.
 */
async function planWithStudio({ host }: Context, stored: Stored, studio: StudioState, port: number): Promise<UndoPlan> {
  const whole = planUndo(host, stored);
  const isUntouched = whole.restorations.some(({ target }) => target.owner === 'studio');
  if (isUntouched && !(await accepts(port))) return whole;
  return withUndoEdits(planUndo(host, stored, { skipStudio: true }), studioPortEdits(studio, port));
}

/**
 * Extends an undo plan to restore the old port in server entries that were added or edited after the port change. The
 * undo record does not cover those entries.
 */
async function withFollowers(
  context: Context,
  start: UndoPlan,
  { link, move, options }: { link: StudioLink; move: PortMove; options: ConsentOptions },
): Promise<UndoPlan> {
  const host = draftHost(start.draft);
  const fixesFor = (port: number): ReturnType<typeof clientsFollowing> => clientsFollowing(host, link, port);
  const placesNotOnPort = [...new Set([move.to, link.port ?? move.to])].map(
    (port) => new Set(fixesFor(port).flatMap((fix) => (fix.kind === 'edit' ? fix.edits.map(placeOf) : []))),
  );
  const hasStudiosPort = (edit: Edit): boolean => placesNotOnPort.some((places) => !places.has(placeOf(edit)));

  const edits: Edit[] = [];
  for (const fix of fixesFor(move.from)) {
    const own = fix.kind === 'edit' ? fix.edits.filter(hasStudiosPort) : [];
    if (fix.kind !== 'edit' || own.length === 0 || !draftEdits(start.draft, own, link).ok) continue;
    if (await mayApply(context, fix.consent, options)) edits.push(...own);
  }
  // A config that was edited since the port changed cannot be restored, and would be reported as left over.
  // It needs no such report if `edits` write the old port into it.
  const followed = new Set(edits.map(placeOf));
  const leftovers = start.leftovers.filter((leftover) => !followed.has(placeOf(leftover)));
  return withUndoEdits({ ...start, leftovers }, edits);
}

function placeOf({ target, path }: Pick<Edit, 'target'> & { readonly path?: KeyPath }): string {
  return JSON.stringify([target.file, path]);
}
