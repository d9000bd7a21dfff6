import { clientOf } from '../../clients/index.ts';
import { createReader } from '../../clients/reading/reader.ts';
import { atScope } from '../../clients/resolving/at-scope.ts';
import { pathOf } from '../../clients/resolving/definitions.ts';
import { leadsToAnotherComputer } from '../../clients/resolving/namesake.ts';
import { uninstallMessages } from '../../messages/commands/uninstall.ts';
import type { ClientId } from '../../model/client-id.ts';
import type { Edit } from '../../model/edit.ts';
import { setupResult } from '../../report/setup.ts';
import type { Result } from '../../report/view.ts';
import { createPlanner } from '../changing/planner.ts';
import type { Context } from '../context.ts';
import { observeWithSpinner } from '../observe-with-spinner.ts';
import { readPast } from '../uninstall/past.ts';
import { startWaitRemoval } from '../uninstall/start-wait.ts';
import { commandOf, commitSetup, type SetupOptions } from './options.ts';
import { damageRefusal, type Refusal } from './plan-entry.ts';

/** Runs `setup --remove`, which removes Studio's entry from agent apps' configs. Studio need not be installed. */
export async function disconnect(context: Context, ids: readonly ClientId[], options: SetupOptions): Promise<Result> {
  const { host } = context;
  const { scope } = options;
  const { link } = await observeWithSpinner(context, { bind: false, withStatus: false });
  const reader = createReader(host);
  const planner = createPlanner(context, options);
  const refusals: Refusal[] = [];
  for (const id of ids) {
    const { own, damaged } = atScope(reader, clientOf(id), scope, link);
    const namesakes = own.filter((each) => leadsToAnotherComputer(each.raw, link));
    for (const { name, source } of namesakes)
      context.terminal.print(uninstallMessages[context.language].otherServer(name, context.mask(source.target.file)));
    const edits = own
      .filter((each) => !namesakes.includes(each))
      .map((each): Edit => ({ kind: 'remove', target: each.source.target, path: pathOf(each) }));
    if (damaged) refusals.push(await damageRefusal(context, id, damaged));
    else await planner.add(edits, link);
  }
  const { configs } = readPast(host);
  for (const { realFile } of planner.draft().files) {
    const history = configs.get(realFile);
    if (history) await planner.add(startWaitRemoval(planner.outcome().host, history), link);
  }
  const commit = await commitSetup(context, planner, options);
  const setup = { ...commit, findings: [], refusals, skipped: planner.skipped(), localsLeft: [], removing: true };
  return setupResult(context, { ...setup, scope, again: commandOf(context, ids, options), now: host.now() });
}
