import type { ClientId } from '../model/client-id.ts';
import type { Edit } from '../model/edit.ts';
import { SERVER_NAME, type StudioLink } from '../model/of-studio/link.ts';
import type { Host } from '../platform/host.ts';
import { isSamePath, isWithin, pathKey, pathsOf } from '../platform/paths.ts';
import { readRegistry } from '../platform/windows/registry.ts';
import type { Client, Destinations } from './client.ts';
import { isPresent } from './installed.ts';
import type { Reader, Registry } from './reading/reader.ts';
import { unmergedStudioServers } from './resolving/combine.ts';
import { definitionsIn, definitionKey } from './resolving/definitions.ts';
import { findMisplaced, isReadThroughLink } from './resolving/find-misplaced.ts';
import { viewFromFolder, type DamagedFile, type FolderView } from './resolving/folder-view.ts';
import type { MisplacedEntry } from './resolving/misplaced-entry.ts';
import type { Server } from './resolving/server.ts';
import { installedVersion } from './version.ts';

export interface ClientState {
  readonly id: ClientId;
  readonly client: Client;
  readonly installed: boolean;
  readonly version?: string;
  readonly reader: Reader;
  /** The MCP config that the client loads in any folder that has no settings of its own. */
  readonly everywhere: FolderView;
  readonly here: FolderView;
  /** The MCP config in other folders: first the projects open in Studio, then folders that the client opened before. */
  readonly elsewhere: readonly FolderView[];
  readonly openProjects: readonly InOpenProject[];
  readonly locals: readonly LocalServer[];
  /**
   * Config entries for Studio in places that the client never reads, such as under a wrong key. We search for them only
   * if no global config file has an entry for Studio.
   */
  readonly misplaced: readonly MisplacedEntry[];
  readonly destinations: Destinations;
  /** Maps the path of each damaged config file to the client's newest readable backup of that file, if there is one. */
  readonly backups: ReadonlyMap<string, string | undefined>;
  readonly afterRewrite: readonly Edit[];
}

type InOpenProject = Pick<ClientState, 'reader' | 'here' | 'misplaced'>;

/** A server that is set up for one folder only, but stored in the client's user-level config file. */
interface LocalServer extends Server {
  readonly folder: string;
  readonly dormant?: 'missing-folder' | 'unused-key';
}

export function observeClient(reader: Reader, client: Client, link: StudioLink, withMisplaced = true): ClientState {
  const { host } = reader;
  const everywhere = viewFromFolder(reader, client, link);
  const here = viewFromFolder(reader, client, link, host.cwd);
  const locals = localServers(reader, client, link);
  const exists = (folder: string): boolean =>
    pathsOf(host).isAbsolute(folder) && host.files.info(folder)?.kind === 'folder';
  const remembered = new Set([...locals.map(({ folder }) => folder), ...(client.folders?.(reader) ?? [])]);
  const searchesMisplaced = withMisplaced && everywhere.servers.length === 0;
  const openFolders = (link.openProjects ?? []).filter((folder) => !isSamePath(host, folder, host.cwd));
  const openProjects = openFolders.map((folder) => inOpenProject(reader, client, link, folder, searchesMisplaced));
  const openKeys = new Set(openFolders.map((folder) => pathKey(host, folder)));
  const elsewhere = [
    ...openProjects.map((project) => project.here),
    ...[...remembered]
      .filter((folder) => folder !== host.cwd && exists(folder) && !openKeys.has(pathKey(host, folder)))
      .map((folder) => viewFromFolder(reader, client, link, folder)),
  ];

  const inUse = new Set(
    [here, ...elsewhere].flatMap(serversIn).flatMap(({ definitions }) => definitions.map(definitionKey)),
  );
  const dormancy = (local: LocalServer): LocalServer['dormant'] => {
    if (inUse.has(definitionKey(local.top))) return undefined;
    return exists(local.folder) ? 'unused-key' : 'missing-folder';
  };

  return {
    id: client.id,
    client,
    reader,
    installed: isPresent(reader, client),
    version: installedVersion(reader, client),
    everywhere,
    here,
    elsewhere,
    openProjects,
    locals: locals.map((local) => ({ ...local, dormant: dormancy(local) })),
    misplaced: searchesMisplaced ? entriesNoClientReads(reader, client, link) : [],
    destinations: client.destinations(reader),
    backups: new Map(everywhere.damaged.map((file) => [file.source.target.file, readableBackup(reader, client, file)])),
    afterRewrite: client.afterRewrite?.(reader, everywhere.servers[0]?.name ?? SERVER_NAME) ?? [],
  };
}

export async function readClientRegistry(host: Host, clients: readonly Client[]): Promise<Registry> {
  const keys = clients.flatMap(({ registryKeys, installPaths }) =>
    host.platform === 'win32' && registryKeys && installPaths(host).some((path) => host.files.info(path))
      ? registryKeys
      : [],
  );
  return new Map(await Promise.all(keys.map(async (key) => [key, await readRegistry(host, key)] as const)));
}

/** Lists Studio's server entries in a client's config, even those the client ignores. May contain duplicates. */
export function allServers({ everywhere, here, elsewhere, locals }: ClientState): Server[] {
  return [...[everywhere, here, ...elsewhere].flatMap(serversIn), ...locals];
}

function serversIn({ servers, ignored }: FolderView): Server[] {
  return [...servers, ...ignored];
}

function inOpenProject(
  shared: Reader,
  client: Client,
  link: StudioLink,
  folder: string,
  searchesMisplaced: boolean,
): InOpenProject {
  const reader = { ...shared, host: { ...shared.host, cwd: folder } };
  const misplaced = (searchesMisplaced ? entriesNoClientReads(reader, client, link) : []).filter(
    ({ target }) => target.scope !== 'user' && isWithin(reader.host, folder, target.file),
  );
  return { reader, here: viewFromFolder(reader, client, link, folder), misplaced };
}

function entriesNoClientReads(reader: Reader, client: Client, link: StudioLink): MisplacedEntry[] {
  return findMisplaced(reader, client, link).filter((entry) => !isReadThroughLink(reader, client, entry));
}

function localServers(reader: Reader, client: Client, link: StudioLink): LocalServer[] {
  const definitions = (client.localSources?.(reader) ?? []).flatMap((source) => definitionsIn(reader, source));
  const servers = unmergedStudioServers(client, definitions, reader.host, link);
  return servers.map((server) => ({ ...server, folder: server.top.source.folder ?? '' }));
}

export function isInstalled(reader: Reader, client: Client): boolean {
  return !client.isCoveredByAnother?.(reader.host) && isPresent(reader, client);
}

function readableBackup(reader: Reader, client: Client, { source: { target } }: DamagedFile): string | undefined {
  return client.backups?.(reader.host, target.file).find((file) => {
    const document = reader.document(file, target.syntax);
    return document.kind === 'parsed' && Object.keys(document.value).length > 0;
  });
}
