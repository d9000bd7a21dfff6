import type { BaseFlags } from '../../workflows/context.ts';

/** Our own early parse of the arguments, so that usage errors from the oclif parser obey `--lang` and `--json`. */
export interface CommandLine {
  readonly name?: string;
  readonly rest: string[];
  readonly base: BaseFlags;
  readonly wantsHelp: boolean;
  readonly wantsVersion: boolean;
  readonly otherFlags: readonly string[];
}

const HELP = new Set(['--help', '-h', '-?', '/?']);
const VERSION = new Set(['--version', '-v', '-V']);

export function readCommandLine(argv: readonly string[]): CommandLine {
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const base: { -readonly [Name in keyof BaseFlags]: BaseFlags[Name] } = {};
  const wordIndexes: number[] = [];
  const flags: string[] = [];
  for (let index = 0; index < end; index++) {
    const word = argv[index] ?? '';
    const [, name, value] = /^--(lang|user-data-dir)(?:=(.*))?$/s.exec(word) ?? [];
    if (name === 'lang' || name === 'user-data-dir') {
      base[name] = value ?? (argv[index + 1]?.startsWith('--') ? undefined : argv[++index]);
    } else if (word === '--json') base.json = true;
    else if (word.startsWith('-') || HELP.has(word)) flags.push(word);
    else wordIndexes.push(index);
  }

  const [first, second] = wordIndexes.map((index) => argv[index]);
  return {
    name: first === 'help' ? second : first,
    rest: argv.filter((_, index) => index !== wordIndexes[0]),
    base,
    wantsHelp: first === 'help' || flags.some((flag) => HELP.has(flag)),
    wantsVersion: first === 'version' || (first === undefined && flags.some((flag) => VERSION.has(flag))),
    otherFlags: flags,
  };
}
