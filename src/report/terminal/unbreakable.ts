import { labels } from '../../messages/studio/labels.ts';

const QUOTED = String.raw`"[^"]*"|'[^']*'`;
/** Matches one character of a command's argument, but not the punctuation of the sentence around the command. */
const WORD_PART = String.raw`(?:[!-'*+\-/-9<-~]|[.:](?=[!-~]))`;
const PATH_CHARACTER = String.raw`[^\s、。，：；（）「」“”]`;
const PATH_START = String.raw`(?:~|\.{1,2}|[A-Za-z]:|%\w+%)?[\\/]`;
/** Matches a path. A space is part of it if the next words end in a separator or `.exe`, as in `Program Files\`. */
const PATH = String.raw`${PATH_START}${PATH_CHARACTER}+(?:(?: [A-Z(][\w().-]*){1,2}(?:[\\/]|\.exe)${PATH_CHARACTER}*)*`;
const ARGUMENT = String.raw`(?:(?:~/)?(?:${QUOTED})${WORD_PART}*|${PATH}|${WORD_PART}+)`;
const PROGRAM_WORD = String.raw`(?:(?:~/|\./)?(?:${QUOTED})|${PATH}|\w+[\\/]run\.js|narraleaf[\w.-]*)`;
const PROGRAM = `(?:(?:&|node|npx(?:\\.cmd)?) )?(?:${PROGRAM_WORD} ){1,2}`;
const COMMANDS = 'doctor|setup|undo|port|tools|folder|log|explain|relay|uninstall|completion';
/** Matches a subcommand with its positional arguments. The other subcommands take none, so what follows is prose. */
const BARE_ARGUMENTS = `(?:setup|tools|folder|explain|completion)(?: (?!-)${ARGUMENT})+`;
const FLAGS = String.raw`(?: --?[a-z][\w-]*(?: (?!-[-a-z]|>)${ARGUMENT})?)*`;

const COMMAND_PATTERNS = [
  `(?<![\\w-])${PROGRAM}(?:${BARE_ARGUMENTS}|(?:${COMMANDS})\\b)${FLAGS}(?: > ${ARGUMENT})?`,
  // Other programs' commands that a remedy can quote, such as `netsh …` or `claude mcp …`.
  String.raw`\b(?:netsh|net st(?:op|art)|[a-z]+(?:\.cmd)? mcp|chmod)(?: [\w+=-]+(?:[.:]\w+)*)+`,
];

const UNBREAKABLE = ['`[^`]+`', '[!-~]+', `(?<![\\w>])${PATH}`, ...COMMAND_PATTERNS];

/** Matches text in Japanese or Chinese quotes. Menu paths with → are excluded, so that they may wrap. */
const QUOTATION = /[「“][^「」“”→]+[」”]/g;

type Span = [start: number, end: number];

/** Finds the commands, ids and paths in a line, so that wrapping does not split them. A span may run a word too far. */
export function unbreakableSpans(line: string): Span[] {
  return UNBREAKABLE.flatMap((pattern) =>
    [...line.matchAll(new RegExp(pattern, 'g'))].map(({ 0: text, index }): Span => [index, index + text.length]),
  );
}

/**
 * The spans of Studio's UI labels and other quotations, which are easier to find on screen if not split across lines.
 */
export function labelSpans(line: string): Span[] {
  const known = Object.values(labels).flatMap((each) => Object.values(each));
  return [...new Set([...known, ...(line.match(QUOTATION) ?? [])])].flatMap((label) => {
    const spans: Span[] = [];
    for (let at = line.indexOf(label); at >= 0; at = line.indexOf(label, at + 1)) spans.push([at, at + label.length]);
    return spans;
  });
}

/** Whether a line quotes a command for the terminal. */
export function holdsCommand(line: string): boolean {
  return COMMAND_PATTERNS.some((pattern) => new RegExp(pattern).test(line));
}
