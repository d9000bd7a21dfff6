import type { Command, Interfaces } from '@oclif/core';
import { CLIENT_IDS } from '../../clients/index.ts';
import { translatedHelp } from '../../messages/cli/command-help.ts';
import { helpMessages } from '../../messages/cli/help.ts';
import { EXIT } from '../../model/exit.ts';
import { wrap } from '../../report/terminal/wrap.ts';
import type { Result, View } from '../../report/view.ts';
import { commandNamed, commands } from '../index.ts';

type Row = readonly [term: string, meaning: string];

const WIDTH = 80;
const MAX_TERM_WIDTH = 26;
const FIRST_STEPS = ['doctor', 'doctor --fix', 'setup claude-code --scope user', 'doctor --copy'];

/**
 * Renders help for one command or for all. oclif's own help is English only, and cannot show examples with the command
 * that this user types, such as `npx narraleaf-doctor`.
 */
export function help(view: View, name: string | undefined): Result {
  const command = commandNamed(name);
  const sections = name && command ? commandHelp(view, name, command) : overview(view);
  const text = wrap(sections.filter(Boolean).join('\n\n'), WIDTH);
  return { exit: EXIT.ok, json: { help: text }, text };
}

function overview(view: View): string[] {
  const say = helpMessages[view.language];
  const program = view.cli('');
  const rows = Object.entries(commands).map(([name, command]): Row => [name, summaryOf(view, name, command)]);
  const exits = Object.entries(EXIT).map(([name, status]): Row => [`${status}`, say.exits[name as keyof typeof EXIT]]);
  const examples = FIRST_STEPS.map((args) => `${program} ${args}`);
  return [
    say.about,
    section(view, say.usage, [
      ...table([
        [program, say.guided],
        [`${program} COMMAND --json`, say.asJson],
      ]),
      `${program} COMMAND [OPTIONS]`,
    ]),
    section(view, say.commands, table(rows)),
    section(view, say.examples, examples),
    section(view, say.exitStatus, table(exits)),
    say.more(`${program} COMMAND --help`),
  ];
}

function commandHelp(view: View, name: string, command: Command.Class): string[] {
  const say = helpMessages[view.language];
  const translated = translatedHelp(view.language, name);
  const program = view.cli('');
  const args = Object.entries(command.args ?? {}).map(([key, arg]) => {
    const term = `${key.toUpperCase()}${arg.multiple || !command.strict ? '...' : ''}`;
    const meaning = [
      translated.argument ?? arg.description,
      arg.options && !takesClientIds(arg) && `(${arg.options.join(', ')})`,
    ];
    return { row: [term, meaning.filter(Boolean).join(' ')] as const, usage: arg.required ? term : `[${term}]` };
  });
  const flagRows = (flags: Interfaces.FlagInput | undefined): Row[] =>
    Object.entries(flags ?? {}).map(([key, flag]) => [
      flagTerm(key, flag),
      translated.flags[key] ?? flag.summary ?? '',
    ]);
  const examples = (command.examples ?? []).map((example) =>
    (typeof example === 'string' ? example : example.command).replaceAll('<%= config.bin %>', () => program),
  );
  const takesClients = [...Object.values(command.args ?? {}), ...Object.values(command.flags ?? {})].some(
    takesClientIds,
  );

  return [
    summaryOf(view, name, command),
    translated.description ?? command.description ?? '',
    section(view, say.usage, [[program, name, ...args.map(({ usage }) => usage), '[OPTIONS]'].join(' ')]),
    section(view, say.arguments, table(args.map(({ row }) => row))),
    section(view, say.options, table(flagRows(command.flags))),
    section(view, say.commonOptions, table(flagRows(command.baseFlags))),
    section(view, say.apps, takesClients ? [CLIENT_IDS.join(', ')] : []),
    section(view, say.examples, examples),
  ];
}

function summaryOf({ language }: View, name: string, command: Command.Class): string {
  return translatedHelp(language, name).summary ?? command.summary ?? '';
}

function flagTerm(key: string, flag: Interfaces.FlagInput[string]): string {
  const names = `${flag.char ? `-${flag.char}, ` : ''}--${key}`;
  if (flag.type === 'boolean') return names;
  if (takesClientIds(flag)) return `${names} CLIENT`;
  return `${names} ${[flag.helpValue ?? flag.options ?? key.toUpperCase()].flat().join('|')}`;
}

function takesClientIds(input: object): boolean {
  const options: unknown = 'options' in input && input.options;
  return Array.isArray(options) && CLIENT_IDS.every((id) => options.includes(id));
}

function section({ style }: View, title: string, lines: readonly string[]): string {
  return lines.length === 0 ? '' : [style.bold(title), ...lines.map((line) => `  ${line}`)].join('\n');
}

function table(rows: readonly Row[]): string[] {
  const indent = Math.max(0, ...rows.map(([term]) => term.length).filter((length) => length <= MAX_TERM_WIDTH)) + 2;
  return rows.flatMap(([term, meaning]) => {
    const lines = (wrap(meaning, WIDTH - indent - 2).match(/.+/g) ?? []).map((line) => ' '.repeat(indent) + line);
    if (term.length > MAX_TERM_WIDTH || lines.length === 0) return [term, ...lines];
    return lines.map((line, index) => (index === 0 ? term + line.slice(term.length) : line));
  });
}
