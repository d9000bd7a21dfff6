import { groupBy } from '../../model/group-by.ts';
import { isList, type Json } from '../../model/json.ts';
import { appendItem, removeItem } from '../comma-list.ts';
import { applySplices, hasLineBreak, indentAt, newlineOf, startsLine } from '../text.ts';
import { nested, withoutFirstKey, type Rename, type ValueChange } from '../values.ts';
import { editList } from './edit-list.ts';
import { memberOf, outlineAt, skipTrivia, type Member } from './outline.ts';
import { layoutOf, renderMember, renderValue, type JsonLayout } from './render.ts';

export function editJson(text: string, steps: readonly ValueChange[]): string {
  const document = skipTrivia(text, 0) < text.length ? text : withEmptyObject(text);
  return applySteps(document, skipTrivia(document, 0), steps, layoutOf(document));
}

export function renameInJson(text: string, { path, key }: Rename): string {
  const parent = path
    .slice(0, -1)
    .reduce((start, name) => memberOf(outlineAt(text, start), name)?.valueStart ?? start, skipTrivia(text, 0));
  const members = outlineAt(text, parent).items.filter((member) => member.key === path.at(-1));
  return applySplices(
    text,
    members.map(({ start, keyEnd }) => ({ start, end: keyEnd, text: JSON.stringify(key) })),
  );
}

/**
 * Applies changes to the JSON object at offset `start`. The changes' key paths are relative to that object. Each
 * affected member is edited as a separate substring, so that a thousand changes cost one pass over the text.
 */
function applySteps(text: string, start: number, steps: readonly ValueChange[], layout: JsonLayout): string {
  const members = new Map(outlineAt(text, start).items.map((member) => [member.key, member]));
  const leadsInside = ({ path }: ValueChange): boolean =>
    path.length > 1 && text[members.get(path[0] ?? '')?.valueStart ?? -1] === '{';
  const inner = groupBy(steps.filter(leadsInside), ({ path }) => path[0] ?? '');
  const entered = [...members.values()].filter(({ key }) => inner.has(key)).sort((a, b) => a.start - b.start);

  let indent = indentAt(text, start);
  const splices = entered.map((member, index) => {
    // Look up the indentation only when a member is on a new line. Otherwise a minified file would take quadratic time.
    const since = entered[index - 1]?.valueStart ?? start;
    if (hasLineBreak(text.slice(since, member.valueStart))) indent = indentAt(text, member.valueStart);
    const part = indent + text.slice(member.valueStart, member.end);
    const inside = inner.get(member.key)?.map(withoutFirstKey) ?? [];
    const edited = applySteps(part, indent.length, inside, layoutInside(text, member, layout));
    return { start: member.valueStart, end: member.end, text: edited.slice(indent.length) };
  });
  return steps
    .filter((step) => !leadsInside(step))
    .reduce((result, step) => applyStep(result, start, step, layout), applySplices(text, splices));
}

function layoutInside(text: string, member: Member, layout: JsonLayout): JsonLayout {
  return startsLine(text, member.start) ? layout : { ...layout, indent: undefined };
}

function withEmptyObject(text: string): string {
  const newline = newlineOf(text);
  return `${text}${text === '' || text.endsWith('\n') ? '' : newline}{}${newline}`;
}

function applyStep(text: string, start: number, step: ValueChange, layout: JsonLayout): string {
  const [key = '', ...rest] = step.path;
  const outline = outlineAt(text, start);
  const member = memberOf(outline, key);
  if (member && rest.length > 0 && text[member.valueStart] === '{') {
    return applyStep(text, member.valueStart, withoutFirstKey(step), layoutInside(text, member, layout));
  }
  if (step.value === undefined) return removeKey(text, start, key);

  const value = nested(rest, step.value);
  if (!member) return appendItem(text, outline, layout, (indent) => renderMember(key, value, layout, indent));
  const spliced = isList(value) && text[member.valueStart] === '[' && editList(text, member.valueStart, value, layout);
  if (spliced) return spliced;
  const indent = staysOnOneLine(text, member, value) ? undefined : indentAt(text, member.start);
  return applySplices(text, [{ start: member.valueStart, end: member.end, text: renderValue(value, layout, indent) }]);
}

function staysOnOneLine(text: string, member: Member, value: Json): boolean {
  const old = text.slice(member.valueStart, member.end);
  return !startsLine(text, member.start) || (isList(value) && /^\[\s*[^\s\]]/.test(old) && !hasLineBreak(old));
}

/** Removes a key from a JSON object. Duplicates of the key are removed too, or an earlier one would take effect. */
function removeKey(text: string, start: number, key: string): string {
  for (let result = text; ;) {
    const outline = outlineAt(result, start);
    const member = memberOf(outline, key);
    if (!member) return result;
    result = removeItem(result, outline, member);
  }
}
