import { draftHost } from '../../changes/draft.ts';
import type { UndoPlan } from '../../changes/undo/plan.ts';
import { undoMessages } from '../../messages/commands/undo.ts';
import { OWN_FILES } from '../../model/edit.ts';
import type { Host } from '../../platform/host.ts';
import { copyFiles, copyState, printedEntryMarker } from '../../platform/relay-copy.ts';
import type { Context } from '../context.ts';

/**
 * Removes from an undo plan its changes to the installed relay (our stdio MCP server), if undoing them could break an
 * agent app that uses the relay. The returned `note` explains this to the user.
 */
export async function keepingRelayInUse(context: Context, plan: UndoPlan): Promise<{ plan: UndoPlan; note?: string }> {
  const { host } = context;
  const ofRelay = plan.restorations.filter(({ target }) => target.owner === OWN_FILES);
  const removesMark = ofRelay.some(({ target, bytes }) => target.file === printedEntryMarker(host) && !bytes);
  const isBroken = removesMark || (ofRelay.length > 0 && breaksCopy(host, plan));
  // Undo could also downgrade the relay. That matters because version 0.2.0 rejects the `--client` flag in configs.
  const isOlder = ofRelay.length > 0 && copyFiles(host).some((file) => becomesOlder(host, plan, file));
  const note = isBroken || isOlder ? await whyRelayStays(context, plan, isBroken ? '' : '--client') : undefined;
  if (note === undefined) return { plan };
  return { plan: { ...plan, restorations: plan.restorations.filter((each) => !ofRelay.includes(each)) }, note };
}

function breaksCopy(host: Host, { draft }: UndoPlan): boolean {
  const isWhole = (on: Host, file: string): boolean => !['missing', 'damaged'].includes(copyState(on, file));
  const wholeAfter = copyFiles(host).filter((file) => isWhole(draft.host, file));
  return wholeAfter.length === 0 || copyFiles(host).some((file) => isWhole(host, file) && !wholeAfter.includes(file));
}

function becomesOlder(host: Host, { draft }: UndoPlan, file: string): boolean {
  return copyState(host, file) !== 'older' && copyState(draft.host, file) === 'older';
}

/**
 * Returns a message that says why `undo` keeps the installed relay, or undefined if no agent app needs the relay. Pass
 * `--client` as `word` to consider only the config files that contain that flag, or '' to consider them all.
 */
async function whyRelayStays(
  { host, profile, language, mask }: Context,
  plan: UndoPlan,
  word: string,
): Promise<string | undefined> {
  const text = undoMessages[language];
  if (host.files.info(printedEntryMarker(host))) return text.relayHandedOver;
  // These imports are deferred because they load the code for every agent app, which most runs of `undo` do not need.
  const { readPast } = await import('../uninstall/past.ts');
  const { searchableText, filesNamingRelay, survey } = await import('../uninstall/survey.ts');

  const link = { profileDir: profile.dir, standardProfileDir: profile.standardDir, endpoint: 'absent' } as const;
  const after = draftHost(plan.draft);
  const relayUsers = filesNamingRelay(after, survey(after, readPast(host), link)).filter((file) =>
    searchableText(after, file).includes(word),
  );
  return relayUsers.length > 0 ? text.relayStays(mask(relayUsers)) : undefined;
}
