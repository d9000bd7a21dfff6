import { isDeepStrictEqual } from 'node:util';
import type { EntryWrite } from '../model/entry-write.ts';
import { isObject, valueAt, type Json } from '../model/json.ts';
import { isSamePath } from '../platform/paths.ts';
import { allServers, type ClientState } from './observe.ts';
import type { Reader } from './reading/reader.ts';
import { pathOf, type Definition } from './resolving/definitions.ts';
import type { Server } from './resolving/server.ts';

/**
 * If a config backup was made at most this long after a connection attempt, we assume that the attempt used that
 * config. Claude Code makes its backup at startup, at about the time when it connects.
 */
const BACKUP_DELAY_MS = 5000;

/**
 * Bounds on when a server's config entry last changed, in Unix milliseconds. The file's modification time is only an
 * upper bound, because apps rewrite their own files, as Claude Code does with ~/.claude.json in every session.
 */
export interface EntryAge {
  /** The earliest time at which the server's config entry can have last changed, or 0 if that is unknown. */
  readonly earliest: number;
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
 * Whether nothing about a server has changed since `time`, when the client tried to connect. Checks the config entries
 * with the server's name, its program and its token file, and that we have not edited the client's files since.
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
  const sameNamed = [server, ...allServers(state)].filter(({ name }) => name === server.name);
  return (
    !writes.some(({ owner, earliest }) => owner === id && earliest > time) &&
    [launch?.command, launch?.relay?.file, tokenFile].every((file) => !file || modifiedAt(reader, file) <= time) &&
    sameNamed
      .flatMap(({ definitions }) => definitions)
      .every((each) => definitionAge(reader, each, writes).latest <= time || isInBackupOf(state, each, time))
  );
}

export function filesModifiedAt({ reader }: ClientState, { definitions }: Server): number {
  return Math.max(...definitions.map(({ source }) => modifiedAt(reader, source.target.file)));
}

/** Whether the client often rewrites this entry's config file. We assume so if the client has a lock for the file. */
export function isRewrittenByClient({ source }: Definition): boolean {
  return source.target.lock !== undefined;
}

function definitionAge(reader: Reader, definition: Definition, writes: readonly EntryWrite[]): EntryAge {
  const { source } = definition;
  // Config that comes from an environment variable has no modification time, so it may have changed at any time.
  if (source.content !== undefined) return { earliest: 0, latest: reader.host.now().getTime() };
  const modified = modifiedAt(reader, source.target.file);
  const settings = reader.config(source.target);
  const path = pathOf(definition);
  const write = writes.find(
    (each) =>
      path.every((key, index) => each.path[index] === key) && isSamePath(reader.host, each.file, source.target.file),
  );
  const written = Math.min(write?.earliest ?? 0, modified);
  if (write?.path.length === path.length && isSameEntry(write.value, valueAt(settings, path))) {
    return { earliest: written, latest: Math.min(write.latest, modified) };
  }
  // If the file holds only MCP servers and the client does not routinely rewrite it, assume that this entry changed
  // when the file was last saved.
  const holdsOnlyServers = Object.keys(settings).length === 1 && !isRewrittenByClient(definition);
  return { earliest: holdsOnlyServers ? modified : written, latest: modified };
}

function isInBackupOf({ client, reader }: ClientState, definition: Definition, time: number): boolean {
  const { file, syntax } = definition.source.target;
  const backup = client.backups?.(reader.host, file).find((each) => modifiedAt(reader, each) <= time + BACKUP_DELAY_MS);
  return (
    backup !== undefined && isSameEntry(valueAt(reader.settings(backup, syntax), pathOf(definition)), definition.raw)
  );
}

/** Compares two server entries, except for their `oauth` key, in which Cline records its last error. */
function isSameEntry(a: Json | undefined, b: Json | undefined): boolean {
  // Copy each entry through JSON to drop its prototypes, which differ between the JSON and TOML parsers.
  const plain = (entry: Json): unknown =>
    JSON.parse(JSON.stringify(isObject(entry) ? { ...entry, oauth: undefined } : entry));
  return a !== undefined && b !== undefined && isDeepStrictEqual(plain(a), plain(b));
}

/** A file's modification time, or 0 if it is missing. A future time, from a wrong clock, counts as now. */
function modifiedAt({ host }: Reader, file: string): number {
  return Math.min(host.files.info(file)?.modified.getTime() ?? 0, host.now().getTime());
}
