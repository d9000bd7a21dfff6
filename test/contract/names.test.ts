import fs from 'node:fs';
import { expect, test } from 'vitest';
import { definitionOf, FINDING_IDS } from '../../src/checks/finding.ts';
import { BaseCommand } from '../../src/commands/cli/base.ts';
import { commands } from '../../src/commands/index.ts';
import { EXIT } from '../../src/model/exit.ts';

/** The public names (commands, flags, finding ids) that scripts and saved reports rely on. Only add to names.txt. */
const promised = fs
  .readFileSync(new URL('names.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n');

const current = [
  ...Object.entries(EXIT).map(([name, status]) => `exit ${status} ${name}`),
  ...flagsOf('*', BaseCommand.baseFlags),
  ...Object.entries(commands).flatMap(([name, { args, flags }]) => [
    `command ${name}`,
    ...Object.values(args ?? {}).flatMap(({ options = [] }, index) =>
      withValues(`argument ${name} ${index + 1}`, options),
    ),
    ...flagsOf(name, flags ?? {}),
  ]),
  ...FINDING_IDS.flatMap((id) => withValues(`finding ${id}`, Object.keys(definitionOf(id).details.entries))),
];

test('every command, flag, value, exit status, finding id and detail that was promised is still there', () => {
  expect(promised.filter((line) => !current.includes(line))).toEqual([]);
});

test('each new one has been added to names.txt, and so is promised too', () => {
  expect(current.filter((line) => !promised.includes(line))).toEqual([]);
});

function flagsOf(command, flags) {
  return Object.entries(flags).flatMap(([name, { char, type, options = [] }]) => [
    ...withValues(`${type === 'boolean' ? 'switch' : 'option'} ${command} --${name}`, options),
    ...(char ? [`short ${command} -${char} --${name}`] : []),
  ]);
}

function withValues(line, values) {
  return [line, ...values.map((value) => `${line} ${value}`)];
}
