import {
  isList,
  isObject,
  objectAt,
  prefixesOf,
  valueAt,
  type Json,
  type JsonObject,
  type KeyPath,
} from '../model/json.ts';
import type { Syntax } from '../model/syntax.ts';
import { EditError } from './edit-error.ts';
import { decode, encode } from './encoding.ts';
import { FORMATS } from './formats.ts';
import { readConfig, readDecoded } from './read.ts';
import { isEmptyObject, sameJson, stepsBetween, withChanges, type Rename, type ValueChange } from './values.ts';

export interface RequestedChange extends ValueChange {
  /** For a removal: how many outermost parent objects to keep, even if the removal leaves them empty. */
  readonly keptParents?: number;
  /** For a removal: renames the key to this name instead of deleting it, so that its comments survive. */
  readonly renamedTo?: string;
}

/**
 * Sets the value at `path` in a config file's bytes, changing as few bytes as possible. Creates missing parent objects,
 * and a new file if `bytes` is undefined. Throws an `EditError` if the edit would lose other data.
 */
export function setValue(bytes: Buffer | undefined, syntax: Syntax, path: KeyPath, value: Json): Buffer {
  return changeValues(bytes, syntax, [{ path, value }]);
}

/** Applies several changes to a config file's bytes at once. No change's key path may lie inside another's. */
export function changeValues(bytes: Buffer | undefined, syntax: Syntax, changes: readonly RequestedChange[]): Buffer {
  const format = FORMATS[syntax.format];
  const original = bytes ?? Buffer.from(format.empty);
  const paths = changes.map(({ path }) => path);
  const folded = format.fold?.(original, syntax, paths);
  const decoded = decode(folded?.bytes ?? original);
  const read = readDecoded(decoded, syntax);
  if (!read.ok) throw new EditError('unreadable');

  const goals = changes.flatMap((change) => goalOf(read.value, change) ?? []);
  const renames = changes.flatMap((change) => renameOf(read.value, change, goals) ?? []);
  const moves = renames.flatMap(({ path, key }) => [
    { path },
    { path: path.with(-1, key), value: valueAt(read.value, path) },
  ]);
  const afterRenames = withChanges(read.value, moves);
  const steps = goals.flatMap(({ path, value }) => stepsBetween(valueAt(afterRenames, path), value, path));
  if (renames.length + steps.length === 0) return original;

  const renamedText = renames.reduce(format.rename, decoded.text ?? '');
  const edited = encode(format.edit(renamedText, steps), decoded.bom);
  verifyEdit(edited, syntax, read.value, goals);
  return folded?.unfold(edited) ?? edited;
}

function renameOf(
  root: JsonObject,
  { path, renamedTo: key }: RequestedChange,
  goals: readonly ValueChange[],
): Rename | undefined {
  if (key === undefined) return undefined;
  const newPath = path.with(-1, key);
  const isWritten = goals.some((goal) => goal.value !== undefined && sameJson(goal.path, newPath));
  return isWritten && valueAt(root, path) !== undefined && valueAt(root, newPath) === undefined
    ? { path, key }
    : undefined;
}

function goalOf(root: JsonObject, { path, value, keptParents }: RequestedChange): ValueChange | undefined {
  if (value !== undefined) {
    if (parentsOf(path).some((parent) => blocksObject(valueAt(root, parent)))) throw new EditError('not-an-object');
    return { path, value };
  }
  return valueAt(root, path) === undefined ? undefined : { path: removedPath(root, path, keptParents) };
}

/**
 * The key path to delete so that removing `path` leaves no empty parent object behind. The outermost `keptParents`
 * parents are never deleted.
 */
export function removedPath(root: JsonObject, path: KeyPath, keptParents = path.length): KeyPath {
  let removed = path;
  for (const parent of parentsOf(path).slice(keptParents).toReversed()) {
    if (Object.keys(objectAt(root, parent)).length > 1) break;
    removed = parent;
  }
  return removed;
}

/** Parses an edited config file, and throws unless it holds the values of `before` with exactly `goals` applied. */
function verifyEdit(edited: Buffer, syntax: Syntax, before: JsonObject, goals: readonly ValueChange[]): void {
  const read = readConfig(edited, syntax);
  if (!read.ok) throw new EditError('mismatch');

  let meant = withChanges(before, goals);
  const parents = goals.flatMap(({ path }) => parentsOf(path).toReversed());
  for (const parent of FORMATS[syntax.format].hasImpliedTables ? parents : []) {
    const isGone = isEmptyObject(valueAt(meant, parent)) && valueAt(read.value, parent) === undefined;
    if (isGone) meant = withChanges(meant, [{ path: parent }]);
  }
  if (!sameJson(read.value, meant)) throw new EditError('mismatch');
}

function parentsOf(path: KeyPath): KeyPath[] {
  return prefixesOf(path.slice(0, -1));
}

/** Whether writing an object over the value `parent` would destroy data. `null` and `[]` count as no data. */
function blocksObject(parent: Json | undefined): boolean {
  return parent !== undefined && parent !== null && !isObject(parent) && !(isList(parent) && parent.length === 0);
}
