import { FlawFound } from '../flaw.ts';
import { isList, type Json } from '../../model/json.ts';
import { appendItem, removeItem } from '../comma-list.ts';
import { EditError } from '../edit-error.ts';
import {
  applySplices,
  endOfLine,
  erasure,
  indentAt,
  insertion,
  linesBelow,
  matchEnd,
  newlineOf,
  startOfSpaces,
  startOfLine,
  startsLine,
  type Splice,
} from '../text.ts';
import { nested, type Rename, type ValueChange } from '../values.ts';
import { afterColon, endOfNode, endOfPair, isWritten, listOf, spanOfPair } from './outline.ts';
import { doubleQuoted, renderFlowPair, renderLines, renderValue, isBlockMapping, type YamlLayout } from './render.ts';
import { blockScalarEndingAt, isMerge, keyOf, library, treeOf, type Mapping, type Node, type Pair } from './tree.ts';

interface YamlDocument {
  readonly text: string;
  readonly root: Mapping;
  readonly layout: YamlLayout;
  /** The names of the YAML anchors (`&name`) that an alias (`*name`) elsewhere in the file refers to. */
  readonly shared: ReadonlySet<string>;
}

export function editYaml(text: string, steps: readonly ValueChange[]): string {
  try {
    return steps.reduce(applyStep, text);
  } catch (error) {
    throw error instanceof FlawFound ? new EditError('mismatch') : error;
  }
}

export function renameInYaml(text: string, { path, key }: Rename): string {
  const { isAlias, isMap } = library();
  let node = treeOf(text);
  let pair: Pair | undefined;
  const shared = sharedAnchors(node);
  for (const name of path) {
    if (isAlias(node)) throw new EditError('alias');
    if (node && isShared(shared, node)) throw new EditError('anchor');
    pair = isMap(node) ? node.items.find((each) => keyOf(each) === name) : undefined;
    node = pair?.value ?? null;
  }
  // The key is known to exist, so if the YAML does not spell it out, it is inherited through a `<<` merge key.
  if (!pair) throw new EditError('merge-key');
  const [start, end] = pair.key.range;
  return applySplices(text, [{ start, end, text: replacement(pair.key, key, true) }]);
}

function applyStep(text: string, step: ValueChange): string {
  const root = treeOf(text);
  const layout = { newline: newlineOf(text), indent: /:[ \t]*[\r\n]+( +)[^\s#-]/.exec(text)?.[1] ?? '  ' };
  if (library().isMap(root)) return editMapping({ text, root, layout, shared: sharedAnchors(root) }, root, step);
  const members = nested(step.path, step.value ?? null);
  if (!isBlockMapping(members)) throw new EditError('unwritable');
  return fillEmptyDocument(text, root, renderLines(members, '', layout), layout.newline);
}

function fillEmptyDocument(text: string, root: Node | null, lines: string, newline: string): string {
  if (!isWritten(root)) return text + (startOfLine(text, text.length) < text.length ? newline : '') + lines + newline;
  const [start, end] = root.range;
  const isAloneOnLine = startsLine(text, start) && text.slice(end, endOfLine(text, end)).trim() === '';
  return applySplices(
    text,
    isAloneOnLine
      ? [{ start: startOfLine(text, start), end: endOfLine(text, end), text: lines }]
      : [erasure(text, { start, end }), linesBelow(text, end, lines, newline)],
  );
}

function editMapping(yaml: YamlDocument, mapping: Mapping, { path, value }: ValueChange, parent?: Pair): string {
  const { isAlias, isMap } = library();
  const [key = '', ...rest] = path;
  const pair = mapping.items.find((each) => keyOf(each) === key);
  if (isShared(yaml.shared, mapping)) throw new EditError('anchor');
  // Refuse to add or remove a key beside a `<<` merge key, since that could hide or reveal an inherited value.
  if (mapping.items.some(isMerge) && (!pair || (value === undefined && rest.length === 0)))
    throw new EditError('merge-key');
  if (!pair) return value === undefined ? yaml.text : addKey(yaml, mapping, key, nested(rest, value), parent);

  if (rest.length > 0 && isMap(pair.value)) return editMapping(yaml, pair.value, { path: rest, value }, pair);
  if (rest.length > 0 && isAlias(pair.value)) throw new EditError('alias');
  if ([pair.key, ...nodesIn(pair.value)].some((node) => isShared(yaml.shared, node))) throw new EditError('anchor');
  if (value === undefined) return removeKey(yaml, mapping, pair, parent);
  const list = isList(value) && rest.length === 0 ? editBlockList(yaml, pair.value, value) : undefined;
  const replace = mapping.flow ? replaceInFlow : replaceInBlock;
  return list ?? applySplices(yaml.text, replace(yaml, pair, nested(rest, value)));
}

function addKey({ text, layout }: YamlDocument, mapping: Mapping, key: string, value: Json, parent?: Pair): string {
  const last = mapping.items.at(-1);
  if (mapping.flow || !last) {
    const spacing = { newline: layout.newline, gap: ' ', padding: ' ' };
    return appendItem(text, listOf(text, mapping), spacing, () => renderFlowPair(key, value));
  }
  const margin = indentAt(text, last.key.range[0]);
  const lines = renderLines({ [key]: value }, margin, layout);
  // If the file ends in a `|` or `>` string with no newline, appending would alter that string, so insert above it.
  const endsInBlockScalar =
    startOfLine(text, text.length) < text.length && blockScalarEndingAt(text, last.value, text.length);
  const above = mapping.items.at(endsInBlockScalar ? -2 : -1);
  if (!above) {
    const splice = parent
      ? linesBelow(text, afterColon(text, parent), lines, layout.newline)
      : insertion(startOfLine(text, last.key.range[0]), lines + layout.newline);
    return applySplices(text, [splice]);
  }
  // Insert the new key below any deeper-indented comments, since those belong to the previous key.
  const deeperComments = new RegExp(`(?:(?:\\r\\n?|\\n)${margin} +#[^\\r\\n]*)*`, 'y');
  const lineEnd = endOfLine(text, endOfPair(text, above));
  const end = matchEnd(deeperComments, text, lineEnd) ?? lineEnd;
  return applySplices(text, [linesBelow(text, end, lines, layout.newline)]);
}

function removeKey({ text, root }: YamlDocument, mapping: Mapping, pair: Pair, parent?: Pair): string {
  if (mapping.flow) {
    const list = listOf(text, mapping);
    const item = list.items[mapping.items.indexOf(pair)];
    return item ? removeItem(text, list, item) : text;
  }
  // Removing a YAML mapping's only key would turn the mapping into null, so write `{}` after the parent key.
  const braces = parent && mapping.items.length === 1 ? [insertion(afterColon(text, parent), ' {}')] : [];
  const erased = erasure(text, spanOfPair(text, pair));
  // When `erasure` removes the file's last line, it also removes the newline before that line. Keep the newline if it
  // ends a multi-line string (`|` or `>`), because it is then part of the string's value.
  const lineStart = startOfLine(text, pair.key.range[0]);
  const start = blockScalarEndingAt(text, root, lineStart) ? Math.max(lineStart, erased.start) : erased.start;
  return applySplices(text, [...braces, { ...erased, start }]);
}

function replaceInFlow({ text }: YamlDocument, pair: Pair, value: Json): Splice[] {
  const old = pair.value;
  return isWritten(old)
    ? [{ start: old.range[0], end: old.range[1], text: replacement(old, value, true) }]
    : [{ ...spanOfPair(text, pair), text: renderFlowPair(keyOf(pair), value) }];
}

function replaceInBlock({ text, layout }: YamlDocument, pair: Pair, value: Json): Splice[] {
  const old = isWritten(pair.value) ? pair.value : undefined;
  const span = old && { start: old.range[0], end: endOfNode(text, old) };
  const isBlock = library().isCollection(old) && !old.flow;
  if (old && span && !isBlock && !isBlockMapping(value)) return [{ ...span, text: replacement(old, value, false) }];

  const colon = afterColon(text, pair);
  const erased = span ? [erasure(text, span)] : [];
  if (!isBlockMapping(value)) return [insertion(colon, ` ${renderValue(value, false)}`), ...erased];
  const lines = renderLines(value, indentAt(text, pair.key.range[0]) + layout.indent, layout);
  return [...erased, insertion(endOfLine(text, colon), layout.newline + lines)];
}

/**
 * Changes a YAML list of `- item` lines to equal `wanted` by removing and appending lines, which keeps every comment.
 * Returns undefined if `old` is not such a list of scalars, or if `wanted` is empty.
 */
function editBlockList({ text, layout }: YamlDocument, old: Node | null, wanted: readonly Json[]): string | undefined {
  const { isScalar, isSeq } = library();
  const items = isSeq(old) && !old.flow ? old.items : [];
  const spans = items.map((item) => ({ start: startOfSpaces(text, item.range[0]) - 1, end: endOfNode(text, item) }));
  const isSimple = items.every((item) => isScalar(item)) && spans.every(({ start }) => text[start] === '-');
  const last = spans.at(-1);
  if (!last || !isSimple || wanted.length === 0) return undefined;

  let kept = 0;
  const dropped = spans.filter((_, index) => {
    const item = items[index];
    const stays = isScalar(item) && item.value === wanted[kept];
    if (stays) kept += 1;
    return !stays;
  });
  const lines = wanted.slice(kept).map((item) => `${indentAt(text, last.start)}- ${renderValue(item, false)}`);
  const added = lines.length > 0 ? [linesBelow(text, last.end, lines.join(layout.newline), layout.newline)] : [];
  return dropped.reduceRight((rest, span) => applySplices(rest, [erasure(rest, span)]), applySplices(text, added));
}

function replacement(old: Node, value: Json, inFlow: boolean): string {
  const style = library().isScalar(old) ? old.type : undefined;
  if (typeof value !== 'string' || !style?.startsWith('QUOTE')) return renderValue(value, inFlow);
  return style === 'QUOTE_SINGLE' && !/['\p{C}\p{Zl}\p{Zp}]/u.test(value) ? `'${value}'` : doubleQuoted(value);
}

function sharedAnchors(root: Node | null): ReadonlySet<string> {
  return new Set(nodesIn(root).flatMap((node) => (library().isAlias(node) ? [node.source] : [])));
}

function isShared(shared: ReadonlySet<string>, { anchor }: Node): boolean {
  return anchor !== undefined && shared.has(anchor);
}

function nodesIn(top: Node | null): Node[] {
  const nodes: Node[] = [];
  library().visit(top, { Node: (_, node) => void nodes.push(node as Node) });
  return nodes;
}
