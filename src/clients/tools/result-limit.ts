import type { Client } from '../client.ts';
import type { Reader } from '../reading/reader.ts';
import type { Server } from '../resolving/server.ts';
import type { ResultLimit } from '../tool-use.ts';

/** The size of a 2,000-row scene as a tool result: about 62 characters a row in English, and 75 bytes in Chinese. */
const LONG_SCENE = { characters: 125_000, bytes: 151_000, lines: 2010 };

/**
 * The client's limits on a tool result that would cut a long scene of the user's novel. The model could then read part
 * of the scene and save that part over the whole. None apply with `narraleaf relay`, which splits long results.
 */
export function harmfulResultLimitOf(
  reader: Reader,
  { toolUse }: Client,
  server: Server,
  folder?: string,
): ResultLimit | undefined {
  const limit = toolUse?.resultLimit;
  if (!limit || server.launch?.relay) return undefined;
  // If the client shows only a short preview and saves the full result to a file, the model reads that file.
  if (limit.shows === 'preview' && limit.rest === 'in-file') return undefined;
  const configured = limit.configured?.(reader, folder);
  const [characters, bytes, lines] = (['characters', 'bytes', 'lines'] as const).map((unit) => {
    const size = configured?.[unit] ?? limit[unit] ?? Infinity;
    return size < LONG_SCENE[unit] ? size : undefined;
  });
  return (characters ?? bytes ?? lines) === undefined ? undefined : { ...limit, characters, bytes, lines };
}
