import { guidedMessages } from '../../messages/commands/guided.ts';
import { EXIT, UserError, type ExitStatus } from '../../model/exit.ts';
import { guidedTerminal } from '../../report/terminal/guided-terminal.ts';
import type { Result } from '../../report/view.ts';
import type { Context } from '../context.ts';
import type { Guide, Session } from './guide.ts';
import { MENU, type MenuItem } from './menu.ts';

/**
 * Runs the guided mode, which starts when the user double-clicks this program. It sets up an agent app step by step,
 * then shows a menu. The exit status is that of the last diagnosis.
 */
export async function guided(context: Context): Promise<Result> {
  const terminal = guidedTerminal(context.terminal, context.language);
  const session: Session = { declined: new Set(), refused: new Set(), suggested: 'check', details: [] };
  const guide = { ...context, terminal, session, keepDetail: terminal.keepDetail };
  const text = guidedMessages[context.language];
  terminal.print(`${text.welcome}\n`);
  let exit = await runMenuItem(guide, 'check');

  for (;;) {
    const hasDeclined = session.declined.size + session.refused.size > 0;
    const items = [...(Object.keys(MENU) as MenuItem[]), 'quit' as const].filter(
      (item) => item !== 'reconsider' || hasDeclined,
    );
    const choices = items.map((value) => ({ value, label: text.menu[value], checked: value === session.suggested }));
    const item = await terminal.choose(text.whatNext, choices);
    if (item === 'quit') return { exit: exit ?? EXIT.failed, json: {}, text: '' };
    exit = (await runMenuItem(guide, item)) ?? exit;
  }
}

/** Runs one item of the guided menu, with its own undo record. An expected error leads back to the menu. */
async function runMenuItem(guide: Guide, item: MenuItem): Promise<ExitStatus | undefined> {
  const { terminal, session, style, mask } = guide;
  const text = guidedMessages[guide.language];
  const answers = new Map([...session.refused].map((key) => [key, false]));
  try {
    return await MENU[item]({ ...guide, menuItem: text.menu[item], run: { answers } });
  } catch (error) {
    if (!(error instanceof UserError) || error.exit === EXIT.interrupted) throw error;
    terminal.keepDetail(mask(error.message.split('\n')).join('\n'));
    terminal.print(`${style.mark('fail')} ${text.failed(text.menu.details)}\n`);
    return undefined;
  } finally {
    for (const [key, isAgreed] of answers) if (!isAgreed) session.refused.add(key);
    const details = terminal.takeDetails();
    if (item !== 'details') session.details = details;
  }
}
