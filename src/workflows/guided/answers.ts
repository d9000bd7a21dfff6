import { isFindingId } from '../../checks/finding.ts';
import { guidedMessages } from '../../messages/commands/guided.ts';
import { explainMessages } from '../../messages/commands/explain.ts';
import { codeExplanations } from '../../messages/studio/refusal-codes.ts';
import { UserError, type ExitStatus } from '../../model/exit.ts';
import { isRefusalCode } from '../../model/of-studio/refusal.ts';
import type { Report } from '../../report/doctor/report.ts';
import type { Match } from '../../report/explain.ts';
import type { ReportFinding } from '../../report/findings.ts';
import type { LogAnswer } from '../../report/log.ts';
import {
  needsAuthor,
  plainFinding,
  plainLines,
  withoutCommands,
  type PlainFinding,
} from '../../report/plain/findings.ts';
import { ago } from '../../report/time.ts';
import { doctor } from '../doctor/index.ts';
import { explain } from '../explain.ts';
import { showLog } from '../log.ts';
import { chosenClients, quietly, showPage, type Guide } from './guide.ts';

const TRIAL_ID = /^(?:client\.deep-|(?:bridge|relay)\.answers$)/;

export async function runDeepTest(guide: Guide): Promise<ExitStatus> {
  const result = await doctor(quietly(guide), { deep: true, clients: chosenClients(guide) });
  const { findings } = result.json as Report;
  const shown = findings.filter((each) => each.status === 'fail' || each.status === 'warn' || TRIAL_ID.test(each.id));
  const lines = shown.length > 0 ? foundLines(guide, shown) : [guidedMessages[guide.language].nothingToTest];
  await showAnswer(guide, lines, result.text);
  return result.exit;
}

export async function explainPasted(guide: Guide): Promise<undefined> {
  const { terminal, language } = guide;
  const text = guidedMessages[language];
  const pasted = (await terminal.paste(text.pasteHere)).trim();
  // A pasted "-" is ignored, because `explain` would take it as a request to read standard input.
  if (pasted === '' || pasted === '-') return undefined;
  const result = await explain(quietly(guide), pasted);
  const { matches, findings = [] } = result.json as { matches: Match[]; findings?: ReportFinding[] };
  const likely = matches.filter(({ alternative }) => !alternative);
  const lines =
    likely.length > 0
      ? likely.flatMap((match) => matchLines(guide, match))
      : [text.unknownError(text.menu.copy), ...foundLines(guide, findings)];
  return showAnswer(guide, ['', ...lines], result.text);
}

export async function showRefusals(guide: Guide): Promise<undefined> {
  const { language, host, cli } = guide;
  const text = guidedMessages[language];
  const result = await showLog(quietly(guide), { since: '7d' }).catch((error: unknown) => {
    if (error instanceof UserError && error.code === 'file-missing') return undefined;
    throw error;
  });
  const { refusals = [], events = [] } = (result?.json ?? {}) as Partial<LogAnswer>;
  const told = refusals.map(({ code, count, last, needs, cleared }): PlainFinding => {
    const { title = text.otherRefusal, action = '' } = isRefusalCode(code) ? codeExplanations[language](cli)[code] : {};
    const isOpen = needs === 'author' && !cleared;
    const summary = text.refusal(title, count, ago(language, last, host.now()));
    return { status: isOpen ? 'warn' : 'note', summary, steps: isOpen ? withoutCommands(action) : [] };
  });
  const hasChanged = events.some(({ kind, cleared }) => !cleared && kind !== 'move-failed');
  const lines = [
    ...(told.length > 0 ? plainLines(guide, told) : [text.noRefusals]),
    ...(hasChanged ? [text.toRepair(text.menu.check)] : []),
  ];
  return showAnswer(guide, lines, result?.text ?? '');
}

function matchLines(guide: Guide, match: Match): string[] {
  const { language, style } = guide;
  const text = guidedMessages[language];
  const present = match.findings.filter(needsAuthor);
  if (match.kind === 'finding' && present.length > 0) return foundLines(guide, present);
  const guess = match.certain ? [] : [explainMessages[language].uncertain];
  if (!isFindingId(match.id)) {
    const steps = withoutCommands(match.action);
    const meaning = plainLines(guide, [{ status: 'note', summary: match.meaning, steps }]);
    return [style.bold(match.title), ...guess, ...meaning];
  }
  // No finding on this computer matches the pasted error, so describe the error's cause in general terms.
  const { id, title: summary, action: remedy } = match;
  const clients = guide.session.app && !guide.session.app.byHand ? [guide.session.app.id] : ['other'];
  const cause = plainFinding(language, { id, status: 'note', clients, details: {}, fixable: false, summary, remedy });
  return [text.errorMeans, ...plainLines(guide, [cause]), ...guess, text.toRepair(text.menu.check)];
}

function foundLines(guide: Guide, findings: readonly ReportFinding[]): string[] {
  const text = guidedMessages[guide.language];
  const plain = findings.map((each) => ({ ...plainFinding(guide.language, each), ...(each.fixable && { steps: [] }) }));
  const canHelp = findings.some(({ status, fixable }) => status === 'fail' || fixable);
  // Choose the menu item to suggest. "Check again" covers only the app that the user chose, so if all the findings are
  // about other apps, suggest the item that connects another app.
  const app = guide.session.app?.id;
  const isOfApp = findings.some(({ clients }) => !clients || app === undefined || clients.includes(app));
  return [...plainLines(guide, plain), ...(canHelp ? [text.toRepair(text.menu[isOfApp ? 'check' : 'connect'])] : [])];
}

async function showAnswer(guide: Guide, lines: readonly string[], detail: string): Promise<undefined> {
  guide.terminal.keepDetail(detail);
  await showPage(guide, lines);
}
