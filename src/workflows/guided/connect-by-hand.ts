import { stepsOf, type AppWithoutFile } from '../../clients/by-hand/app.ts';
import { guidedMessages } from '../../messages/commands/guided.ts';
import { plainApps } from '../../messages/plain/apps.ts';
import { plainChanges } from '../../messages/plain/changes.ts';
import type { Connection } from '../../model/connection.ts';
import { UserError } from '../../model/exit.ts';
import { readLogTail } from '../../studio/log/tail.ts';
import { ALWAYS_ASK } from '../changing/consent.ts';
import { diagnose, type Diagnosis } from '../diagnose.ts';
import { setup } from '../setup/index.ts';
import { hasEverConnected } from './first-call.ts';
import { plainText, quietly, type App, type Guide, type Step, type StepOutcome } from './guide.ts';
import { copyOrSaveText } from './hand-over.ts';

interface Snippet {
  readonly transport: Connection;
  readonly link?: string;
  readonly text: string;
}

/** While waiting for an agent app to connect, we poll Studio's log. Every Nth poll also runs a slow diagnosis. */
const POLLS_PER_DIAGNOSIS = 4;

/** Connects an agent app whose config we cannot edit: the user pastes the settings in, and we watch Studio's log. */
export function byHandSteps(guide: Guide, app: App, diagnosis: Diagnosis, isNewlyPicked: boolean): Step[] {
  const { byHand } = app;
  const { studio, findings } = diagnosis;
  const hasConnected = hasEverConnected(app, diagnosis);
  // The settings pasted into the app are outdated if Studio's token or port has changed since the app last connected.
  const isOutdated = findings.some(({ id, status }) => id === 'client.not-connected' && status === 'warn');
  if (!byHand || studio.link.endpoint !== 'serving' || (hasConnected && !isOutdated && !isNewlyPicked)) return [];
  return [{ keys: [`entry of ${app.id}`], take: () => connect(guide, app, byHand, diagnosis) }];
}

async function connect(guide: Guide, app: App, byHand: AppWithoutFile, diagnosis: Diagnosis): Promise<StepOutcome> {
  const hasConnected = hasEverConnected(app, diagnosis);
  const { terminal, style, language } = guide;
  const text = guidedMessages[language];
  const { heading, placeHelper } = plainChanges[language];
  const problem = hasConnected ? text.addAgain(app.name) : plainApps[language](app.name).unconnected[0];
  terminal.print(`${style.mark(hasConnected ? 'note' : 'fail')} ${problem}\n\n${heading}\n    - ${placeHelper}\n`);
  if (!(await terminal.confirm(text.connect(app.name), true))) return 'declined';

  const since = guide.host.now().getTime();
  // Try our relay first, then Studio's stdio bridge. Never use HTTP: the text to paste would contain the token.
  const snippet = (await entryWithoutToken(guide, app)) ?? (await entryWithoutToken(guide, app, 'stdio'));
  if (!snippet) {
    terminal.print(`${style.mark('fail')} ${text.cannotConnect(app.name, text.menu.copy)}\n`);
    return 'tried';
  }
  if (snippet.transport !== 'relay') terminal.print(`${style.mark('warn')} ${text.withoutHelper}\n`);
  const place = await copyOrSaveText(guide, 'narraleaf-connection', snippet.link ?? snippet.text);
  // Build the user's instructions. The app's usual first instruction is replaced by one to paste the link or the JSON.
  const steps = [
    ...(hasConnected ? [text.deleteOld(app.name)] : []),
    snippet.link ? text.pasteLink(app.name) : text.pasteEntry,
    ...stepsOf(byHand, snippet.transport, language).slice(1),
  ];
  const what = snippet.link ? text.linkReady(app.name) : text.entryReady;
  const label = [what, place, '', ...steps.map((step, index) => `  ${index + 1}. ${step}`), ''].join('\n');
  await waitForConnection(guide, app, diagnosis, label, since);
  return 'tried';
}

async function entryWithoutToken(guide: Guide, app: App, transport?: 'stdio'): Promise<Snippet | undefined> {
  try {
    const { json } = await setup(quietly(guide), { ...ALWAYS_ASK, clients: [app.id], scope: 'user', transport });
    return (json as { snippets?: Snippet[] }).snippets?.[0];
  } catch (error) {
    if (!(error instanceof UserError) || error.code === 'interrupted') throw error;
    guide.terminal.keepDetail(guide.mask(error.message.split('\n')).join('\n'));
    return undefined;
  }
}

async function waitForConnection(
  guide: Guide,
  app: App,
  { studio }: Diagnosis,
  label: string,
  since: number,
): Promise<void> {
  const { host, profile, terminal, style } = guide;
  let polls = 0;
  let hasFailed = false;
  const isSeen = await terminal.waitUntil(label, async () => {
    const { connections } = readLogTail(host, profile);
    if (connections.some(({ client, at }) => app.hasLogName(client) && at.getTime() >= since)) return true;
    if (hasFailed || ++polls % POLLS_PER_DIAGNOSIS !== 0) return false;
    const { findings } = await diagnose(guide, { clients: [app.id], studio });
    const failures = findings.filter(({ id }) => id === 'client.attempt-failed');
    hasFailed = failures.length > 0;
    if (hasFailed) terminal.print(`\n${plainText(guide, failures)}`);
    return false;
  });
  if (isSeen) terminal.print(`${style.mark('ok')} ${guidedMessages[guide.language].connected(app.name)}\n`);
}
