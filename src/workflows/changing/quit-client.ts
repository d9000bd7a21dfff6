import { CLIENTS } from '../../clients/index.ts';
import { doctorMessages } from '../../messages/doctor.ts';
import { CLIENT_NAMES, type ClientId } from '../../model/client-id.ts';
import { isOwnProcess } from '../../platform/process-owner.ts';
import { listProcesses } from '../../platform/processes.ts';
import type { ChangeView, NextStep } from '../../report/change/json.ts';
import type { Context } from '../context.ts';
import type { ConsentOptions } from './consent.ts';

/** Has the author quit a client that would write its old settings back. We never end it ourselves. */
export async function hasQuit(
  { host, terminal, language }: Context,
  id: ClientId,
  { yes, dryRun }: ConsentOptions,
): Promise<boolean> {
  const { mustQuit } = CLIENTS[id];
  if (!mustQuit || dryRun) return true;
  const isGone = async (): Promise<boolean> => {
    const processes = (await listProcesses(host, { commandLinesOf: (name) => mustQuit.name.test(name) })) ?? [];
    return !processes.some((process) => mustQuit.isIt(process) && isOwnProcess(host, process));
  };
  if (await isGone()) return true;
  return (
    terminal.interactive && !yes && terminal.waitUntil(doctorMessages[language].quitFirst(CLIENT_NAMES[id]), isGone)
  );
}

/** For changes that go together or not at all: the step that is left when one of their clients is still running. */
export async function quitStep(
  context: Context,
  changes: readonly ChangeView[],
  options: ConsentOptions,
): Promise<NextStep | undefined> {
  for (const id of new Set(changes.flatMap(({ client }) => client ?? []))) {
    if (await hasQuit(context, id, options)) continue;
    return { who: 'author', step: doctorMessages[context.language].quitFirst(CLIENT_NAMES[id]) };
  }
  return undefined;
}
