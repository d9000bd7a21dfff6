import { movedUrl, parseUrl } from '../checks/clients/address.ts';
import { layerWith } from '../checks/clients/fault.ts';
import { replaceFix } from '../checks/clients/fixes.ts';
import { allServers } from '../clients/observe.ts';
import { fieldsOf, placeOf } from '../clients/resolving/definitions.ts';
import { withUrl } from '../clients/rewrite.ts';
import type { Fix } from '../model/edit.ts';
import type { StudioLink } from '../model/studio-link.ts';
import type { Host } from '../platform/host.ts';
import { observeClients } from './diagnose.ts';

/** The fixes that point every HTTP entry for Studio, at any scope, to `port`. A bridge follows Studio by itself. */
export function clientsFollowing(host: Host, link: StudioLink, port: number): Fix[] {
  const fixes = new Map<string, Fix | undefined>();
  for (const state of observeClients(host, link).clients) {
    for (const server of allServers(state)) {
      const { entry } = server;
      if (entry.kind !== 'http' || entry.computedUrl || parseUrl(entry.url)?.port === String(port)) continue;
      const layer = layerWith(server, [entry.urlKey]);
      const value = withUrl(fieldsOf(layer), entry, movedUrl(entry.url, port));
      if (!fixes.has(placeOf(layer))) fixes.set(placeOf(layer), replaceFix(state, layer, value));
    }
  }
  return [...fixes.values()].filter((fix) => fix !== undefined);
}
