import type { StudioLink } from '../../model/of-studio/link.ts';
import type { Client } from '../client.ts';
import type { Reader } from '../reading/reader.ts';
import { unmergedStudioServers } from './combine.ts';
import { definitionsIn } from './definitions.ts';
import type { Server } from './server.ts';

export function pluginServers(reader: Reader, client: Client, link: StudioLink, folder: string): Server[] {
  const sources = client.sources(reader, folder).filter(({ plugin }) => plugin !== undefined);
  const definitions = sources.flatMap((source) => definitionsIn(reader, source));
  return unmergedStudioServers(client, definitions, reader.host, link);
}
