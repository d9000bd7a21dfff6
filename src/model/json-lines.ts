import { isObject, type JsonObject, jsonOf } from './json.ts';

/** Parses JSON Lines output, skipping an unfinished last line and any line that is not a JSON object. */
export function jsonLines(output: string): JsonObject[] {
  return output.split('\n').slice(0, -1).map(jsonOf).filter(isObject);
}
