import { clientName } from '../../clients/index.ts';
import { changeMessages } from '../../messages/changes/changes.ts';
import { plainChanges } from '../../messages/plain/changes.ts';
import { groupBy } from '../../model/group-by.ts';
import { skillFolderOf } from '../../model/of-studio/skill.ts';
import { deletesFile, relayFolderOf, type ChangeView } from '../change/json.ts';
import type { View } from '../view.ts';

export function plainPlan(view: View, changes: readonly ChangeView[]): string {
  const appsFirst = changes.toSorted((a, b) => Number(a.own ?? false) - Number(b.own ?? false));
  const lines = [...groupBy(appsFirst, (change) => ownerOf(view, change))].flatMap(([owner, ofOwner]) => [
    `  ${view.style.bold(owner)}`,
    ...new Set(ofOwner.flatMap((change) => sentencesOf(view, change)).map((sentence) => `    - ${sentence}`)),
  ]);
  return [plainChanges[view.language].heading, ...lines, ''].join('\n');
}

export function plainOutcome(view: View, changes: readonly ChangeView[]): string {
  const { language, style } = view;
  const say = plainChanges[language];
  const failed = changes.filter(({ applied }) => !applied);
  if (failed.length === 0) return `${style.mark('ok')} ${say.saved}`;
  const causes = failed.filter(({ error }) => error?.code !== 'held-back');
  const blocks = (causes.length > 0 ? causes : failed).map((change) => {
    const { code, message } = change.error ?? {};
    const why = code === 'unreadable' || code === 'not-verified' ? say.checkAgain : message;
    return `${style.mark('fail')} ${say.notSaved(ownerOf(view, change))}${why ? `\n  ${style.arrow} ${why}` : ''}`;
  });
  return [...new Set(blocks)].join('\n');
}

function ownerOf({ language }: View, { client, own }: ChangeView): string {
  if (client) return clientName(client);
  return own ? plainChanges[language].thisProgram : 'Studio';
}

function sentencesOf({ language }: View, change: ChangeView): readonly string[] {
  const say = plainChanges[language];
  const { own, file, action, summary } = change;
  if (own && deletesFile(change)) return [say.deleteOwn];
  if (own) return [relayFolderOf(change) ? say.placeHelper : say.keepText];
  if (skillFolderOf(file) && deletesFile(change)) return [say.removeSkill];
  if (skillFolderOf(file)) return [action === 'copy' ? say.addSkill : say.restoreSkill];
  if (summary) return summary;
  if (action === 'mend') return [changeMessages[language].actions.mend()];
  if (deletesFile(change)) return [say.deleteFile];
  return [action === 'restore' ? say.restore : say.adjust];
}
