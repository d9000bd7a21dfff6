import { emptyDraft, type Draft } from '../../changes/draft.ts';
import { changeMessages } from '../../messages/changes/changes.ts';
import { withYamlSharing } from '../../messages/changes/sharing.ts';
import { movePortMessages } from '../../messages/commands/move-port.ts';
import type { SharingCause } from '../../model/damage.ts';
import type { Consent, EditFix } from '../../model/edit.ts';
import { UserError } from '../../model/exit.ts';
import type { StudioState } from '../../studio/observe.ts';
import { mayApply, type ConsentOptions } from '../changing/consent.ts';
import { draftEdits } from '../changing/draft-edits.ts';
import type { Context } from '../context.ts';
import { observeWithSpinner } from '../observe-with-spinner.ts';
import { choosePort } from './choose.ts';
import { portChangeFixes, filesLeftBehind } from './follow.ts';
import { studioPortEdits } from './move-studio.ts';

export interface MoveOptions extends ConsentOptions {
  readonly port: number | 'auto';
  readonly waitSeconds?: number;
}

export interface Move {
  readonly from: number;
  readonly to: number;
  /** True if the user must change the port in Studio's window, because we cannot edit a running Studio's settings. */
  readonly byAuthor: boolean;
  readonly running: StudioState['running'];
  readonly draft: Draft;
  readonly skipped: readonly Consent[];
  readonly leftBehind: readonly string[];
}

export async function planMove(context: Context, options: MoveOptions): Promise<Move> {
  const { host } = context;
  const studio = await observeWithSpinner(context, { bind: false });
  const from = portOf(context, studio);
  const to = await choosePort(context, studio, options.port);
  const byAuthor = from !== to && studio.running !== 'no';
  const own: EditFix[] = from === to || byAuthor ? [] : [{ kind: 'edit', edits: studioPortEdits(studio, to) }];

  let draft = emptyDraft(host);
  const skipped: Consent[] = [];
  for (const fix of [...own, ...portChangeFixes(host, studio.link, to)]) {
    if (fix.consent && !(await mayApply(context, fix.consent, options))) {
      skipped.push(fix.consent);
      continue;
    }
    const drafted = draftEdits(draft, fix.edits, studio.link);
    if (!drafted.ok) throw notEditable(context, drafted.file, drafted.cause === 'not-editable', drafted.sharing);
    ({ draft } = drafted);
  }
  const leftBehind = from === to ? [] : filesLeftBehind(host, studio.link, from);
  return { from, to, byAuthor, running: studio.running, draft, skipped, leftBehind };
}

function portOf(context: Context, { settingsFile, link, profile }: StudioState): number {
  if (settingsFile.kind === 'read' && link.port !== undefined) return link.port;
  if (settingsFile.kind !== 'missing' && settingsFile.kind !== 'no-profile')
    throw notEditable(context, settingsFile.target.file, false);
  throw new UserError('no-settings', movePortMessages[context.language].noSettings(context.mask(profile.dir)));
}

function notEditable(
  { language, mask }: Context,
  file: string,
  isReadable: boolean,
  sharing?: SharingCause,
): UserError {
  const text = changeMessages[language];
  const problem = isReadable ? 'not-editable' : 'unreadable';
  return new UserError(
    isReadable ? problem : 'config-unreadable',
    withYamlSharing(language, `${text.notChanged(mask(file))}\n${text.problems[problem]}`, sharing),
  );
}
