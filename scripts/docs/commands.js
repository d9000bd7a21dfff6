import { BaseCommand } from '../../src/commands/cli/base.ts';
import { commands } from '../../src/commands/index.ts';
import { EXIT } from '../../src/model/exit.ts';
import { LANGUAGES } from '../../src/model/language.ts';
import { code, codes, page, prose, table } from './markdown.js';

/** @import { Command, Interfaces } from '@oclif/core' */

/** @type {Record<keyof typeof EXIT, string>} */
const EXIT_MEANINGS = {
  ok: 'Nothing failed. Warnings count as success, and so does any answer from `folder` or `log`',
  failed: 'A finding failed, the job could not be done, or a plan was shown and not agreed to',
  usage: 'Wrong usage: an unknown command or flag, or a value that it cannot take',
  inconclusive:
    'Studio or its port could not be checked from here: see [support.md](support.md#an-inconclusive-report)',
  interrupted: 'Stopped with Ctrl-C',
};

const AFTER_EXITS = `After \`doctor --fix\` the status is that of the second diagnosis, and after \`doctor --from\` that of the saved
report. \`--dry-run\` exits 0, except with \`doctor --fix\`, where it keeps the status of the diagnosis.`;

const LANGUAGE = `The first of these that gives one of ${codes(LANGUAGES)} decides. With none, it is English.

1. \`--lang\`
2. The variable \`NARRALEAF_LANG\`, which may also be a locale such as \`ja_JP.UTF-8\`
3. The language chosen in Studio
4. The system's language`;

const NO_TERMINAL = [
  [
    '`doctor --fix`, `undo`, `port --set`, `uninstall`',
    'Show the plan, change nothing and exit 1, unless `--yes` is given',
  ],
  ['`setup CLIENT`', 'Writes the entry, since naming the client is the consent'],
  ['`setup` with no client and no `--all`', 'Wrong usage, exit 2'],
  [
    '`port --set` while Studio runs',
    'Changes nothing, gives the steps to take in Studio and exits 1. With `--yes --wait SECONDS` it waits for them',
  ],
  [
    "A question that `--yes` does not answer, such as changing a project's shared file",
    'That change is skipped and reported',
  ],
  ['`explain` with no text', 'Reads stdin. When that is empty or idle, lists the refusal codes'],
  ['No command', 'Prints help'],
];

export function commandsPage() {
  const all = Object.entries(commands);
  return page('Commands', 'src/commands/ and scripts/docs/commands.js', [
    table(
      ['Command', 'Does'],
      all.map(([name, { summary = '' }]) => [`[${code(name)}](#${name})`, prose(summary)]),
    ),
    '`narraleaf-doctor` is another name for `narraleaf`. `--version` prints the version, and `--help` works after any command.',
    'With no command, in a terminal, it starts [the guided path](guided.md).',
    'Every command also takes:',
    flagTable(BaseCommand.baseFlags),
    ...all.flatMap(([name, command]) => commandSection(name, command)),
    '## Exit status',
    table(
      ['Status', 'Means'],
      Object.entries(EXIT_MEANINGS).map(([name, meaning]) => [
        String(EXIT[/** @type {keyof typeof EXIT} */ (name)]),
        meaning,
      ]),
    ),
    AFTER_EXITS,
    '## Language',
    LANGUAGE,
    '## Without a terminal',
    'Nothing asks a question when stdin or the output is not a terminal, or when `--json` is given.',
    table(['Run', 'Does'], NO_TERMINAL),
    'Results go to stdout, and progress and errors to stderr. Under `--json` an error goes to stdout too: see [json.md](json.md).\nA pipe gets no escape codes, and `NO_COLOR` switches colour off.',
  ]);
}

/**
 * @param {string} name
 * @param {Partial<Command.Class>} command
 */
function commandSection(name, { summary, description, args = {}, flags = {}, examples = [], strict }) {
  const terms = Object.entries(args).map(([key, arg]) => {
    const term = `${key.toUpperCase()}${arg.multiple || !strict ? '...' : ''}`;
    const meaning = [prose(arg.description ?? ''), arg.options && `Any of ${codes(arg.options)}.`];
    return { usage: arg.required ? term : `[${term}]`, row: [code(term), meaning.filter(Boolean).join(' ')] };
  });
  const lines = examples.map((example) =>
    typeof example === 'string' ? example : `${example.command}  # ${example.description.replace(/:$/, '')}`,
  );
  return [
    `## ${name}`,
    code(['narraleaf', name, ...terms.map(({ usage }) => usage), '[OPTIONS]'].join(' ')),
    prose([summary, description].filter(Boolean).join(' ')),
    terms.length > 0 &&
      table(
        ['Argument', 'Means'],
        terms.map(({ row }) => row),
      ),
    Object.keys(flags).length > 0 && flagTable(flags),
    ['```sh', ...lines, '```'].join('\n').replaceAll('<%= config.bin %>', 'narraleaf'),
  ];
}

/** @param {Interfaces.FlagInput} flags */
function flagTable(flags) {
  const rows = Object.entries(flags).map(([name, flag]) => {
    const option = flag.type === 'option' ? flag : undefined;
    const value = option && ` ${[option.helpValue ?? name.toUpperCase()].flat().join('|')}`;
    /** @type {(names: string[]) => string} */
    const spelled = (names) => codes(names.map((each) => `--${each}`));
    const sentences = [
      prose(flag.summary ?? ''),
      option?.options && `One of ${codes(option.options)}.`,
      typeof option?.default === 'string' && `By default ${code(option.default)}.`,
      flag.dependsOn && !flag.summary?.startsWith('With --') && `Needs ${spelled(flag.dependsOn)}.`,
      flag.exclusive && `Not with ${spelled(flag.exclusive)}.`,
    ];
    const terms = [...(flag.char ? [`-${flag.char}`] : []), `--${name}${value ?? ''}`];
    return [codes(terms), sentences.filter(Boolean).join(' ')];
  });
  return table(['Option', 'Means'], rows);
}
