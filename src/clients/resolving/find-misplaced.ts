import { syntaxByName } from '../../config-file/formats.ts';
import { sameJson } from '../../config-file/values.ts';
import { filterKeys, isObject, type Json, type KeyPath } from '../../model/json.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import type { Host } from '../../platform/host.ts';
import { isSamePath, pathsOf } from '../../platform/paths.ts';
import { isSameFile } from '../../platform/real-file.ts';
import type { Client } from '../client.ts';
import { isKeyFor, looksLikeEntry } from '../dialects/any.ts';
import { USUAL_FILE_NAMES } from '../dialects/common.ts';
import { CLIENTS } from '../index.ts';
import type { Reader } from '../reading/reader.ts';
import type { Source, UnreadFile } from '../source.ts';
import type { MisplacedEntry } from './misplaced-entry.ts';
import { hiddenEntriesIn } from './overridden.ts';
import { pointsAtStudio, isOurName, isOurServerPath } from './recognise.ts';

const MAX_DEPTH = 4;

export function findMisplaced(reader: Reader, client: Client, link: StudioLink): MisplacedEntry[] {
  const sources = client
    .sources(reader, reader.host.cwd)
    .filter(({ borrowed, content, plugin }) => !borrowed && !content && !plugin);
  const isRead = ({ target }: UnreadFile): boolean => sources.some((source) => source.target.file === target.file);
  const { user } = client.destinations(reader);
  const declared = client.unreadFiles(reader);
  const misnamed = misnamedFiles(reader.host, user).filter(
    ({ target }) => !declared.some((each) => each.target.file === target.file),
  );
  const unreadFiles = [...declared, notepadCopy(user), ...misnamed]
    .filter((unread) => !isRead(unread))
    .map((unread) => ({
      ...unread,
      target: { ...unread.target, syntax: syntaxByName(unread.target.file.replace(/\.txt$/, '')) },
    }));

  const listKeys = new Set(sources.map(({ key }) => key.at(-1)));
  const misplaced = [...sources, ...unreadFiles].flatMap((place: UnreadFile) => {
    const root = reader.config(place.target);
    const searched = filterKeys(root, (key) => key !== client.folderRecordsKey);
    return entriesIn(searched, listKeys, link).map((found) => ({
      ...found,
      target: place.target,
      keep: place.keep ?? found.keep,
      inReadFile: isRead(place),
    }));
  });
  const isInPlace = ({ target, path }: MisplacedEntry): boolean =>
    sources.some(
      (source) => source.target.file === target.file && source.key.join('\0') === path.slice(0, -1).join('\0'),
    );
  return [
    ...sources.flatMap((source) => hiddenEntriesIn(reader, source, link)),
    ...misplaced.filter((entry) => !isInPlace(entry)),
  ];
}

/**
 * Whether an entry that looks misplaced belongs to another client that shares the config file through a link. For
 * example, if Trae's `mcp.json` links to VS Code's, an entry under `mcpServers` is Trae's, and not a mistake.
 */
export function isReadThroughLink(reader: Reader, client: Client, { target, path }: MisplacedEntry): boolean {
  const { host } = reader;
  const key = path.slice(0, -1);
  return CLIENTS.filter((other) => other !== client)
    .flatMap((other) => other.sources(reader, host.cwd))
    .filter((source) => !source.borrowed && sameJson(source.key, key))
    .some(({ target: { file } }) => file !== target.file && isSameFile(host, file, target.file));
}

/**
 * Finds files in the client's config folder that have another app's file name, as when an AI agent sets itself up and
 * guesses `mcp_config.json`. The home folder is not searched, because a file there may belong to any app.
 */
function misnamedFiles(host: Host, { target }: Source): UnreadFile[] {
  const paths = pathsOf(host);
  const folder = paths.dirname(target.file);
  if (isSamePath(host, folder, host.home)) return [];
  return host.files
    .list(folder)
    .filter((name) => USUAL_FILE_NAMES.includes(name))
    .map((name) => ({ target: { ...target, file: paths.join(folder, name), lock: undefined }, keep: true }));
}

/** Returns the config file's path with `.txt` appended. Notepad adds `.txt` to a new file, and Explorer hides it. */
function notepadCopy({ target }: Source): UnreadFile {
  return { target: { ...target, file: `${target.file}.txt`, lock: undefined }, keep: true };
}

type EntryAtPath = Pick<MisplacedEntry, 'path' | 'raw' | 'removable' | 'keep'>;

function entriesIn(root: Json, listKeys: ReadonlySet<string | undefined>, link: StudioLink): EntryAtPath[] {
  function search(value: Json, path: KeyPath, removable: KeyPath): EntryAtPath[] {
    if (!isObject(value) || path.length > MAX_DEPTH) return [];
    const isOnlyChild = path.length > 0 && Object.keys(value).length === 1;
    const inner = Object.entries(value)
      // Skip `env` and `headers` tables, where a key named `URL` would make the table look like a server entry.
      .filter(([key]) => !isKeyFor('env', key) && !isKeyFor('headers', key))
      .flatMap(([key, child]) => search(child, [...path, key], isOnlyChild ? removable : [...path, key]));
    if (!looksLikeEntry(value)) return inner;

    const named = inner.filter((found) => isOurName(found.path.at(-1) ?? ''));
    if (isOurServerPath(path, listKeys) || pointsAtStudio({ name: path.at(-1) ?? '', raw: value }, link)) {
      return named.length > 0 ? named : [{ path, raw: value, removable }];
    }
    // A misplaced brace can nest Studio's entry inside another server's entry. Report such an entry, but set `keep` so
    // that no repair removes it.
    const strayed = path.length === 0 ? named : named.filter((found) => found.path.length === path.length + 1);
    return strayed.map((found) => ({ ...found, keep: true }));
  }
  return search(root, [], []);
}
