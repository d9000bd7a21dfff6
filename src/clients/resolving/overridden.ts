import { FORMATS } from '../../config-file/formats.ts';
import { readConfig } from '../../config-file/read.ts';
import { isList, isObject, objectAt, textAt, valueAt, type Json, type JsonObject } from '../../model/json.ts';
import { SERVER_NAME, type StudioLink } from '../../model/of-studio/link.ts';
import { looksLikeEntry } from '../dialects/any.ts';
import type { Reader } from '../reading/reader.ts';
import type { Source } from '../source.ts';
import type { MisplacedEntry } from './misplaced-entry.ts';
import { isStudioEntry } from './recognise.ts';

/** We search for duplicate keys only in config files up to this size. Larger files are not written by hand. */
const MAX_HANDWRITTEN_BYTES = 1024 * 1024;

export function hiddenEntriesIn(reader: Reader, source: Source, link: StudioLink): MisplacedEntry[] {
  const { target, key } = source;
  const entry = { target, path: [...key, SERVER_NAME], removable: key, inReadFile: true };
  const holdsOurs = (servers: Json): boolean => {
    if (!isObject(servers)) return false;
    if (looksLikeEntry(servers)) return isStudioEntry({ name: textAt(servers, ['name']) ?? '', raw: servers }, link);
    return Object.entries(servers).some(([name, raw]) => isStudioEntry({ name, raw }, link));
  };

  const servers = valueAt(reader.config(target), key);
  if (isList(servers) && servers.some(holdsOurs)) {
    const isAlone = servers.every(
      (item) => holdsOurs(item) && (looksLikeEntry(item) || Object.keys(item ?? {}).length === 1),
    );
    return [{ ...entry, raw: {}, hiddenBy: 'list', keep: !isAlone }];
  }
  const overridden = listsLostToDuplicateKey(reader, source).find(holdsOurs);
  return overridden
    ? [{ ...entry, raw: objectAt(overridden, [SERVER_NAME]), hiddenBy: 'duplicate-key', keep: true }]
    : [];
}

/**
 * If a key such as `mcpServers` appears twice in a JSON file, a parser keeps only the last value. This returns the
 * earlier values, by giving each occurrence a different name and parsing the file again.
 */
function listsLostToDuplicateKey({ host }: Reader, { target, key }: Source): JsonObject[] {
  if (!FORMATS[target.syntax.format].allowsEqualKeys || key.length !== 1) return [];
  if ((host.files.info(target.file)?.size ?? Infinity) > MAX_HANDWRITTEN_BYTES) return [];
  const read = host.files.read(target.file);
  if (read.kind !== 'file') return [];
  let count = 0;
  const text = read.bytes.toString().replace(new RegExp(`"${key.join()}"(?=\\s*:)`, 'g'), () => `"\\u0000${count++}"`);
  const parsed = count > 1 ? readConfig(Buffer.from(text), target.syntax) : undefined;
  const lists = Object.entries(parsed?.ok ? parsed.value : {}).filter(([name]) => name.startsWith('\0'));
  return lists
    .slice(0, -1)
    .map(([, servers]) => servers)
    .filter(isObject);
}
