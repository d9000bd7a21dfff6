import { helpMessages } from '../messages/help.ts';
import { EXIT } from '../model/exit.ts';
import type { Result } from '../report/terminal.ts';
import type { Context } from '../workflows/context.ts';
import { commands } from './index.ts';

export function help(context: Context, _name?: string): Result {
  const text = [helpMessages[context.language].about, ...Object.keys(commands)].join('\n');
  return { exit: EXIT.ok, json: { help: text }, text };
}
