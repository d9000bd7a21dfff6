import { isList, type Json } from '../../model/json.ts';
import { appendItem, removeItem } from '../comma-list.ts';
import { applySplices, hasLineBreak, indentAt, newlineOf, startsLine } from '../text.ts';
import { nested, type Step } from '../values.ts';
import { memberOf, outlineAt, skipTrivia, type Member } from './outline.ts';
import { layoutOf, renderMember, renderValue, type JsonLayout } from './render.ts';

export function editJson(text: string, steps: readonly Step[]): string {
  const document = skipTrivia(text, 0) < text.length ? text : withEmptyObject(text);
  const start = skipTrivia(document, 0);
  const layout = layoutOf(document);
  return steps.reduce((result, step) => takeStep(result, start, step, layout), document);
}

/** A file that holds nothing, or comments alone. */
function withEmptyObject(text: string): string {
  const newline = newlineOf(text);
  return `${text}${text === '' || text.endsWith('\n') ? '' : newline}{}${newline}`;
}

/** The step's path leads from the object that opens at `start`. */
function takeStep(text: string, start: number, step: Step, layout: JsonLayout): string {
  const [key = '', ...rest] = step.path;
  const outline = outlineAt(text, start);
  const member = memberOf(outline, key);
  if (member && rest.length > 0 && text[member.valueStart] === '{') {
    const inside = startsLine(text, member.start) ? layout : { ...layout, indent: undefined };
    return takeStep(text, member.valueStart, { ...step, path: rest }, inside);
  }
  if (step.value === undefined) return drop(text, start, key);

  const value = nested(rest, step.value);
  if (!member) return appendItem(text, outline, layout, (indent) => renderMember(key, value, layout, indent));
  const indent = staysOnOneLine(text, member, value) ? undefined : indentAt(text, member.start);
  return applySplices(text, [{ start: member.valueStart, end: member.end, text: renderValue(value, layout, indent) }]);
}

function staysOnOneLine(text: string, member: Member, value: Json): boolean {
  const old = text.slice(member.valueStart, member.end);
  return !startsLine(text, member.start) || (isList(value) && /^\[\s*[^\s\]]/.test(old) && !hasLineBreak(old));
}

/** Earlier members with the same key go too, or one of them would take its place. */
function drop(text: string, start: number, key: string): string {
  for (let result = text; ;) {
    const outline = outlineAt(result, start);
    const member = memberOf(outline, key);
    if (!member) return result;
    result = removeItem(result, outline, member);
  }
}
