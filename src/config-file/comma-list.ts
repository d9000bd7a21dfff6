import {
  applySplices,
  erasure,
  hasLineBreak,
  indentAt,
  insertion,
  linesBelow,
  endOfSpaces,
  startOfSpaces,
  startsLine,
  type Span,
} from './text.ts';

export interface Item extends Span {
  readonly comma?: number;
}

/** The offsets of a comma-separated list, such as a JSON object, and of its items. The span includes the brackets. */
export interface CommaList<Each extends Item = Item> extends Span {
  readonly items: readonly Each[];
}

export interface Layout {
  readonly newline: string;
  /** One level of indentation. When absent, an item added to an empty `{}` stays on the braces' line. */
  readonly indent?: string;
  /** The white space to write after a comma, between items on one line. */
  readonly gap: string;
  readonly padding: string;
}

/** Renders a new list item. `indent` is its line's indentation, or undefined if it gets no line of its own. */
type WriteItem = (indent: string | undefined) => string;

export function appendItem(text: string, list: CommaList, layout: Layout, write: WriteItem): string {
  const close = list.end - 1;
  const last = list.items.at(-1);
  const tailStart = last?.end ?? list.start + 1;
  const tail = text.slice(tailStart, close).trimEnd();
  const point = tailStart + tail.length;
  const trailingComma = last?.comma === undefined ? '' : ',';
  const needsComma = last !== undefined && last.comma === undefined;
  const outer = indentAt(text, list.start);

  if (hasLineBreak(text.slice(point, close))) {
    const lastLineStarter = list.items.findLast((item) => startsLine(text, item.start));
    const indent = lastLineStarter ? indentAt(text, lastLineStarter.start) : outer + (layout.indent ?? '  ');
    const line = indent + write(indent) + trailingComma;
    return applySplices(text, [
      ...(needsComma ? [insertion(last.end, ',')] : []),
      linesBelow(text, point, line, layout.newline),
    ]);
  }
  if (last) {
    const added = (needsComma ? ',' : '') + layout.gap + write(undefined) + trailingComma;
    return applySplices(text, [insertion(point, added)]);
  }
  if (layout.indent === undefined) {
    const padding = text.slice(point, close) || layout.padding;
    return applySplices(text, [{ start: point, end: close, text: padding + write(undefined) + padding }]);
  }
  const indent = outer + layout.indent;
  return applySplices(text, [insertion(close, layout.newline + indent + write(indent) + layout.newline + outer)]);
}

/** Removes an item and its comma from a comma-separated list. Comments outside the item are kept. */
export function removeItem(text: string, list: CommaList, item: Item): string {
  const { comma } = item;
  const around = text.slice(list.start + 1, item.start) + text.slice(item.end, list.end - 1);
  if (list.items.length === 1 && around.replace(',', '').trim() === '') {
    return applySplices(text, [{ start: list.start + 1, end: list.end - 1, text: '' }]);
  }

  const index = list.items.indexOf(item);
  if (comma === endOfSpaces(text, item.end)) {
    const next = list.items[index + 1];
    const opensList = index === 0 && next !== undefined && startOfSpaces(text, next.start) === comma + 1;
    const span = { start: item.start, end: comma + 1 };
    return applySplices(text, [opensList ? { ...span, end: next.start, text: '' } : erasure(text, span)]);
  }
  const spare = comma ?? list.items[index - 1]?.comma;
  return applySplices(text, [
    erasure(text, item),
    ...(spare === undefined ? [] : [{ start: spare, end: spare + 1, text: '' }]),
  ]);
}
