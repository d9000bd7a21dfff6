import type { Client } from '../client.ts';
import type { Reader } from '../reading/reader.ts';
import type { Server } from '../resolving/server.ts';
import type { ResultLimit } from '../tool-use.ts';

/** The size of a long scene of a novel: 2,000 script rows of about 62 characters (English) or 75 bytes (Chinese). */
const LONG_SCENE = { characters: 125_000, bytes: 151_000, lines: 2010 };

/**
 * Returns the client's limit on tool result size, if it would truncate a long scene of the novel. The model could then
 * save the truncated scene and erase the rest. `narraleaf relay` avoids this by splitting long results.
 */
export function harmfulResultLimitOf(
  reader: Reader,
  { toolUse }: Client,
  server: Server,
  folder?: string,
): ResultLimit | undefined {
  const limit = toolUse?.resultLimit;
  if (!limit || server.launch?.relay) return undefined;
  // A short preview is harmless if the full result is saved to a file, because the model then reads the file.
  if (limit.shows === 'preview' && limit.rest === 'in-file') return undefined;
  const configured = limit.configured?.(reader, folder);
  const [characters, bytes, lines] = (['characters', 'bytes', 'lines'] as const).map((unit) => {
    const size = configured?.[unit] ?? limit[unit] ?? Infinity;
    return size < LONG_SCENE[unit] ? size : undefined;
  });
  return (characters ?? bytes ?? lines) === undefined ? undefined : { ...limit, characters, bytes, lines };
}
