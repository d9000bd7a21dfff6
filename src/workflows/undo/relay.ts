import { draftHost } from '../../changes/draft.ts';
import type { Restoration, UndoPlan } from '../../changes/undo/plan.ts';
import { undoMessages } from '../../messages/commands/undo.ts';
import { OWN_FILES } from '../../model/edit.ts';
import { handOverMark } from '../../platform/relay-copy.ts';
import type { Context } from '../context.ts';

/** Takes the deletion of the relay's copy out of the plan while anything may still start it. `note` then says why. */
export async function keepingRelayInUse(context: Context, plan: UndoPlan): Promise<{ plan: UndoPlan; note?: string }> {
  const note = plan.restorations.some(deletesOwnFile) ? await whyRelayStays(context, plan) : undefined;
  if (note === undefined) return { plan };
  return { plan: { ...plan, restorations: plan.restorations.filter((each) => !deletesOwnFile(each)) }, note };
}

function deletesOwnFile({ target, bytes }: Restoration): boolean {
  return target.owner === OWN_FILES && !bytes;
}

async function whyRelayStays({ host, profile, language, mask }: Context, plan: UndoPlan): Promise<string | undefined> {
  const text = undoMessages[language];
  if (host.files.info(handOverMark(host))) return text.relayHandedOver;
  // These load every client, which most runs of `undo` do not need.
  const { readPast } = await import('../uninstall/past.ts');
  const { filesNamingRelay, survey } = await import('../uninstall/survey.ts');

  const link = { profileDir: profile.dir, standardProfileDir: profile.standardDir, endpoint: 'absent' } as const;
  const after = draftHost(plan.draft);
  const relayUsers = filesNamingRelay(after, survey(after, readPast(host), link));
  return relayUsers.length > 0 ? text.relayStays(mask(relayUsers)) : undefined;
}
