import type { Client } from '../client.ts';
import type { Server } from '../resolving/server.ts';
import type { ResultLimit } from '../tool-use.ts';

/**
 * The limit at which the client cuts a result through this entry, if the model may then write back part of a scene.
 * The relay hands a long result over in parts, so no limit applies to it.
 */
export function harmfulResultLimitOf({ toolUse }: Client, server: Server): ResultLimit | undefined {
  const limit = toolUse?.resultLimit;
  if (!limit || server.launch?.relay) return undefined;
  // A short preview cannot be taken for the whole text, so the model goes to the file that holds it.
  return limit.shows === 'preview' && limit.rest === 'in-file' ? undefined : limit;
}
