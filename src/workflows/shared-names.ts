import { CLIENTS } from '../clients/index.ts';
import type { ClientState } from '../clients/observe.ts';
import type { Reader } from '../clients/reading/reader.ts';
import type { ClientId } from '../model/client-id.ts';
import type { StudioLink } from '../model/of-studio/link.ts';
import type { LogActivity } from '../studio/log/tail.ts';
import { observeClients } from './observe-clients.ts';

/**
 * Lists the app names in Studio's log that fit more than one app that is set up for Studio. For example, CodeBuddy and
 * Mastra Code are both logged as "narraleaf", so the log cannot show which of them made a call.
 */
export function sharedLogNames(reader: Reader, link: StudioLink, { events }: LogActivity): string[] {
  const names = new Set(events.flatMap((event) => ('client' in event ? (event.client ?? []) : [])));
  const fitting = (name: string): ClientId[] => CLIENTS.filter(({ logName }) => logName.test(name)).map(({ id }) => id);
  const ambiguous = [...names].filter((name) => fitting(name).length > 1);
  if (ambiguous.length === 0) return [];
  const options = { reader, withMisplaced: false, onlyInstalled: true };
  const setUp = observeClients(reader.host, link, ambiguous.flatMap(fitting), options).clients.filter(loadsAnEntry);
  return ambiguous.filter((name) => setUp.filter(({ client }) => client.logName.test(name)).length > 1);
}

function loadsAnEntry({ everywhere, here, elsewhere }: ClientState): boolean {
  return [everywhere, here, ...elsewhere].some(({ servers }) => servers.length > 0);
}
