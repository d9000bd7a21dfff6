import { labels } from '../../messages/studio/labels.ts';

const QUOTED = String.raw`"[^"]*"|'[^']*'`;
/** One character of a command's argument. A `.` or `:` matches inside a word (`run.js`), but not at its end. */
const WORD_PART = String.raw`(?:[!-'*+\-/-9<-~]|[.:](?=[!-~]))`;
const PATH_CHARACTER = String.raw`[^\s、。，：；（）「」“”]`;
const PATH_START = String.raw`(?:~|\.{1,2}|[A-Za-z]:|%\w+%)?[\\/]`;
/** Matches a file path in a sentence, including a path with spaces such as `C:\Program Files\Studio`. */
const PATH = String.raw`${PATH_START}${PATH_CHARACTER}+(?:(?: [A-Z(][\w().-]*){1,2}(?:[\\/]|\.exe)${PATH_CHARACTER}*)*`;
const ARGUMENT = String.raw`(?:(?:~/)?(?:${QUOTED})${WORD_PART}*|${PATH}|${WORD_PART}+)`;
const PROGRAM_WORD = String.raw`(?:(?:~/|\./)?(?:${QUOTED})|${PATH}|\w+[\\/]run\.js|narraleaf[\w.-]*)`;
const PROGRAM = `(?:(?:&|node|npx(?:\\.cmd)?) )?(?:${PROGRAM_WORD} ){1,2}`;
const COMMANDS = 'doctor|setup|undo|port|tools|folder|log|explain|relay|uninstall|completion';
/** Matches a subcommand that takes positional arguments, with those arguments: `setup cursor`, for example. */
const BARE_ARGUMENTS = `(?:setup|tools|folder|explain|completion)(?: (?!-)${ARGUMENT})+`;
const FLAGS = String.raw`(?: --?[a-z][\w-]*(?: (?!-[-a-z]|>)${ARGUMENT})?)*`;

const COMMAND_PATTERNS = [
  `(?<![\\w-])${PROGRAM}(?:${BARE_ARGUMENTS}|(?:${COMMANDS})\\b)${FLAGS}(?: > ${ARGUMENT})?`,
  // This pattern matches other programs' commands that our advice can quote, such as `netsh …` or `claude mcp …`.
  String.raw`\b(?:netsh|net st(?:op|art)|[a-z]+(?:\.cmd)? mcp|chmod)(?: [\w+=-]+(?:[.:]\w+)*)+`,
];

const UNBREAKABLE = ['`[^`]+`', '[!-~]+', `(?<![\\w>])${PATH}`, ...COMMAND_PATTERNS];

/** Matches a phrase in Japanese or Chinese quotes, which is kept on one line. A menu path such as 「A → B」 may wrap. */
const QUOTATION = /[「“][^「」“”→]+[」”]/g;

type Span = [start: number, end: number];

export function unbreakableSpans(line: string): Span[] {
  return UNBREAKABLE.flatMap((pattern) =>
    [...line.matchAll(new RegExp(pattern, 'g'))].map(({ 0: text, index }): Span => [index, index + text.length]),
  );
}

export function labelSpans(line: string): Span[] {
  const known = Object.values(labels).flatMap((each) => Object.values(each));
  return [...new Set([...known, ...(line.match(QUOTATION) ?? [])])].flatMap((label) => {
    const spans: Span[] = [];
    for (let at = line.indexOf(label); at >= 0; at = line.indexOf(label, at + 1)) spans.push([at, at + label.length]);
    return spans;
  });
}

export function holdsCommand(line: string): boolean {
  return COMMAND_PATTERNS.some((pattern) => new RegExp(pattern).test(line));
}
