import { script } from '@bomb.sh/tab';
import { errorMessages } from '../messages/cli/errors.ts';
import { helpMessages } from '../messages/cli/help.ts';
import { EXIT, UserError } from '../model/exit.ts';
import type { Result } from '../report/view.ts';
import type { Context } from './context.ts';

/** Prints the shell's completion script. On each Tab, that script runs `narraleaf complete -- WORDS`. */
export function printScript({ cli, language, terminal }: Context, shell: string, isJson: boolean): Result {
  if (isJson) throw new UserError('usage', errorMessages[language].conflict('--json', 'completion'), EXIT.usage);
  const isOnPath = /^[\w-]+(?:\.cmd)?$/.test(cli(''));
  const program = isOnPath ? cli('') : 'narraleaf';
  const name = program.replace(/\.cmd$/, '');
  if (!isOnPath) terminal.tell(helpMessages[language].notOnPath);
  script(shell, name, program);
  // Append `compopt -o default` to bash's completion script, so that Tab still completes file names.
  return { exit: EXIT.ok, json: {}, text: shell === 'bash' ? `compopt -o default ${name}` : '' };
}
