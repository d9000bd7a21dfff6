import { urlWithPort, parseUrl } from '../../checks/entry/address.ts';
import { definitionWith } from '../../checks/entry/fault.ts';
import { allServers } from '../../clients/observe.ts';
import { fieldsOf, definitionKey } from '../../clients/resolving/definitions.ts';
import { leadsToAnotherComputer } from '../../clients/resolving/namesake.ts';
import { withUrl } from '../../clients/rewrite.ts';
import { isWritable } from '../../clients/source.ts';
import type { EditFix, Fix } from '../../model/edit.ts';
import { groupBy } from '../../model/group-by.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import type { Host } from '../../platform/host.ts';
import { replaceFix } from '../../repairs/fixes.ts';
import { observeClients } from '../observe-clients.ts';

export function portChangeFixes(host: Host, link: StudioLink, port: number): EditFix[] {
  const fixes = new Map<string, Fix | undefined>();
  for (const state of observeClients(host, link).clients) {
    for (const server of allServers(state)) {
      const { entry } = server;
      if (entry.kind !== 'http' || entry.computedUrl || parseUrl(entry.url)?.port === String(port)) continue;
      const definition = definitionWith(server, [entry.urlKey]);
      if (leadsToAnotherComputer(definition.raw, link)) continue;
      const value = withUrl(fieldsOf(definition), entry, urlWithPort(entry.url, port));
      if (!fixes.get(definitionKey(definition)))
        fixes.set(definitionKey(definition), replaceFix(state, definition, value));
    }
  }
  const planned = [...fixes.values()].filter((fix) => fix?.kind === 'edit');
  // The edits are grouped into one fix for each file, since applying a fix rereads the file.
  return [...groupBy(planned, ({ edits }) => edits[0]?.target.file ?? '').values()].map((ofFile) => ({
    ...ofFile[0],
    edits: [...new Set(ofFile.flatMap(({ edits }) => edits))],
  }));
}

/** Lists the config files that may keep Studio's old port `from`, as we cannot read them or may not edit their URL. */
export function filesLeftBehind(host: Host, link: StudioLink, from: number): string[] {
  const files = observeClients(host, link).clients.flatMap((state) => {
    const damaged = [state.everywhere, state.here, ...state.elsewhere]
      .flatMap((folderView) => folderView.damaged)
      .filter(
        ({ source, bytes }) => bytes?.toString('latin1').replaceAll('\0', '').includes(`:${from}`) ?? !source.optional,
      );
    const fixed = allServers(state).flatMap((server) => {
      const { entry } = server;
      if (entry.kind !== 'http') return [];
      const definition = definitionWith(server, [entry.urlKey]);
      // We never edit an `imported` source, unless it is also `borrowed`: then we update it as the other app's config.
      const { imported, borrowed } = definition.source;
      const staysThere =
        (!isWritable(definition.source) || (imported && !borrowed)) && parseUrl(entry.url)?.port === String(from);
      return staysThere || entry.computedUrl ? [definition] : [];
    });
    return [...damaged, ...fixed].map(({ source }) => source.target.file);
  });
  return [...new Set(files)];
}
