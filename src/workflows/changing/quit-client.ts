import type { Client } from '../../clients/client.ts';
import { CLIENT_IDS, clientName, clientOf } from '../../clients/index.ts';
import { doctorMessages } from '../../messages/commands/doctor.ts';
import type { ClientId } from '../../model/client-id.ts';
import type { Host } from '../../platform/host.ts';
import { listProcesses } from '../../platform/processes/list.ts';
import { hasNonDesktopHome, isOwnProcess, listsAllProcesses } from '../../platform/processes/owner.ts';
import type { ChangeView, NextStep } from '../../report/change/json.ts';
import type { Context } from '../context.ts';
import type { ConsentOptions } from './consent.ts';

/** Matches the command line of an Electron helper process. A helper has the app's name but never writes settings. */
const ELECTRON_HELPER = /\s--type=/;

type Running = 'yes' | 'no' | 'unknown';

/** Asks the user to quit an agent app that would overwrite our edit. Returns a warning if the app may still run. */
export async function warningIfRunning(
  context: Context,
  id: ClientId,
  options: ConsentOptions,
): Promise<string | undefined> {
  const running = await askToQuit(context, id, options);
  const { skippedRunning, cannotSeeQuit } = doctorMessages[context.language];
  return running === 'no' ? undefined : (running === 'yes' ? skippedRunning : cannotSeeQuit)(clientName(id));
}

/**
 * Asks the user to quit each agent app that would overwrite these changes. If an app may still be running, returns an
 * instruction to quit that app, to be shown as the user's next step.
 */
export async function quitStep(
  context: Context,
  changes: readonly ChangeView[],
  options: ConsentOptions,
): Promise<NextStep | undefined> {
  const { quitFirst, cannotSeeQuit } = doctorMessages[context.language];
  for (const id of CLIENT_IDS.filter((each) => changes.some(({ client }) => client === each))) {
    const running = await askToQuit(context, id, options);
    if (running === 'no') continue;
    return { who: 'author', step: (running === 'yes' ? quitFirst : cannotSeeQuit)(clientName(id)) };
  }
  return undefined;
}

/**
 * Asks the user to quit an agent app that would write its old settings back, and returns whether the app still runs. We
 * never end the app's process. If we cannot see whether it runs, the user must confirm, and `--yes` does not count.
 */
async function askToQuit(
  { host, terminal, language }: Context,
  id: ClientId,
  { yes, dryRun }: ConsentOptions,
): Promise<Running> {
  const { mustQuit } = clientOf(id);
  if (!mustQuit || dryRun) return 'no';
  const text = doctorMessages[language];
  let running = await isRunning(host, mustQuit);
  if (!terminal.interactive || yes) return running;
  if (running === 'yes') {
    const isNoLongerSeen = async (): Promise<boolean> => (running = await isRunning(host, mustQuit)) !== 'yes';
    if (!(await terminal.waitUntil(text.quitFirst(clientName(id)), isNoLongerSeen))) return 'yes';
  }
  return running === 'unknown' && (await terminal.confirm(text.askQuit(clientName(id)), false)) ? 'no' : running;
}

export async function isRunning(host: Host, app: NonNullable<Client['mustQuit']>): Promise<Running> {
  const processes = await listProcesses(host, (name) => app.name.test(name));
  if (!processes) return 'unknown';
  if (hasNonDesktopHome(host)) return 'no';
  const namesakes = processes.filter(
    (each) => app.name.test(each.name) && !ELECTRON_HELPER.test(each.commandLine ?? '') && isOwnProcess(host, each),
  );
  if (namesakes.some(app.isIt)) return 'yes';
  // Windows may report only a process's name, which cannot tell Claude Desktop from Claude Code.
  if (namesakes.some(({ executable, commandLine }) => (executable ?? commandLine) === undefined)) return 'unknown';
  return (await listsAllProcesses(host)) ? 'no' : 'unknown';
}
