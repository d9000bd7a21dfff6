import { APPS_WITHOUT_FILE } from '../../clients/by-hand/index.ts';
import { setupMessages } from '../../messages/commands/setup.ts';
import { changesResult } from '../../report/change/text.ts';
import type { Result } from '../../report/view.ts';
import type { Context } from '../context.ts';
import { chooseClients } from './choose-clients.ts';
import { connect } from './connect.ts';
import type { SetupOptions } from './options.ts';

export async function setup(context: Context, options: SetupOptions): Promise<Result> {
  const app = APPS_WITHOUT_FILE.find(({ id }) => options.clients.includes(id));
  if (app) return (await import('./by-hand.ts')).setUpByHand(context, app, options);
  const ids = await chooseClients(context, options);
  if (ids.length === 0) {
    const lines = [setupMessages[context.language].nonePicked];
    return changesResult(context, { outcome: 'unchanged', changes: [], lines });
  }
  if (options.print || options.copy) return (await import('./hand-over.ts')).printOrCopy(context, ids, options);
  if (options.skills) return (await import('./skills.ts')).installSkills(context, ids, options);
  if (options.remove) return (await import('./disconnect.ts')).disconnect(context, ids, options);
  return connect(context, ids, options);
}
