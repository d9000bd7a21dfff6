import { isList, textAt, valueAt, type Json, type JsonObject } from '../model/json.ts';
import { textItem, toolError, toolText, type Answer } from './answer.ts';
import type { App } from './app.ts';
import type { CallRequest } from './calls.ts';
import { isWithin, roomLeft, sizeOf, splitText } from './split-text.ts';
import { PART_MARK, texts, type PartLabel } from './texts.ts';
import { onAbort } from './within.ts';

const MAX_KEPT_TEXTS = 32;
const MAX_KEPT_CHARACTERS = 16 * 1024 * 1024;
/** Worst-case numbers, used to reserve room for the "[Part N of M …]" line that ends each part of a split result. */
const WIDEST_LABEL = { id: 999_999_999, part: 99_998, count: 99_999 };

export interface LongResults {
  /** Appends `notes` to a tool result. A result over the agent app's size limit is split, and part 1 is returned. */
  readonly fit: (answer: Answer, notes: readonly string[], call?: CallRequest) => Answer;
  readonly more: (args: JsonObject, signal: AbortSignal) => Answer;
  /**
   * Returns an error for a tool call that would overwrite a document, such as a scene, that the model has only partly
   * read. Studio would delete the unread text.
   */
  readonly reasonToRefuse: (request: CallRequest) => Answer | undefined;
}

interface LongText {
  readonly id: number;
  readonly tool: string;
  readonly key: string;
  readonly count: number;
  /** The tool result's text, split into parts. Absent once the text has been discarded to free memory. */
  parts?: readonly string[];
  readonly unread: Set<number>;
  /** True if the model said that its next write is to another document. `unread` parts then do not block that write. */
  isExcused: boolean;
}

export function createLongResults({ limits, readRules }: App): LongResults {
  const kept = new Map<number, LongText>();
  let lastId = 0;

  function fit(answer: Answer, notes: readonly string[], call?: CallRequest): Answer {
    if (!('result' in answer) || !isList(answer.result.content)) return answer;
    const content = withoutOversizedImages(answer.result.content, limits.maxResultBytes);
    const noted = notes.length > 0 ? [textItem(notes.join('\n'))] : [];
    const isDocument = call !== undefined && answer.result.isError !== true && applyToolOf(call.tool) !== undefined;
    const tool = isDocument ? call.tool : '';
    const key = isDocument ? JSON.stringify([tool, call.args]) : '';
    // The model has fetched the same document again, so forget the earlier result. Otherwise its unread parts would
    // still make the relay refuse to overwrite the document.
    for (const earlier of kept.values()) if (key && earlier.key === key) kept.delete(earlier.id);

    const whole = [...content, ...noted];
    // Return the result unsplit if it fits, or if the app forbids `studio_more`, the tool that fetches later parts.
    if (isWithin(sizeOf(`${textIn(whole)}\n`), limits.resultText) || !readRules().canFetchParts()) {
      return { result: { ...answer.result, content: whole } };
    }
    const extras = `${textIn(noted)}\n\n${closingLine({ ...WIDEST_LABEL, tool }, true)}\n`;
    const parts = splitText(textIn(content), roomLeft(limits.resultText, sizeOf(extras)));
    const unread = new Set(parts.map((_, index) => index + 1));
    const long: LongText = { id: ++lastId, tool, key, count: parts.length, parts, unread, isExcused: false };
    kept.set(long.id, long);
    discardOldest();
    const others = content.filter((item) => textOf(item) === undefined);
    const isError = answer.result.isError ?? false;
    return { result: { content: [...others, ...noted, textItem(takePart(long, parts, 1))], isError } };
  }

  /** Discards the oldest results to limit memory use. */
  function discardOldest(): void {
    let [count, characters] = [0, 0];
    for (const long of [...kept.values()].toReversed()) {
      characters += long.parts?.reduce((sum, part) => sum + part.length, 0) ?? 0;
      if (++count <= MAX_KEPT_TEXTS && (count === 1 || characters <= MAX_KEPT_CHARACTERS)) continue;
      // For a partly read document, free only the text. The relay needs the record to refuse to overwrite the document.
      if (long.key && long.unread.size > 0) long.parts = undefined;
      else kept.delete(long.id);
    }
  }

  function more(args: JsonObject, signal: AbortSignal): Answer {
    const id = args.id ?? [...kept.values()].findLast(({ unread }) => unread.size > 0)?.id;
    const long = kept.get(Number(id));
    if (!long) return toolError(texts.noSuchText);
    if (args.anotherDocument === true || args.anotherDocument === 'true') {
      long.isExcused = true;
      return toolText(texts.excused);
    }
    long.isExcused = false;
    if (!long.parts) return toolError(texts.noSuchText);
    const part = Number(args.part ?? firstUnread(long));
    if (long.parts[part - 1] === undefined) return toolError(texts.noSuchPart(long.count));
    // If the agent app cancels this request, the model never sees this part of the result, so mark it unread again.
    if (long.unread.has(part)) onAbort(signal, () => void long.unread.add(part));
    return toolText(takePart(long, long.parts, part));
  }

  function reasonToRefuse({ tool, args, isWrite }: CallRequest): Answer | undefined {
    if (!isWrite) return undefined;
    if (PART_MARK.test(JSON.stringify(args))) return toolError(texts.markInSource(tool));
    const readInPart = [...kept.values()].filter((long) => long.unread.size > 0 && applyToolOf(long.tool) === tool);
    const blocking = readInPart.filter(({ isExcused }) => !isExcused);
    if (blocking.length > 0) {
      const labels = blocking.map((long) => ({ ...long, part: firstUnread(long), isDropped: !long.parts }));
      return toolError(texts.readInPart(tool, labels));
    }
    // `isExcused` allows only one write despite unread parts, and this write uses it up. A dry run does not.
    if (args.dryRun !== true) for (const long of kept.values()) long.isExcused = false;
    return undefined;
  }

  return { fit, more, reasonToRefuse };
}

function takePart(long: LongText, parts: readonly string[], part: number): string {
  long.unread.delete(part);
  const text = parts[part - 1] ?? '';
  return `${text}\n${closingLine({ ...long, part }, !text.endsWith('\n'))}`;
}

function closingLine(label: PartLabel, endsInsideLine: boolean): string {
  return label.part < label.count
    ? texts.partEnd(label, applyToolOf(label.tool), endsInsideLine)
    : texts.lastPartEnd(label);
}

function firstUnread({ unread, count }: LongText): number {
  return [...unread].reduce((lowest, part) => Math.min(lowest, part), count);
}

function applyToolOf(tool: string): string | undefined {
  return tool.endsWith('_show') ? tool.replace(/_show$/, '_apply') : undefined;
}

/** Replaces a tool result's images with a note if the result is over `maxBytes`, the agent app's size limit. */
function withoutOversizedImages(content: readonly Json[], maxBytes?: number): readonly Json[] {
  const isImage = (item: Json): boolean => valueAt(item, ['type']) === 'image';
  if (maxBytes === undefined || !content.some(isImage)) return content;
  if (Buffer.byteLength(JSON.stringify(content)) <= maxBytes) return content;
  return [...content.filter((item) => !isImage(item)), textItem(texts.imageTooLarge)];
}

function textIn(content: readonly Json[]): string {
  return content.flatMap((item) => textOf(item) ?? []).join('\n');
}

function textOf(item: Json): string | undefined {
  return valueAt(item, ['type']) === 'text' ? textAt(item, ['text']) : undefined;
}
