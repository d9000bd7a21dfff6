import type { TextLimit } from '../model/relay-options.ts';

export type TextSize = Required<TextLimit>;

const UNITS = ['characters', 'bytes', 'lines'] as const;
const EMPTY: TextSize = { characters: 0, bytes: 0, lines: 0 };

/**
 * Measures a text as it is written in JSON, where a quote or a line break takes two characters: some apps apply their
 * limit to the result's JSON. `lines` counts the line breaks.
 */
export function sizeOf(text: string): TextSize {
  const json = JSON.stringify(text);
  let lines = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) lines++;
  return { characters: json.length - 2, bytes: Buffer.byteLength(json) - 2, lines };
}

export function isWithin(size: TextSize, limit: TextLimit): boolean {
  return UNITS.every((unit) => size[unit] <= (limit[unit] ?? Infinity));
}

export function roomLeft(limit: TextLimit, size: TextSize): TextLimit {
  const left = (unit: keyof TextSize): number => (limit[unit] ?? Infinity) - size[unit];
  return { characters: left('characters'), bytes: left('bytes'), lines: left('lines') };
}

/**
 * Splits a text at line ends into parts that each fit `limit`. Joined, the parts equal the text. A line that alone
 * exceeds the limit is split between two code points.
 */
export function splitText(text: string, limit: TextLimit): string[] {
  const parts: string[] = [];
  let [start, end, size] = [0, 0, EMPTY];
  function add(piece: string, pieceSize: TextSize): void {
    size = sum(size, pieceSize);
    if (!isWithin(size, limit) && end > start) {
      parts.push(text.slice(start, end));
      [start, size] = [end, pieceSize];
    }
    end += piece.length;
  }

  for (const [line] of text.matchAll(/[^\n]*\n|[^\n]+/g)) {
    const lineSize = sizeOf(line);
    if (isWithin(lineSize, limit)) add(line, lineSize);
    else for (const character of line) add(character, sizeOf(character));
  }
  return [...parts, text.slice(start)];
}

function sum(a: TextSize, b: TextSize): TextSize {
  return { characters: a.characters + b.characters, bytes: a.bytes + b.bytes, lines: a.lines + b.lines };
}
