import { isList, type Json, type KeyPath } from '../../model/json.ts';
import { appendItem, removeItem } from '../comma-list.ts';
import { applySplices, hasLineBreak, indentAt, newlineOf, startsLine } from '../text.ts';
import { nested, startsWith, type Step } from '../values.ts';
import { memberOf, outlineAt, skipTrivia, type Member } from './outline.ts';
import { layoutOf, renderMember, renderValue, type JsonLayout } from './render.ts';

export function editJson(text: string, steps: readonly Step[]): string {
  const document = skipTrivia(text, 0) < text.length ? text : withEmptyObject(text);
  return editObject(document, skipTrivia(document, 0), steps, layoutOf(document));
}

/** A file that holds nothing, or comments alone. */
function withEmptyObject(text: string): string {
  const newline = newlineOf(text);
  return `${text}${text === '' || text.endsWith('\n') ? '' : newline}{}${newline}`;
}

/** Steps that all lie inside one member are taken on a cutting of it, so that a large file is copied only once. */
function editObject(text: string, start: number, steps: readonly Step[], layout: JsonLayout): string {
  const shared = steps[0]?.path.slice(0, 1) ?? [];
  const member = steps.every(({ path }) => path.length > 1 && startsWith(path, shared))
    ? memberOf(outlineAt(text, start), shared[0])
    : undefined;

  if (member && text[member.valueStart] === '{') {
    const indent = indentAt(text, member.valueStart);
    const inside = steps.map((step) => ({ ...step, path: step.path.slice(1) }));
    const innerLayout = startsLine(text, member.start) ? layout : { ...layout, indent: undefined };
    const cutting = editObject(indent + text.slice(member.valueStart, member.end), indent.length, inside, innerLayout);
    return applySplices(text, [{ start: member.valueStart, end: member.end, text: cutting.slice(indent.length) }]);
  }
  if (steps.length > 1) return steps.reduce((result, step) => editObject(result, start, [step], layout), text);
  return steps.reduce(
    (result, { path, value }) =>
      value === undefined ? drop(result, start, path) : put(result, start, path, value, layout),
    text,
  );
}

function put(text: string, start: number, [key = '', ...rest]: KeyPath, leaf: Json, layout: JsonLayout): string {
  const value = nested(rest, leaf);
  const outline = outlineAt(text, start);
  const member = memberOf(outline, key);
  if (!member) return appendItem(text, outline, layout, (indent) => renderMember(key, value, layout, indent));
  const indent = staysOnOneLine(text, member, value) ? undefined : indentAt(text, member.start);
  return applySplices(text, [{ start: member.valueStart, end: member.end, text: renderValue(value, layout, indent) }]);
}

function staysOnOneLine(text: string, member: Member, value: Json): boolean {
  const old = text.slice(member.valueStart, member.end);
  return !startsLine(text, member.start) || (isList(value) && /^\[\s*[^\s\]]/.test(old) && !hasLineBreak(old));
}

/** Earlier members with the same key go too, or one of them would take its place. */
function drop(text: string, start: number, [key]: KeyPath): string {
  for (let result = text; ;) {
    const outline = outlineAt(result, start);
    const member = memberOf(outline, key);
    if (!member) return result;
    result = removeItem(result, outline, member);
  }
}
