import type { Command } from '@oclif/core';
import { errorMessages } from '../../messages/cli/errors.ts';
import { EXIT, UserError } from '../../model/exit.ts';
import { nearest } from '../../model/nearest.ts';
import type { View } from '../../report/view.ts';
import type { CommandLine } from './command-line.ts';
import { allFlagsOf, commands } from '../index.ts';

type Messages = (typeof errorMessages)['en'];
type Explain = (say: Messages, parts: string[], flags: string[]) => (string | undefined)[];

/** The commands of the NarraLeaf game framework's CLI, whose executable is also named `narraleaf`. */
const FRAMEWORK_COMMANDS = new Set(['dev', 'build', 'init', 'info', 'cache']);
/** Command names that people guess, mapped to the real command to suggest. */
const OTHER_NAMES = new Map([
  ...['check', 'status', 'diagnose'].map((name) => [name, 'doctor'] as const),
  ...['fix', 'repair'].map((name) => [name, 'doctor --fix'] as const),
  ...['install', 'connect', 'add'].map((name) => [name, 'setup'] as const),
]);
/** The longest argument that a usage error may quote. A longer one could be a token (32 characters or more). */
const MAX_ECHO_LENGTH = 24;

/** oclif reports a parse error only as an English sentence. Each regex recognises one such sentence to translate. */
const PARSER_ERRORS: readonly (readonly [RegExp, Explain])[] = [
  [
    /^Nonexistent flags?: ([^=,\s]*)/,
    (say, [flag = ''], flags) => [say.unknownFlag(echo(flag)), suggest(say, nearest(flag, flags))],
  ],
  [/^Unexpected arguments?: ([^,\n]*)/, (say, [value = '']) => [say.unexpectedArgument(echo(value))]],
  [/^Missing \d+ required args?:\s+(\w+)/, (say, [name = '']) => [say.missingArgument(name.toUpperCase())]],
  [/^Flag (\S+) can only be specified once/, (say, [flag = '']) => [say.repeatedFlag(flag)]],
  [
    /^Flag (\S+) expects (?:a value|one of these values: (.*))/,
    (say, [flag = '', choices]) => [say.missingValue(flag), choices && say.choices(choices.split(', '))],
  ],
  [
    /^Expected (?:(--[\w-]+)=)?([^]*) to be one of: (.*)/,
    (say, [flag, value = '', choices = '']) => [
      flag ? say.unknownFlagValue(flag, echo(value)) : say.unknownValue(echo(value)),
      suggest(say, nearest(value, choices.split(', '))),
      say.choices(choices.split(', ')),
    ],
  ],
  [/Expected an integer but received: (.*)/, (say, [value = '']) => [say.notANumber(echo(value))]],
  [
    /greater than or equal to (\S+) but received: (.*)/,
    (say, [min = '', value = '']) => [say.tooSmall(echo(value), min)],
  ],
  [/less than or equal to (\S+) but received: (.*)/, (say, [max = '', value = '']) => [say.tooLarge(echo(value), max)]],
  [
    /(--[\w-]+)(?:=.*?)? cannot also be provided when using (--[\w-]+)/,
    (say, [flag = '', other = '']) => [say.conflict(flag, other)],
  ],
  [
    /must be provided when using (--[\w-]+): ([-\w, ]+)/,
    (say, [flag = '', others = '']) => [say.needsFlag(flag, others)],
  ],
];

export function asUsageError(
  view: View,
  { name, rest }: CommandLine,
  command: Command.Class,
  error: unknown,
): UserError | undefined {
  if (!(error instanceof Error && 'oclif' in error)) return undefined;
  const say = errorMessages[view.language];
  const flags = Object.keys({ ...allFlagsOf(command), help: true }).map((flag) => `--${flag}`);
  // oclif can report the word after an unknown flag as an invalid value. The unknown flag is the real mistake, so we
  // report that flag instead.
  const unknown = error.message.startsWith('Expected ') ? firstUnknownFlag(command, rest) : undefined;
  const complaint = unknown === undefined ? error.message : `Nonexistent flag: ${unknown}`;
  const [pattern, explain] = PARSER_ERRORS.find(([each]) => each.test(complaint)) ?? [];
  const lines = explain?.(say, pattern?.exec(complaint)?.slice(1) ?? [], flags) ?? [say.wrongUsage];
  return usageError('usage', [...lines, say.seeHelp(`${view.cli('')} ${name} --help`)]);
}

export function unknownCommand(view: View, { name, otherFlags }: CommandLine): UserError {
  const say = errorMessages[view.language];
  const help = say.seeHelp(`${view.cli('')} --help`);
  if (name !== undefined && FRAMEWORK_COMMANDS.has(name)) {
    return usageError('framework-command', [say.frameworkCommand(name), help]);
  }
  const meant =
    name === undefined
      ? commandTaking(otherFlags[0] ?? '')
      : (OTHER_NAMES.get(name) ?? nearest(name, [...Object.keys(commands), 'help']));
  const cause = name === undefined ? say.noCommand : say.unknownCommand(echo(name));
  return usageError('unknown-command', [cause, suggest(say, meant && view.cli(meant)), help]);
}

function firstUnknownFlag(command: Command.Class, words: readonly string[]): string | undefined {
  const known = Object.entries(allFlagsOf(command));
  for (let index = 0; index < words.length && words[index] !== '--'; index++) {
    const word = words[index] ?? '';
    const typed = /^(?:--[^=]+|-[^\d.-])/.exec(word)?.[0];
    if (typed === undefined) continue;
    const flag = known.find(([name, { char }]) => typed === `--${name}` || typed === `-${char}`)?.[1];
    if (!flag) return word;
    if (flag.type === 'option' && typed === word) index++;
  }
  return undefined;
}

function commandTaking(flag: string): string | undefined {
  const found = Object.entries(commands).find(([, command]) => Object.hasOwn(command.flags ?? {}, flag.slice(2)));
  return found && `${found[0]} ${flag}`;
}

function usageError(code: string, lines: readonly (string | undefined)[]): UserError {
  return new UserError(code, lines.filter(Boolean).join('\n'), EXIT.usage);
}

function suggest(say: Messages, suggestion: string | undefined): string | undefined {
  return suggestion && say.didYouMean(suggestion);
}

function echo(typed: string): string {
  return typed.length > MAX_ECHO_LENGTH ? '...' : typed.replaceAll('\n', ' ');
}
