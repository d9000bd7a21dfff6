import { isList, isObject, valueAt, type Json, type JsonObject, type KeyPath } from '../model/json.ts';
import type { Syntax } from '../model/syntax.ts';
import { EditError } from './edit-error.ts';
import { decode, encode } from './encoding.ts';
import { editJson } from './json/edit.ts';
import { foldAround, type Folded } from './json/fold.ts';
import { readConfig, readDecoded } from './read.ts';
import { editToml } from './toml/edit.ts';
import { isEmptyObject, sameJson, stepsBetween, withStep, type Step } from './values.ts';

interface Document {
  readonly syntax: Syntax;
  readonly text: string;
  readonly bom: boolean;
  readonly value: JsonObject;
  readonly unfold?: Folded['unfold'];
}

/**
 * Makes the value at `path` equal to `value`, and changes no byte that need not change. Missing parents are created,
 * and without `bytes` so is the file. Throws an `EditError` rather than lose anything.
 */
export function setValue(bytes: Buffer | undefined, syntax: Syntax, path: KeyPath, value: Json): Buffer {
  const original = bytes ?? Buffer.from(syntax.format === 'json' ? '{}\n' : '');
  const document = open(original, syntax, path);
  if (parentsOf(path).some((parent) => isInTheWay(valueAt(document.value, parent)))) {
    throw new EditError('not-an-object');
  }
  const steps = stepsBetween(valueAt(document.value, path), value, path);
  return steps.length === 0 ? original : edit(document, steps, { path, value });
}

/**
 * Removes the value at `path`, if there is one. Parents stay, except that those below the first `keptParents` keys go
 * when nothing else is in them: this takes back the parents that `setValue` created.
 */
export function removeValue(bytes: Buffer, syntax: Syntax, path: KeyPath, keptParents = path.length): Buffer {
  const document = open(bytes, syntax, path);
  if (valueAt(document.value, path) === undefined) return bytes;
  let step: Step = { path };
  for (const parent of parentsOf(path).slice(keptParents).toReversed()) {
    if (isEmptyObject(valueAt(withStep(document.value, step), parent))) step = { path: parent };
  }
  return edit(document, [step], step);
}

function open(bytes: Buffer, syntax: Syntax, path: KeyPath): Document {
  const folded = syntax.format === 'json' ? foldAround(bytes, syntax, path) : undefined;
  const decoded = decode(folded?.bytes ?? bytes);
  const read = readDecoded(decoded, syntax);
  if (!read.ok) throw new EditError('unreadable', read.damage);
  return { syntax, text: decoded.text ?? '', bom: decoded.bom, value: read.value, unfold: folded?.unfold };
}

/** Takes the steps, and proves by reading the result that they came to `goal` and nothing else. */
function edit({ syntax, text, bom, value, unfold }: Document, steps: readonly Step[], goal: Step): Buffer {
  const result = encode(syntax.format === 'toml' ? editToml(text, steps) : editJson(text, steps), bom);
  const read = readConfig(result, syntax);
  if (!read.ok) throw new EditError('mismatch');

  let meant = withStep(value, goal);
  // A TOML table that only its members' names implied goes with the last of them.
  for (const parent of syntax.format === 'toml' ? parentsOf(goal.path).toReversed() : []) {
    const isGone = isEmptyObject(valueAt(meant, parent)) && valueAt(read.value, parent) === undefined;
    if (isGone) meant = withStep(meant, { path: parent });
  }
  if (!sameJson(read.value, meant)) throw new EditError('mismatch');
  return unfold?.(result) ?? result;
}

/** From the outermost inwards, without the root. */
function parentsOf(path: KeyPath): KeyPath[] {
  return path.slice(1).map((_, index) => path.slice(0, index + 1));
}

/** `null` and an empty list hold nothing, so an object may take their place. */
function isInTheWay(parent: Json | undefined): boolean {
  return parent !== undefined && parent !== null && !isObject(parent) && !(isList(parent) && parent.length === 0);
}
