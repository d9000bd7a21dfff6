import type { Damage } from '../../model/damage.ts';
import { groupBy } from '../../model/group-by.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import type { Env, Host } from '../../platform/host.ts';
import type { Client, RefusedSetting } from '../client.ts';
import { invalid } from '../entry.ts';
import type { Reader } from '../reading/reader.ts';
import { keyWithMissingFile } from '../reading/variables.ts';
import type { Source } from '../source.ts';
import { mergeEntries, unmergedStudioServers } from './combine.ts';
import { definitionsIn, fieldsOf, type Definition } from './definitions.ts';
import { isStudioEntry } from './recognise.ts';
import { missingRequiredServer } from './required-server.ts';
import type { Server } from './server.ts';
import { sideFileFaults, type IgnoredFile } from './side-file-faults.ts';

/** What a client finds when started in one folder: its config entries for Studio, and any config problems. */
export interface FolderView {
  /** The folder in which the client starts. If absent, this view applies to every folder without its own settings. */
  readonly folder?: string;
  readonly env: Env;
  readonly servers: readonly Server[];
  /** The config entries for Studio that the client ignores, as in an untrusted folder. Each one's `block` says why. */
  readonly ignored: readonly Server[];
  readonly damaged: readonly DamagedFile[];
  /** Another MCP server whose invalid entry makes the client reject its whole config, Studio's entry included. */
  readonly fatalNeighbour?: Server;
  readonly refusedSetting?: RefusedSetting;
  /** Settings files that mention Studio or its token variable, but that the client ignores because they are invalid. */
  readonly ignoredFiles: readonly IgnoredFile[];
}

export interface DamagedFile {
  readonly source: Source;
  readonly damage: Damage;
  readonly bytes?: Buffer;
}

export function viewFromFolder(reader: Reader, client: Client, link: StudioLink, folder?: string): FolderView {
  const env = client.environment(reader, folder);
  const host = { ...reader.host, env, cwd: folder ?? reader.host.cwd };
  const sources = client.sources(reader, folder);
  const definitions = sources.flatMap((source) => definitionsIn(reader, source));
  const isIgnored = ({ source, name }: Definition): boolean => Boolean(source.ignores?.(name));
  const used = definitions.filter((definition) => !isIgnored(definition));
  const all = [...groupBy(used, ({ name }) => name).values()].flatMap((named) =>
    mergeEntries(client, named, host, link),
  );
  const servers = all.filter((server) => isStudioEntry(server, link));
  const others = all.filter((server) => !isStudioEntry(server, link) && server.top.source.plugin === undefined);
  const ignored = unmergedStudioServers(client, definitions.filter(isIgnored), host, link);
  const side = sideFileFaults(reader, client.sideFiles?.(reader, folder) ?? [], servers);

  return {
    folder,
    env,
    servers: servers.map((server) => ({ ...server, block: server.block ?? client.block?.(reader, server, folder) })),
    ignored: ignored.map((server) => ({ ...server, block: server.top.source.ignores?.(server.name) })),
    refusedSetting:
      side.refusedSetting ?? client.refusedSetting?.(reader, folder) ?? missingRequiredServer(client, others, host),
    ignoredFiles: side.ignored,
    damaged: [...damagedFiles(reader, sources), ...side.damaged],
    fatalNeighbour: others
      .map((server) => asFatalNeighbour(client, server, host))
      .find((server) => server !== undefined),
  };
}

export function damagedFiles(reader: Reader, sources: readonly Source[]): DamagedFile[] {
  return sources.flatMap((source) => {
    const document = reader.source(source);
    return document.kind === 'damaged' ? [{ source, damage: document.damage, bytes: document.bytes }] : [];
  });
}

function asFatalNeighbour({ dialect }: Client, server: Server, host: Host): Server | undefined {
  if (server.entry.kind === 'invalid' && server.entry.fatal) return server;
  // An entry that refers to a missing file is fatal too, but only in a client that one invalid entry can stop.
  if (!dialect.isFatal) return undefined;
  for (const top of server.definitions) {
    const key = keyWithMissingFile(fieldsOf(top), dialect.variables, { host, file: top.source.target.file });
    if (key !== undefined) return { ...server, top, entry: { ...invalid('bad-value', key), fatal: true } };
  }
  return undefined;
}
