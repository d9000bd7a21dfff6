import { LIMITS } from '../../model/damage.ts';
import { isList, isObject, jsonOf, type Json, type JsonObject } from '../../model/json.ts';
import { parsePlainJson } from './parse.ts';

const LARGE = 1_000_000;
/** JSON.parse has no limit of its own, and would fill the memory with a longer run of brackets. */
const MOST_BRACKETS = 1_000_000;

/**
 * An object in strict JSON, or nothing when the text needs `parseJson`. A large text is held to the limit on nesting by
 * its value, which is quicker. That misses a part that a repeated key replaces, over which an edit still stops.
 */
export function quickParse(text: string): JsonObject | undefined {
  if (text.length < LARGE) return parsePlainJson(text);
  const value = hasManyBrackets(text) ? undefined : jsonOf(text);
  return isObject(value) && fitsIn(LIMITS.depth, value) ? value : undefined;
}

function hasManyBrackets(text: string): boolean {
  let count = 0;
  for (const bracket of '{[') {
    for (let at = text.indexOf(bracket); at >= 0; at = text.indexOf(bracket, at + 1)) {
      if (++count > MOST_BRACKETS) return true;
    }
  }
  return false;
}

/** Plain loops: a callback or a list of values for each of so many objects would take as long as the text does. */
function fitsIn(levels: number, value: Json | undefined): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if (levels === 0) return false;
  if (isList(value)) {
    for (const item of value) if (!fitsIn(levels - 1, item)) return false;
  } else {
    for (const key in value) if (!fitsIn(levels - 1, value[key])) return false;
  }
  return true;
}
