import { guidedMessages } from '../../messages/commands/guided.ts';
import { EXIT, UserError, type ExitStatus } from '../../model/exit.ts';
import type { Result } from '../../report/view.ts';
import type { Context } from '../context.ts';
import { MENU, type MenuItem } from './menu.ts';

/**
 * The guided path, which a double click starts: a walk to a working agent, then a menu. Exits with the last check's
 * status.
 */
export async function guided(context: Context): Promise<Result> {
  const { terminal } = context;
  const text = guidedMessages[context.language];
  terminal.print(`${text.welcome}\n`);
  let exit = await attempt(context, 'check');

  const items = [...(Object.keys(MENU) as MenuItem[]), 'quit' as const];
  const choices = items.map((value) => ({ value, label: text.menu[value] }));
  for (;;) {
    const item = await terminal.choose(text.whatNext, choices);
    if (item === 'quit') return { exit: exit ?? EXIT.failed, json: {}, text: '' };
    terminal.print('');
    exit = (await attempt(context, item)) ?? exit;
  }
}

/** Runs one menu item as a run of its own, with its own questions and undo record. An error leads back to the menu. */
async function attempt(context: Context, item: MenuItem): Promise<ExitStatus | undefined> {
  const menuItem = guidedMessages[context.language].menu[item];
  try {
    return await MENU[item]({ ...context, menuItem, run: { answers: new Map() } });
  } catch (error) {
    if (!(error instanceof UserError) || error.exit === EXIT.interrupted) throw error;
    context.terminal.print(`${context.style.mark('fail')} ${context.mask(error.message.split('\n')).join('\n  ')}\n`);
    return undefined;
  }
}
