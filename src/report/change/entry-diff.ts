import { isConnectionKey, isKeyFor } from '../../clients/dialects/any.ts';
import { isList, isObject, itemsAt, type Json, type KeyPath } from '../../model/json.ts';
import { redactString } from './entry-strings.ts';

interface Leaf {
  readonly line: string;
  /** The setting's real value, never printed. We compare it to detect a new token, as tokens print as `<hidden>`. */
  readonly unmasked: string;
}

export function diffEntry(path: KeyPath, before: Json | undefined, after: Json | undefined): string[] {
  if (isList(before ?? []) && isList(after ?? []) && !isConnectionKey(path.at(-1) ?? ''))
    return diffList(path, before, after);
  const [old, fresh] = [leavesOf(path, before), leavesOf(path, after)];
  return [...new Set([...old.keys(), ...fresh.keys()])].flatMap((key) => {
    const [was, is] = [old.get(key), fresh.get(key)];
    if (was && was.unmasked === is?.unmasked) return [`  ${was.line}`];
    return [...(was ? [`- ${was.line}`] : []), ...(is ? [`+ ${is.line}`] : [])];
  });
}

function diffList(path: KeyPath, before: Json | undefined, after: Json | undefined): string[] {
  const only = (mark: string, list: Json | undefined, other: Json | undefined): string[] => {
    const others = new Set(itemsAt(other, []).map((item) => JSON.stringify(item)));
    const changed = itemsAt(list, []).filter((item) => !others.has(JSON.stringify(item)));
    return changed.map((item) => `${mark} ${path.at(-1)}: ${redactValue([...path.slice(-1), '0'], item)}`);
  };
  return [...only('-', before, after), ...only('+', after, before)];
}

function leavesOf(path: KeyPath, entry: Json | undefined): Map<string, Leaf> {
  const leaves = new Map<string, Leaf>();
  const visit = (keys: KeyPath, value: Json): void => {
    if (isObject(value) && Object.keys(value).length > 0) {
      for (const [key, item] of Object.entries(value)) visit([...keys, key], item);
    } else {
      const line = `${keys.join('.')}: ${redactValue(keys, value)}`;
      leaves.set(JSON.stringify(keys), { line, unmasked: JSON.stringify(value) });
    }
  };
  if (entry !== undefined) visit(isObject(entry) && Object.keys(entry).length > 0 ? [] : path.slice(-1), entry);
  return leaves;
}

function redactValue(keys: KeyPath, value: Json): string {
  if (isList(value)) return `[${value.map((item, index) => redactValue([...keys, String(index)], item)).join(', ')}]`;
  if (isObject(value)) return Object.keys(value).length > 0 ? '{...}' : '{}';
  // An environment variable or header may be a secret even when its value is a number.
  const isConfidential =
    typeof value === 'number' && keys.some((key) => isKeyFor('env', key) || isKeyFor('headers', key));
  return typeof value === 'string' || isConfidential ? redactString(keys, String(value)) : String(value);
}
