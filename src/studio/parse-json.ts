import type { Json } from '../model/json.ts';

/** Parses as Studio does: plain `JSON.parse`, which refuses a BOM. Gives nothing when that fails. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}
