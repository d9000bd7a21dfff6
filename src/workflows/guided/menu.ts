import { APPS_WITHOUT_FILE } from '../../clients/by-hand/index.ts';
import { CLIENT_IDS, clientName, clientOf } from '../../clients/index.ts';
import { isInstalled } from '../../clients/observe.ts';
import { createReader } from '../../clients/reading/reader.ts';
import { guidedMessages } from '../../messages/commands/guided.ts';
import { OTHER_APP } from '../../model/client-id.ts';
import type { ExitStatus } from '../../model/exit.ts';
import type { Report } from '../../report/doctor/report.ts';
import { hasOfferedRepair } from '../../report/guided.ts';
import type { Result } from '../../report/view.ts';
import { ASKING } from '../changing/consent.ts';
import type { Context } from '../context.ts';
import { doctor } from '../doctor/index.ts';
import { explain } from '../explain.ts';
import { showLog } from '../log.ts';
import { setup } from '../setup/index.ts';
import { undo } from '../undo/index.ts';
import { uninstall } from '../uninstall/index.ts';
import { show } from './show.ts';
import { connectClient, walkThrough } from './walk-through.ts';

/** A menu item's action. It gives an exit status only if it diagnosed the whole setup. */
type Action = (context: Context) => Promise<ExitStatus | undefined>;

export type MenuItem = keyof typeof MENU;

export const MENU = {
  check: walkThrough,
  test: testForReal,
  paste: explainPasted,
  refusals: showRefusals,
  connect: connectAnother,
  undo: showing((context) => undo(context, ASKING)),
  copy: showing((context) => doctor(context, { copy: true })),
  remove: showing((context) => uninstall(context, ASKING)),
} satisfies Record<string, Action>;

function showing(workflow: (context: Context) => Promise<Result>): Action {
  return async (context) => {
    show(context, await workflow(context));
    return undefined;
  };
}

async function testForReal(context: Context): Promise<ExitStatus> {
  const result = await doctor(context, { deep: true, guided: true });
  show(context, result);
  if (hasOfferedRepair((result.json as Report).findings)) pointToRepair(context);
  return result.exit;
}

async function showRefusals(context: Context): Promise<undefined> {
  showAdvice(context, await showLog(context, { since: '7d' }));
  return undefined;
}

/** Shows advice that was written for the command line, where `doctor` is a command to type and not a menu item. */
function showAdvice(context: Context, advice: Result): void {
  show(context, advice);
  if (advice.text.includes(`${context.cli('')} doctor`)) pointToRepair(context);
}

function pointToRepair({ terminal, style, language }: Context): void {
  const { toRepair, menu } = guidedMessages[language];
  terminal.print(`${style.mark('note')} ${toRepair(menu.check)}\n`);
}

async function explainPasted(context: Context): Promise<undefined> {
  const pasted = (await context.terminal.paste(guidedMessages[context.language].pasteHere)).trim();
  // To `explain`, a lone dash means standard input.
  if (pasted !== '' && pasted !== '-') showAdvice(context, await explain(context, pasted));
  return undefined;
}

/** Asks for one app to connect, installed apps first. A single choice needs only the arrow keys and Enter. */
async function connectAnother(context: Context): Promise<undefined> {
  const text = guidedMessages[context.language];
  const reader = createReader(context.host);
  const installed = CLIENT_IDS.filter((id) => isInstalled(reader, clientOf(id)));
  const id = await context.terminal.choose(text.whichApp, [
    ...installed.map((value) => ({ value, label: clientName(value) })),
    { value: undefined, label: text.back },
    ...APPS_WITHOUT_FILE.map(({ id: value, name }) => ({ value, label: value === OTHER_APP ? text.otherApp : name })),
    ...CLIENT_IDS.filter((each) => !installed.includes(each)).map((value) => ({
      value,
      label: text.notFound(clientName(value)),
    })),
  ]);
  if (id === undefined) return undefined;
  if (CLIENT_IDS.includes(id)) await connectClient(context, id);
  // For an app with no config file, a bridge entry is copied to the clipboard. A bridge entry holds no token.
  else show(context, await setup(context, { ...ASKING, clients: [id], scope: 'user', transport: 'stdio', copy: true }));
  return undefined;
}
