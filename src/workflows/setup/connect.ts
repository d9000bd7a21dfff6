import { clientPhrases } from '../../checks/client-phrases.ts';
import type { ClientState } from '../../clients/observe.ts';
import { setupMessages } from '../../messages/commands/setup.ts';
import type { ClientId } from '../../model/client-id.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import { removalEdits } from '../../repairs/fixes.ts';
import { installedRelay } from '../../repairs/installed-relay.ts';
import { clientsToRestart } from '../../report/change/json.ts';
import { setupResult } from '../../report/setup.ts';
import type { Result } from '../../report/view.ts';
import { createPlanner, type Planner } from '../changing/planner.ts';
import { relayCopyEdits } from '../changing/relay-copy.ts';
import type { Context } from '../context.ts';
import { diagnose } from '../diagnose.ts';
import { commandOf, commitSetup, type SetupOptions } from './options.ts';
import { planEntry, type Refusal } from './plan-entry.ts';
import { prepare } from './prepare.ts';

export async function connect(context: Context, ids: readonly ClientId[], options: SetupOptions): Promise<Result> {
  const prepared = await prepare(context, ids, options);
  const { studio, evidence, targets } = prepared;
  const planner = createPlanner(context, options);
  const refusals = new Map<ClientId, Refusal>();
  const localsLeft: string[] = [];
  for (const { state, wanted } of targets) {
    const skippedBefore = planner.skipCount();
    const refusal = await planEntry(planner, state, options.scope, wanted, prepared);
    if (refusal) refusals.set(state.id, refusal);
    // Offer to remove per-folder entries only if the user-wide entry was not skipped. The app must keep a working one.
    else if (options.scope === 'user' && planner.skipCount() === skippedBefore)
      localsLeft.push(...(await offerToRemoveLocals(context, planner, state, studio.link, options)));
  }

  // `--transport relay` updates the installed relay even if no config file changes. Skip the update if every app runs
  // the relay from an extension, and so does not use the installed copy.
  const usesCopy = targets.some(({ state }) => !installedRelay(state, evidence)?.top.source.isExtension);
  if (options.transport === 'relay' && usesCopy && refusals.size + planner.skipped().length === 0)
    await planner.add(relayCopyEdits(context.host) ?? [], studio.link);

  const commit = await commitSetup(context, planner, options);
  const written = ids.filter((id) => !refusals.has(id));
  const checked =
    written.length > 0 && commit.outcome !== 'needs-consent'
      ? await diagnose(context, {
          clients: written,
          studio,
          relayFails: evidence.relayFails,
          changedClients: clientsToRestart(commit.changes),
        })
      : undefined;
  return setupResult(context, {
    ...commit,
    findings: checked?.findings ?? [],
    refusals: [...refusals.values()],
    skipped: planner.skipped(),
    localsLeft,
    absent: targets.flatMap(({ state }) => (state.installed || refusals.has(state.id) ? [] : [state.id])),
    scope: options.scope,
    again: commandOf(context, ids, { ...options, studio: options.studio && evidence.executable }),
    now: context.host.now(),
  });
}

/** Offers to remove per-folder server entries, which override the user-wide one. Returns the folders that keep one. */
async function offerToRemoveLocals(
  context: Context,
  planner: Planner,
  state: ClientState,
  link: StudioLink,
  { yes, dryRun }: SetupOptions,
): Promise<string[]> {
  const { terminal, language, mask } = context;
  const folders = [...new Set(state.locals.map(({ folder }) => folder))];
  if (folders.length === 0) return [];
  const question = setupMessages[language].removeLocals(clientPhrases[language].folders(mask(folders)));
  const isAgreed = yes || (terminal.interactive && (dryRun || (await terminal.confirm(question, true))));
  const definitions = state.locals.map(({ top }) => top);
  const isRemoved = isAgreed && (await planner.add(removalEdits(state, definitions), link));
  return isRemoved ? [] : folders;
}
