import { isUtf8 } from 'node:buffer';
import { MAX_CONFIG_BYTES } from '../../model/damage.ts';
import { groupBy } from '../../model/group-by.ts';
import type { KeyPath } from '../../model/json.ts';
import type { Syntax } from '../../model/syntax.ts';
import type { Span } from '../text.ts';
import { inspectJson } from './inspect.ts';
import { outlineAt, skipTrivia } from './outline.ts';

const MIN_FILE_BYTES_TO_FOLD = 1024 * 1024;
const MIN_VALUE_BYTES_TO_FOLD = 256;

export interface Folded {
  readonly bytes: Buffer;
  readonly unfold: (edited: Buffer) => Buffer;
}

/**
 * Shrinks a JSON file before an edit, by replacing large values unrelated to the key `paths` with short placeholders.
 * An edit parses the file twice, which would take hundreds of megabytes for a 20 MB ~/.claude.json. Returns undefined
 * if the file is small or damaged.
 */
export function foldAround(bytes: Buffer, syntax: Syntax, paths: readonly KeyPath[]): Folded | undefined {
  if (bytes.length < MIN_FILE_BYTES_TO_FOLD || bytes.length > MAX_CONFIG_BYTES || !isUtf8(bytes)) return undefined;
  // JSON's syntax is all ASCII, so decoding as Latin-1 keeps the structure and makes text offsets equal byte offsets.
  const text = bytes.toString('latin1').replace(/^\xEF\xBB\xBF/, '   ');
  if (inspectJson(text, syntax).length > 0) return undefined;

  let marker = 'folded';
  while (text.includes(marker)) marker += marker.length;
  const spans = spansOffPaths(bytes, text, skipTrivia(text, 0), paths);
  const parts = spans.flatMap(({ start }, index) => [
    bytes.subarray(spans[index - 1]?.end ?? 0, start),
    Buffer.from(`"${marker}:${index}"`),
  ]);

  const unfold = (edited: Buffer): Buffer => {
    const pieces = edited.toString().split(new RegExp(`"${marker}:(\\d+)"`));
    return Buffer.concat(
      pieces.map((piece, index) => {
        const span = index % 2 === 1 ? spans[Number(piece)] : undefined;
        return span ? bytes.subarray(span.start, span.end) : Buffer.from(piece);
      }),
    );
  };
  return { bytes: Buffer.concat([...parts, bytes.subarray(spans.at(-1)?.end ?? 0)]), unfold };
}

function spansOffPaths(bytes: Buffer, text: string, start: number, paths: readonly KeyPath[]): Span[] {
  if (paths.some((path) => path.length === 0) || text[start] !== '{') return [];
  const byKey = groupBy(paths, ([key = '']) => key);
  return outlineAt(text, start).items.flatMap((member) => {
    if (member.end - member.valueStart < MIN_VALUE_BYTES_TO_FOLD) return [];
    const through = byKey.get(JSON.parse(bytes.toString('utf8', member.start, member.keyEnd)) as string);
    if (!through) return [{ start: member.valueStart, end: member.end }];
    const inside = through.map((path) => path.slice(1));
    return spansOffPaths(bytes, text, member.valueStart, inside);
  });
}
