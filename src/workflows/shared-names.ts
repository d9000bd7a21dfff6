import { clientsLoggedAs } from '../clients/index.ts';
import type { ClientState } from '../clients/observe.ts';
import type { Reader } from '../clients/reading/reader.ts';
import type { StudioLink } from '../model/of-studio/link.ts';
import type { LogActivity } from '../studio/log/tail.ts';
import { observeClients } from './observe-clients.ts';

/**
 * Lists the app names in Studio's log that fit more than one app that is set up for Studio. For example, CodeBuddy and
 * Mastra Code are both logged as "narraleaf", so the log cannot show which of them made a call.
 */
export function sharedLogNames(reader: Reader, link: StudioLink, { connections }: LogActivity): string[] {
  const ambiguous = connections.map(({ client }) => client).filter((name) => clientsLoggedAs(name).length > 1);
  if (ambiguous.length === 0) return [];
  const ids = ambiguous.flatMap(clientsLoggedAs).map(({ id }) => id);
  const options = { reader, withMisplaced: false, onlyInstalled: true };
  const setUp = observeClients(reader.host, link, ids, options).clients.filter(loadsAnEntry);
  return ambiguous.filter((name) => setUp.filter(({ client }) => client.logName.test(name)).length > 1);
}

function loadsAnEntry({ everywhere, here, elsewhere }: ClientState): boolean {
  return [everywhere, here, ...elsewhere].some(({ servers }) => servers.length > 0);
}
