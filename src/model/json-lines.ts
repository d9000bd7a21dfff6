import { isObject, type JsonObject, jsonOf } from './json.ts';

/** The objects on the finished lines of a program's output. Any other line is passed over. */
export function jsonLines(output: string): JsonObject[] {
  return output.split('\n').slice(0, -1).map(jsonOf).filter(isObject);
}
