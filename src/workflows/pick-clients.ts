import { clientName } from '../clients/index.ts';
import { doctorMessages } from '../messages/commands/doctor.ts';
import type { ClientId } from '../model/client-id.ts';
import type { Context } from './context.ts';

export function pickClients(
  { terminal, language }: Context,
  offered: readonly ClientId[],
  installed: readonly ClientId[],
): Promise<ClientId[]> {
  const choices = offered
    .map((id) => ({ label: clientName(id), value: id, checked: installed.includes(id) }))
    .sort((a, b) => Number(b.checked) - Number(a.checked));
  return terminal.pick(doctorMessages[language].pickClients, choices);
}
