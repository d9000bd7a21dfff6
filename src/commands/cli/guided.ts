import { guidedMessages } from '../../messages/commands/guided.ts';
import { EXIT, UserError } from '../../model/exit.ts';
import { writeResult } from '../../report/output.ts';
import type { BaseFlags, Context } from '../../workflows/context.ts';
import { guided } from '../../workflows/guided/index.ts';
import { reportError } from './ending.ts';

/**
 * Runs the interactive guide. After an error it waits for a key press, because a terminal window that was opened by a
 * double click closes as soon as the program exits.
 */
export async function runGuided(context: Context, flags: BaseFlags): Promise<void> {
  try {
    writeResult(await guided(context), false, context.host.secrets);
  } catch (error) {
    if (error instanceof UserError && error.exit === EXIT.interrupted) throw error;
    reportError(flags, context.host, error);
    await context.terminal.pause(guidedMessages[context.language].close);
  }
}
