import { LIMITS } from '../../model/damage.ts';
import { isList, isObject, type Json, type JsonObject } from '../../model/json.ts';
import { FlawFound, type Mended, type Parsed } from '../flaw.ts';
import { isMerge, keyOf, library, treeOf, type Mapping, type Node } from './tree.ts';

/** A parsed YAML value, with its length and nesting depth after aliases are expanded, to check against size limits. */
interface Measured {
  readonly value: Json;
  readonly length: number;
  readonly depth: number;
}

/** The value of each YAML anchor (`&name`). A value is undefined until fully read, which exposes a circular alias. */
type Anchors = Map<string, Measured | undefined>;

export function parseYaml(text: string): Parsed {
  try {
    const value = measure(treeOf(text), new Map()).value ?? {};
    return isObject(value) ? { value } : { flaw: { cause: 'wrong-format', at: 0 } };
  } catch (error) {
    if (error instanceof FlawFound) return { flaw: error.flaw };
    throw error;
  }
}

/** Returns valid YAML unchanged, and undefined for invalid YAML, whose errors are too ambiguous to repair. */
export function mendYaml(text: string): Mended | undefined {
  return 'value' in parseYaml(text) ? { text, flaws: [] } : undefined;
}

function measure(node: Node | null, anchors: Anchors): Measured {
  if (!node) return { value: null, length: 1, depth: 0 };
  const [at] = node.range;
  if (library().isAlias(node)) {
    const anchored = anchors.get(node.source);
    if (!anchored) throw new FlawFound('syntax', at);
    return anchored;
  }
  if (node.anchor) anchors.set(node.anchor, undefined);
  const measured = measureContent(node, anchors);
  if (measured.length > LIMITS.yamlExpandedLength) throw new FlawFound('yaml-limit', at);
  if (measured.depth > LIMITS.depth) throw new FlawFound('too-deep', at);
  if (node.anchor) anchors.set(node.anchor, measured);
  return measured;
}

function measureContent(node: Node, anchors: Anchors): Measured {
  const { isMap, isScalar, isSeq } = library();
  if (isMap(node)) return measureMapping(node, anchors);
  if (isSeq(node)) {
    const items = node.items.map((item) => measure(item, anchors));
    return { ...sizeOfCollection(items), value: items.map(({ value }) => value) };
  }
  const value = (isScalar(node) ? node.value : null) as Json;
  // JSON cannot represent YAML's `.inf` and `.nan`, so they are kept as strings.
  const isWritable = typeof value !== 'number' || Number.isFinite(value);
  return { value: isWritable ? value : node.source, length: node.source.length + 1, depth: 0 };
}

function measureMapping(mapping: Mapping, anchors: Anchors): Measured {
  const own = new Map<string, Json>();
  const merged: Json[] = [];
  const parts: Measured[] = [];
  for (const pair of mapping.items) {
    const [key, member] = [measure(pair.key, anchors), measure(pair.value, anchors)];
    parts.push(key, member);
    if (isMerge(pair)) merged.push(member.value);
    else if (own.has(keyOf(pair))) throw new FlawFound('duplicate-key', pair.key.range[0]);
    else own.set(keyOf(pair), member.value);
  }
  const size = sizeOfCollection(parts);
  if (size.length > LIMITS.yamlExpandedLength) throw new FlawFound('yaml-limit', mapping.range[0]);
  const sources = merged.flatMap((value) => (isList(value) ? value : [value]));
  if (!sources.every(isObject)) throw new FlawFound('syntax', mapping.range[0]);
  // When `<<` merges several mappings, the earliest one wins a shared key. Keys written directly override them all.
  const inherited = sources.toReversed().flatMap((source: JsonObject) => Object.entries(source));
  return { ...size, value: Object.fromEntries([...inherited, ...own]) };
}

function sizeOfCollection(parts: readonly Measured[]): Omit<Measured, 'value'> {
  return {
    length: parts.reduce((sum, { length }) => sum + length, 1),
    depth: parts.reduce((deepest, { depth }) => Math.max(deepest, depth), 0) + 1,
  };
}
