import type { StudioLink } from '../../model/of-studio/link.ts';
import type { Client } from '../client.ts';
import type { Reader } from '../reading/reader.ts';
import { combine } from './combine.ts';
import { definitionsIn } from './definitions.ts';
import { isOurs } from './recognise.ts';
import type { Server } from './server.ts';

/** The servers for Studio that a client's plugins provide, even those that the author's own config overrides. */
export function pluginServers(reader: Reader, client: Client, link: StudioLink, folder: string): Server[] {
  return client
    .sources(reader, folder)
    .filter(({ plugin }) => plugin !== undefined)
    .flatMap((source) => definitionsIn(reader, source))
    .flatMap((definition) => combine(client, [definition], reader.host, link))
    .filter((server) => isOurs(server, link));
}
