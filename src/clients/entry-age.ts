import { isDeepStrictEqual } from 'node:util';
import type { EntryWrite } from '../model/entry-write.ts';
import { isObject, valueAt, type Json } from '../model/json.ts';
import { isSamePath } from '../platform/paths.ts';
import { allServers, type ClientState } from './observe.ts';
import type { Reader } from './reading/reader.ts';
import { pathOf, type Definition } from './resolving/definitions.ts';
import type { Server } from './resolving/server.ts';

/** Claude Code backs its file up as it starts, a moment before or after it connects. */
const BACKUP_DELAY_MS = 5000;

/**
 * When an entry last changed, in milliseconds since 1970. A file's modification time is only an upper bound, because
 * apps rewrite their own settings files: Claude Code rewrites ~/.claude.json in every session.
 */
export interface EntryAge {
  /** The entry changed at this time or later. 0 when nothing is known. */
  readonly earliest: number;
  /** The entry has not changed since this time. */
  readonly latest: number;
}

export function entryAge({ reader }: ClientState, server: Server, writes: readonly EntryWrite[]): EntryAge {
  const ages = server.definitions.map((definition) => definitionAge(reader, definition, writes));
  return {
    earliest: Math.max(...ages.map(({ earliest }) => earliest)),
    latest: Math.max(...ages.map(({ latest }) => latest)),
  };
}

/**
 * Whether all that an attempt at `time` depended on is still the same: the entry, its namesakes in other folders, the
 * program that it starts, its token file, and the client's other settings as far as we edited them.
 */
export function isUnchangedSince(
  state: ClientState,
  server: Server,
  writes: readonly EntryWrite[],
  time: number,
): boolean {
  const { reader, id } = state;
  const { entry, launch } = server;
  const tokenFile = entry.kind === 'http' && entry.credential.kind === 'header' && entry.credential.from?.tokenFile;
  const namesakes = [server, ...allServers(state)].filter(({ name }) => name === server.name);
  return (
    !writes.some(({ owner, earliest }) => owner === id && earliest > time) &&
    [launch?.command, launch?.relay?.file, tokenFile].every((file) => !file || modifiedAt(reader, file) <= time) &&
    namesakes
      .flatMap(({ definitions }) => definitions)
      .every((each) => definitionAge(reader, each, writes).latest <= time || isInBackupOf(state, each, time))
  );
}

/** When any file that holds the entry was last written, by anyone and for any reason. */
export function filesModifiedAt({ reader }: ClientState, { definitions }: Server): number {
  return Math.max(...definitions.map(({ source }) => modifiedAt(reader, source.target.file)));
}

/** Whether the client rewrites the entry's file as a matter of course. Only such a client has a lock for its file. */
export function isRewrittenByClient({ source }: Definition): boolean {
  return source.target.lock !== undefined;
}

function definitionAge(reader: Reader, definition: Definition, writes: readonly EntryWrite[]): EntryAge {
  const { source } = definition;
  // An entry that comes from a variable has no file, so it may have changed at any time.
  if (source.content !== undefined) return { earliest: 0, latest: reader.host.now().getTime() };
  const modified = modifiedAt(reader, source.target.file);
  const document = reader.source(source);
  const settings = document.kind === 'parsed' ? document.value : {};
  const path = pathOf(definition);
  const write = writes.find(
    (each) =>
      path.every((key, index) => each.path[index] === key) && isSamePath(reader.host, each.file, source.target.file),
  );
  const written = Math.min(write?.earliest ?? 0, modified);
  if (write?.path.length === path.length && isSameEntry(write.value, valueAt(settings, path))) {
    return { earliest: written, latest: Math.min(write.latest, modified) };
  }
  // A file that holds only servers is written only to change a server. One with other settings is saved for those too.
  const holdsOnlyServers = Object.keys(settings).length === 1 && !isRewrittenByClient(definition);
  return { earliest: holdsOnlyServers ? modified : written, latest: modified };
}

/** Whether the client's own backup from about `time`, or before, already holds the entry as it is now. */
function isInBackupOf({ client, reader }: ClientState, definition: Definition, time: number): boolean {
  const { file, syntax } = definition.source.target;
  const backup = client.backups?.(reader.host, file).find((each) => modifiedAt(reader, each) <= time + BACKUP_DELAY_MS);
  return (
    backup !== undefined && isSameEntry(valueAt(reader.settings(backup, syntax), pathOf(definition)), definition.raw)
  );
}

/** Cline notes its last error in the entry's `oauth` table, which changes nothing about the connection. */
function isSameEntry(a: Json | undefined, b: Json | undefined): boolean {
  // The copies also drop the prototypes, in which the JSON and TOML parsers differ.
  const plain = (entry: Json): unknown =>
    JSON.parse(JSON.stringify(isObject(entry) ? { ...entry, oauth: undefined } : entry));
  return a !== undefined && b !== undefined && isDeepStrictEqual(plain(a), plain(b));
}

/** 0 for a missing file. A time in the future, as on a drive with a wrong clock, counts as now. */
function modifiedAt({ host }: Reader, file: string): number {
  return Math.min(host.files.info(file)?.modified.getTime() ?? 0, host.now().getTime());
}
