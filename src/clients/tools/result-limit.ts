import type { Client } from '../client.ts';
import type { Reader } from '../reading/reader.ts';
import type { Server } from '../resolving/server.ts';
import type { ResultLimit } from '../tool-use.ts';

/** A scene of 2,000 rows with its heading: about 62 characters a row in English, and 75 bytes a row in Chinese. */
const LONG_SCENE = { characters: 125_000, bytes: 151_000, lines: 2010 };

/**
 * The limit at which the client cuts a result through this entry, if the model may then write back part of a scene.
 * Only the units in which a long scene is over the limit are given. The relay hands a long result over in parts, so no
 * limit applies to it.
 */
export function harmfulResultLimitOf(
  reader: Reader,
  { toolUse }: Client,
  server: Server,
  folder?: string,
): ResultLimit | undefined {
  const limit = toolUse?.resultLimit;
  if (!limit || server.launch?.relay) return undefined;
  // A short preview cannot be taken for the whole text, so the model goes to the file that holds it.
  if (limit.shows === 'preview' && limit.rest === 'in-file') return undefined;
  const configured = limit.configured?.(reader, folder);
  const [characters, bytes, lines] = (['characters', 'bytes', 'lines'] as const).map((unit) => {
    const size = configured?.[unit] ?? limit[unit] ?? Infinity;
    return size < LONG_SCENE[unit] ? size : undefined;
  });
  return (characters ?? bytes ?? lines) === undefined ? undefined : { ...limit, characters, bytes, lines };
}
