import { RootCommand, ShellCompDirective, type Complete } from '@bomb.sh/tab';
import { clientName } from '../../clients/index.ts';
import { translatedHelp } from '../../messages/cli/command-help.ts';
import type { Language } from '../../model/language.ts';
import { allFlagsOf, commandNamed, commands } from '../index.ts';

export function printCompletions(language: Language, words: readonly string[]): void {
  if (takesFreeText(words)) {
    // Tell the shell to use its default file name completion, which the @bomb.sh/tab library would turn off.
    process.stdout.write(`:${ShellCompDirective.ShellCompDirectiveDefault}\n`);
    return;
  }
  const root = Object.assign(new RootCommand(), { optionLookupMode: 'local' as const });
  for (const [name, command] of Object.entries(commands)) {
    const translated = translatedHelp(language, name);
    const completed = root.command(name, translated.summary ?? command.summary ?? '');
    for (const [key, flag] of Object.entries(allFlagsOf(command))) {
      const summary = translated.flags[key] ?? flag.summary ?? '';
      if (flag.type === 'boolean') completed.option(key, summary, flag.char);
      else completed.option(key, summary, completerOf(flag.options), flag.char);
    }
    for (const [key, { options, multiple }] of Object.entries(command.args ?? {})) {
      completed.argument(key, completerOf(options), multiple);
    }
  }
  root.parse([...words]);
}

function completerOf(values: readonly string[] = []): (complete: Complete) => void {
  return (complete) => {
    for (const value of values) complete(value, clientName(value) === value ? '' : clientName(value));
  };
}

function takesFreeText([name = '', ...rest]: readonly string[]): boolean {
  const command = commandNamed(name);
  if (!command || rest.length === 0 || rest.at(-1)?.startsWith('-')) return false;
  const flag = Object.entries(allFlagsOf(command)).find(([key]) => rest.at(-2) === `--${key}`)?.[1];
  if (flag?.type === 'option') return flag.options === undefined;
  return Object.values(command.args ?? {}).some(({ options }) => options === undefined);
}
