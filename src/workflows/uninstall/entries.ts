import type { FileHistory } from '../../changes/journal/history.ts';
import { hasKnownSyntax } from '../../changes/journal/record.ts';
import { looksLikeEntry } from '../../clients/dialects/any.ts';
import { CLIENT_IDS } from '../../clients/index.ts';
import { allServers, type ClientState } from '../../clients/observe.ts';
import type { Reader } from '../../clients/reading/reader.ts';
import { pathOf } from '../../clients/resolving/definitions.ts';
import { findMisplaced } from '../../clients/resolving/find-misplaced.ts';
import { isStudioEntry } from '../../clients/resolving/recognise.ts';
import type { EditTarget } from '../../model/edit.ts';
import { groupBy } from '../../model/group-by.ts';
import { isObject, objectAt, type KeyPath } from '../../model/json.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import { pathsOf } from '../../platform/paths.ts';

export interface EntryLocation {
  readonly target: EditTarget;
  readonly path: KeyPath;
  /** Set if this file is a backup that the agent app made itself. It is the path of the original config file. */
  readonly backupOf?: string;
}

/**
 * Finds the server entries for Studio in an agent app's config files, even under keys that the app does not read. The
 * app's own backups of those files are searched too, because they also hold the token.
 */
export function entriesOfClient(state: ClientState, link: StudioLink): EntryLocation[] {
  const { reader, client } = state;
  // A server's config can be split into a base entry and overrides in other files. List the overrides first for
  // removal: they have no URL or command, so without the base we could not recognise them as Studio's.
  const definitions = allServers(state).flatMap((server) => server.definitions.toReversed());
  return [
    ...definitions.map((definition) => ({ target: definition.source.target, path: pathOf(definition) })),
    ...findMisplaced(reader, client, link).map(({ target, removable }) => ({ target, path: removable })),
    ...backupsOf(state).flatMap((target) => entriesInBackup(state, target, link)),
  ];
}

/**
 * Finds the server entries for Studio, even renamed ones, in the config files that this program once wrote. This covers
 * projects that the agent app itself no longer lists.
 */
export function recordedEntries(reader: Reader, histories: readonly FileHistory[], link: StudioLink): EntryLocation[] {
  return histories.flatMap((history) => {
    const [{ target }] = history;
    if (!hasKnownSyntax(target) || !CLIENT_IDS.includes(target.owner)) return [];
    const root = reader.config(target);
    const written = history.flatMap(({ entries }) => entries).filter(({ after }) => looksLikeEntry(after));
    return [...groupBy(written, ({ path }) => JSON.stringify(path.slice(0, -1))).values()].flatMap(([{ path }]) =>
      Object.entries(objectAt(root, path.slice(0, -1)))
        .filter(([name, raw]) => isObject(raw) && isStudioEntry({ name, raw }, link))
        .map(([name]) => ({ target, path: path.with(-1, name) })),
    );
  });
}

export function filesOf(state: ClientState): string[] {
  const { reader, client, destinations } = state;
  const { host } = reader;
  const paths = pathsOf(host);
  const read = [state, ...state.openProjects]
    .flatMap((place) => [...client.sources(reader, place.reader.host.cwd), ...client.unreadFiles(place.reader)])
    .map(({ target }) => target);
  const kept = [destinations.user.target, ...backupsOf(state)];
  const name = paths.basename(destinations.user.target.file);
  const copies = [...new Set(kept.map(({ file }) => paths.dirname(file)))].flatMap((folder) =>
    host.files.list(folder).flatMap((each) => (each.startsWith(name) ? paths.join(folder, each) : [])),
  );
  return [...read.map(({ file }) => file), ...kept.map(({ file }) => file), ...copies];
}

function backupsOf({ client, reader, destinations }: ClientState): EditTarget[] {
  const { target } = destinations.user;
  return (client.backups?.(reader.host, target.file) ?? []).map((file) => ({ ...target, file, lock: undefined }));
}

function entriesInBackup(state: ClientState, target: EditTarget, link: StudioLink): EntryLocation[] {
  const { client, reader, destinations } = state;
  const root = reader.config(target);
  const { key } = destinations.user;
  const records = client.folderRecordsKey;
  const folders = records === undefined ? [] : Object.keys(objectAt(root, [records])).map((name) => [records, name]);
  return [[], ...folders].flatMap((above) =>
    Object.entries(objectAt(root, [...above, ...key]))
      .filter(([name, raw]) => isStudioEntry({ name, raw }, link))
      .map(([name]) => ({ target, path: [...above, ...key, name], backupOf: destinations.user.target.file })),
  );
}
