import { CLIENTS } from '../clients/index.ts';
import { allServers, isInstalled } from '../clients/observe.ts';
import type { Reader } from '../clients/reading/reader.ts';
import type { StudioLink } from '../model/of-studio/link.ts';
import type { LogActivity } from '../studio/log/tail.ts';
import { observeClients } from './observe-clients.ts';

/**
 * Lists the app names in Studio's log that fit more than one app that is set up for Studio. For example, Trae and Trae
 * CN are both logged as "Trae", so the log cannot show which of them made a call.
 */
export function sharedLogNames(reader: Reader, link: StudioLink, { events }: LogActivity): string[] {
  const names = new Set(events.flatMap((event) => ('client' in event ? (event.client ?? []) : [])));
  return [...names].filter((name) => {
    const ids = CLIENTS.filter((app) => app.logName.test(name) && isInstalled(reader, app)).map(({ id }) => id);
    if (ids.length < 2) return false;
    const { clients } = observeClients(reader.host, link, ids, { reader, withMisplaced: false });
    return clients.filter((state) => allServers(state).length > 0).length > 1;
  });
}
