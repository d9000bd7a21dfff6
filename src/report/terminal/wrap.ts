import { stripVTControlCharacters } from 'node:util';
import { eastAsianWidth } from 'get-east-asian-width';
import { LineBreaker } from 'linebreak';
import { holdsCommand, labelSpans, unbreakableSpans } from './unbreakable.ts';

/** Matches a line's indent and any bullet, arrow or first table column. Wrapped lines are indented by this width. */
const LEAD = /^ *(?:(?:[✔✖i!?x+*→-]|->|\d+[.)]) +|\S(?:\S| \S){0,24} {2,}(?=[^\s[]))?/u;
/** Matches a line of a config diff, which is never wrapped so that its value is shown exactly. */
const DIFF_LINE = /^ {4}[-+ ] \S+: /;
/** Matches one shell word and the spaces after it. A quoted string is one word, so that wrapping never alters it. */
const SHELL_WORD = /(?:"[^"]*"|'[^']*'|\S)+\s*|\s+/g;
// oxlint-disable-next-line no-control-regex -- a colour code starts with Escape
const COLOUR_OR_UNIT = /(?:\x1b\[[\d;]*m)*[^](?:(?:\x1b\[[\d;]*m)+$)?/g;

/**
 * Wraps text by Unicode's line-breaking rules, with a hanging indent. A command, id or path is never split, so that it
 * can be copied as one line. A Studio UI label is not split if it fits on a line.
 */
export function wrap(text: string, columns: number): string {
  // The last column stays empty, because the Windows console adds its own line break when that column is filled.
  return text.replaceAll(/^.+$/gm, (line) =>
    wrapLine(line, columns - 1).replaceAll(/^.+$/gm, (row) => keepWordsWhole(row, columns)),
  );
}

/**
 * Inserts spaces into a command that is wider than the terminal, so that the terminal's own wrapping splits no word. We
 * add no line break, so the user can still copy the command as one line. A shell ignores the extra spaces.
 */
function keepWordsWhole(row: string, columns: number): string {
  const plain = stripVTControlCharacters(row);
  if (widthOf(plain) <= columns || DIFF_LINE.test(plain) || !holdsCommand(plain)) return row;
  let padded = '';
  for (const [word] of row.matchAll(SHELL_WORD)) {
    const [before, own] = [stripVTControlCharacters(padded), stripVTControlCharacters(word).trimEnd()];
    // Characters such as → take one or two columns, depending on the terminal. If either width would split this word at
    // the right edge, pad with spaces so that the word starts on the next row.
    const column = widthOf(before, false) % columns;
    const isCut = column + widthOf(before) - widthOf(before, false) + widthOf(own) > columns;
    padded += (isCut && column > 0 && widthOf(own) < columns ? ' '.repeat(columns - column) : '') + word;
  }
  return padded;
}

/** A text's width in terminal columns. Ambiguous characters such as → and … count as two, as in East Asian consoles. */
export function widthOf(text: string, ambiguousAsWide = true): number {
  let width = 0;
  for (const character of text) width += eastAsianWidth(character.codePointAt(0) ?? 0, { ambiguousAsWide });
  return width;
}

function wrapLine(line: string, room: number): string {
  const plain = stripVTControlCharacters(line);
  if (widthOf(plain) <= room || DIFF_LINE.test(plain)) return line;
  const [lead = ''] = LEAD.exec(plain) ?? [];
  // The indent for wrapped lines. A leading `→` counts as one column, which is its width in most terminals.
  const hang = widthOf(lead.replace('→', '>'));
  const indent = ' '.repeat(hang * 2 <= room ? hang : 0);

  const cuts = [0];
  let used = widthOf(lead);
  let from = lead.length;
  const points = breakPoints(plain).filter((point) => point > lead.length);
  for (const to of outsideLabels(plain, lead.length, points, room - used)) {
    const piece = plain.slice(from, to);
    if (from > lead.length && used + widthOf(piece.trimEnd()) > room) {
      cuts.push(from);
      used = indent.length;
    }
    used += widthOf(piece);
    from = to;
  }
  // The offsets in `cuts` do not count colour codes. To apply them to the coloured line, split it into characters, each
  // with the colour codes that precede it.
  const units = line.match(COLOUR_OR_UNIT) ?? [];
  const rows = cuts.map((cut, index) => units.slice(cut, cuts[index + 1]).join(''));
  return rows.map((row) => row.trimEnd()).join(`\n${indent}`);
}

function outsideLabels(plain: string, start: number, points: readonly number[], room: number): number[] {
  const fitting = labelSpans(plain).filter(([from, to]) => {
    const piece = plain.slice(
      points.findLast((point) => point <= from) ?? start,
      points.find((point) => point >= to),
    );
    return widthOf(piece.trimEnd()) <= room;
  });
  return points.filter((point) => !fitting.some(([from, to]) => from < point && point < to));
}

function breakPoints(plain: string): number[] {
  const spans = unbreakableSpans(plain);
  // Also let a line wrap before a path such as `./x`. Unicode's line-breaking rules forbid it before a slash or dot.
  const beforePaths = [...plain.matchAll(/(?<=[ ：])(?=[./]\S)/g)].map(({ index }) => index);
  return [...new Set([...Array.from(new LineBreaker(plain), ({ position }) => position), ...beforePaths])]
    .sort((a, b) => a - b)
    .filter((point) => !spans.some(([start, end]) => start < point && point < end));
}
