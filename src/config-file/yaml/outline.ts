import type { CommaList } from '../comma-list.ts';
import { beforeLineBreak, matchEnd, type Span } from '../text.ts';
import { library, type Mapping, type Node, type Pair } from './tree.ts';

export function endOfPair(text: string, pair: Pair): number {
  return isWritten(pair.value) ? endOfNode(text, pair.value) : afterColon(text, pair);
}

export function endOfNode(text: string, node: Node): number {
  const { isMap, isSeq } = library();
  const pair = isMap(node) && !node.flow ? node.items.at(-1) : undefined;
  if (pair) return endOfPair(text, pair);
  const item = isSeq(node) && !node.flow ? node.items.at(-1) : undefined;
  // The parser includes the final line break in the range of a `|` or `>` string, so step back over it.
  return item ? endOfNode(text, item) : beforeLineBreak(text, node.range[1]);
}

export function spanOfPair(text: string, pair: Pair): Span {
  return { start: pair.key.range[0], end: endOfPair(text, pair) };
}

/** Returns the offset after a YAML key's colon, and after any anchor (`&name`) or tag (`!name`) on the same line. */
export function afterColon(text: string, { key }: Pair): number {
  return matchEnd(/[ \t]*:(?:[ \t]+[&!][^\s,}]*)*/y, text, key.range[1]) ?? key.range[1];
}

export function isWritten(node: Node | null): node is Node {
  return node !== null && node.range[1] > node.range[0];
}

export function listOf(text: string, mapping: Mapping): CommaList {
  const items = mapping.items.map((pair) => {
    const span = spanOfPair(text, pair);
    const after = matchEnd(/(?:\s|#[^\r\n]*)*/y, text, span.end) ?? span.end;
    return { ...span, comma: text[after] === ',' ? after : undefined };
  });
  return { start: mapping.range[0], end: mapping.range[1], items };
}
