import type { Finding, FindingId } from '../../checks/finding.ts';
import { guidedMessages } from '../../messages/commands/guided.ts';
import type { Call } from '../../studio/log/event.ts';
import { readLogTail, type LogActivity } from '../../studio/log/tail.ts';
import { lastPortOrTokenChange } from '../../studio/log/visits.ts';
import { diagnose, type Diagnosis } from '../diagnose.ts';
import { plainText, type App, type Guide, type Step, type StepOutcome } from './guide.ts';

/** While waiting for the agent app's first tool call, the slow full diagnosis is repeated only this often. */
const DIAGNOSE_EVERY_MS = 2000;

/** The problems that only mean that an agent app has not yet connected or called a tool. Its first call clears them. */
const ABOUT_PROGRESS = new Set<FindingId>([
  'client.not-connected',
  'client.attempt-failed',
  'client.restart-needed',
  'client.no-calls',
]);

export function isAboutProgress({ id }: Finding): boolean {
  return ABOUT_PROGRESS.has(id);
}

export function canCall({ findings, studio }: Diagnosis): boolean {
  return (
    studio.link.endpoint === 'serving' && !findings.some((each) => each.status === 'fail' && !isAboutProgress(each))
  );
}

export function hasEverConnected(app: App, { evidence }: Diagnosis): boolean {
  return evidence.activity.connections.some(({ client }) => app.hasLogName(client));
}

export function hasEverCalled(app: App, diagnosis: Diagnosis): boolean {
  return !sharesLogName(app, diagnosis) && lastCall(app, diagnosis.evidence.activity, 0) !== undefined;
}

export function sharesLogName(app: App, { evidence }: Diagnosis): boolean {
  return evidence.sharedLogNames?.some(app.hasLogName) ?? false;
}

/**
 * Returns the agent app's last tool call, unless the app's config or Studio's token or port has changed since. When two
 * apps share a name in Studio's log, the call could be the other app's. It is then attributed to this app only if we
 * have just asked the user to make a call (`wasAskedFor`).
 */
export function currentCall(app: App, diagnosis: Diagnosis, wasAskedFor = false): Call | undefined {
  const { findings, evidence } = diagnosis;
  const isOwn = sharesLogName(app, diagnosis)
    ? wasAskedFor
    : !findings.some((each) => each.id === 'client.ok' && each.details.seen !== 'called');
  return isOwn ? lastCall(app, evidence.activity, lastPortOrTokenChange(evidence.activity)) : undefined;
}

/** Returns the guide step that asks the user to prompt their agent, then waits for a tool call after `since`. */
export function firstCallSteps(guide: Guide, app: App, diagnosis: Diagnosis, since: number): Step[] {
  const isAdded = !app.byHand || hasEverConnected(app, diagnosis);
  if (!canCall(diagnosis) || !isAdded || currentCall(app, diagnosis)) return [];
  return [{ keys: [`first call of ${app.id}`], take: () => waitForCall(guide, app, diagnosis, since) }];
}

async function waitForCall(guide: Guide, app: App, diagnosis: Diagnosis, since: number): Promise<StepOutcome> {
  const { host, profile, terminal, style } = guide;
  const text = guidedMessages[guide.language];
  const hasCalled = (): boolean => lastCall(app, readLogTail(host, profile), since) !== undefined;
  const shown = new Set<string>();
  const newsIn = ({ findings }: Diagnosis): Finding[] =>
    findings.filter((each) => isAboutProgress(each) && isShownWhileWaiting(each) && !shown.has(keyOf(each)));

  let news = newsIn(diagnosis);
  let diagnosedAt = performance.now();
  const hasNews = async (): Promise<boolean> => {
    if (performance.now() - diagnosedAt < DIAGNOSE_EVERY_MS) return false;
    news = newsIn(await diagnose(guide, { clients: [app.id], studio: diagnosis.studio }));
    diagnosedAt = performance.now();
    return news.length > 0;
  };
  // Wait for the app's first tool call. Each new finding interrupts the wait, and is printed with the instructions.
  do {
    for (const finding of news) shown.add(keyOf(finding));
    const label = instruction(guide, app, news);
    if (!(await terminal.waitUntil(label, async () => hasCalled() || hasNews()))) return 'tried';
  } while (!hasCalled());
  terminal.print(`${style.mark('ok')} ${text.heardFrom(app.name)}`);
  return 'called';
}

function instruction(guide: Guide, app: App, news: readonly Finding[]): string {
  const { style } = guide;
  const text = guidedMessages[guide.language];
  const idle = news.find((each) => each.id === 'client.no-calls');
  const problems = news.filter((each) => each !== idle);
  const checks = idle?.details.causes.map((cause) => `  - ${text.noCallChecks[cause]}`) ?? [];
  return [
    ...(problems.length > 0 ? [plainText(guide, problems), ''] : []),
    ...(idle && !app.byHand ? [`${style.mark('ok')} ${text.connected(app.name)}`, ''] : []),
    idle || app.byHand ? text.sayThis(app.name) : text.startAndSay(app.name),
    `\n  ${style.bold(text.firstSentence)}\n`,
    ...(checks.length > 0 ? [text.ifNoCall, ...checks, ''] : []),
  ].join('\n');
}

/**
 * Whether to show a finding while waiting for the agent app's first tool call. Notes that say to restart the app are
 * hidden, because the instructions on screen already say so.
 */
function isShownWhileWaiting({ id, status }: Finding): boolean {
  return status !== 'note' || id === 'client.no-calls';
}

function keyOf({ id, details }: Finding): string {
  return JSON.stringify([id, 'reason' in details && details.reason]);
}

function lastCall(app: App, { events }: LogActivity, since: number): Call | undefined {
  return events
    .flatMap((event) => (event.kind === 'call' && event.at >= since ? [event] : []))
    .findLast(({ client }) => client !== undefined && app.hasLogName(client));
}
