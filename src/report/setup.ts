import { clientPhrases } from '../checks/client-phrases.ts';
import type { Finding } from '../checks/finding.ts';
import { clientName, clientOf } from '../clients/index.ts';
import { setupMessages } from '../messages/commands/setup.ts';
import type { ClientId, WritableScope } from '../model/client-id.ts';
import { EXIT } from '../model/exit.ts';
import { changesJson, clientsToRestart, type ChangeView, type NextStep, type ChangeOutcome } from './change/json.ts';
import { changesResult, restartStep, retryStep, nextStepOf, unconsentedResult } from './change/text.ts';
import { clientNamesOf, findingLines, describeFindings, type ReportFinding } from './findings.ts';
import type { Result, View } from './view.ts';

export interface Setup {
  readonly outcome: ChangeOutcome;
  readonly changes: readonly ChangeView[];
  readonly findings: readonly Finding[];
  readonly refusals: readonly { readonly client: ClientId; readonly code: string; readonly message: string }[];
  readonly skipped: readonly string[];
  /** The project folders that still have their own config entry for Studio, which overrides the user-wide entry. */
  readonly localsLeft: readonly string[];
  readonly absent?: readonly ClientId[];
  readonly scope: WritableScope;
  readonly removing?: boolean;
  readonly again: string;
  readonly now: Date;
}

/**
 * Renders the outcome of `setup`. It counts as a success even if the user still has steps to do in Studio, or still has
 * to mark the project folder as trusted in the agent app.
 */
export function setupResult(view: View, setup: Setup): Result {
  const { style, language, cli } = view;
  const { changes, refusals, skipped, again } = setup;
  const refused = refusals.map(({ message }) => `${style.mark('fail')} ${message.replaceAll('\n', '\n  ')}`);
  const [first] = refusals;
  const error = first && { error: { code: first.code, message: first.message }, errors: refusals };
  if (setup.outcome === 'needs-consent') {
    const ending = unconsentedResult(view, changes, { dryRun: true, asked: false, command: cli(again) });
    const exit = error ? EXIT.failed : ending.exit;
    return { exit, json: { ...ending.json, findings: [], ...error }, text: [...refused, ending.text].join('\n') };
  }

  const relevant = setup.findings.filter((finding) => isRelevant(finding, setup.scope));
  const findings = describeFindings(view, relevant, setup.now);
  const isFailed = setup.outcome === 'failed' || refusals.length > 0;
  let outcome: ChangeOutcome = setup.outcome;
  if (isFailed) outcome = 'failed';
  else if (skipped.length > 0 && changes.length === 0) outcome = 'needs-author';
  const locals = localsStep(view, setup);
  const retry = setup.outcome === 'failed' ? retryStep(view, again) : undefined;
  const text = setupMessages[language];
  const lastSteps = setup.removing
    ? []
    : clientsToRestart(changes).flatMap((id) => clientOf(id).lastStep?.[language] ?? []);
  const absent = setup.outcome === 'failed' ? [] : (setup.absent ?? []);
  const isOkForAbsentApp = ({ id, clients = [] }: ReportFinding): boolean =>
    id === 'client.ok' && clients.every((client) => absent.includes(client));
  const lines = [
    ...(outcome === 'unchanged' ? [setup.removing ? text.nothingToRemove : text.alreadySetUp] : []),
    ...findings
      .filter((finding) => !isOkForAbsentApp(finding))
      .flatMap((finding) => findingLines(view, { ...finding, summary: summaryWithName(finding) })),
    ...(absent.length > 0 ? [`${style.mark('warn')} ${text.absent(absent.map(clientName))}`] : []),
    ...refused,
    ...lastSteps,
  ];

  const [left] = [
    ...refusals.map(({ message }): NextStep => ({ who: 'author', step: message })),
    ...skipped.map((step): NextStep => ({ who: 'author', step, command: cli(again) })),
    ...findings.filter(({ status }) => status === 'fail').map(nextStepOf),
    ...lastSteps.map((step): NextStep => ({ who: 'author', step })),
  ];
  const json = changesJson(outcome, changes, retry ?? locals ?? left ?? restartStep(view, changes));
  const isDone = !isFailed && skipped.length === 0 && !relevant.some(stillBroken);
  return {
    exit: isDone ? EXIT.ok : EXIT.failed,
    json: { ...json, findings, ...(absent.length > 0 && { absent }), ...error },
    text: changesResult(view, { outcome, changes, lines, next: retry ?? locals }).text,
  };
}

/** Whether the `setup` command prints a check's result. */
function isRelevant({ id, status, clients }: Finding, scope: WritableScope): boolean {
  // Hide findings about an agent app's past attempts to connect. They are about to be out of date, because `setup` ends
  // by asking the user to restart the app.
  if (['client.restart-needed', 'client.attempt-failed', 'client.no-calls'].includes(id)) return false;
  // A user who asked to set up one project needs no warning that the config applies to only that project.
  if (id === 'client.local-scope' && scope !== 'user') return false;
  return clients !== undefined || (/^(?:studio|port|network)\./.test(id) && status !== 'note');
}

function stillBroken(finding: Finding): boolean {
  const awaitsTrust = finding.id === 'client.disabled' && ['untrusted', 'unapproved'].includes(finding.details.reason);
  return finding.status === 'fail' && finding.clients !== undefined && !awaitsTrust;
}

function summaryWithName(finding: ReportFinding): string {
  const { status, summary } = finding;
  return status === 'ok' ? `${clientNamesOf(finding).join(', ') || 'Studio'}: ${summary}` : summary;
}

function localsStep({ language, mask, cli }: View, { localsLeft, again }: Setup): NextStep | undefined {
  if (localsLeft.length === 0) return undefined;
  const step = setupMessages[language].localsLeft(clientPhrases[language].folders(mask(localsLeft)));
  return { who: 'agent', step, command: cli(`${again} --yes`) };
}
