import { doctorArguments } from '../../checks/client-phrases.ts';
import { reportMessages } from '../../messages/support/report.ts';
import type { ClientId } from '../../model/client-id.ts';
import type { Status } from '../../model/status.ts';
import { clientNamesOf, type ReportFinding } from '../findings.ts';
import type { View } from '../view.ts';
import type { Report } from './report.ts';

export interface ClosingOptions {
  readonly clients?: readonly ClientId[];
  /** True when the report is being made to send to support. The advice to send a report to support is then left out. */
  readonly shared?: boolean;
}

/** If a report's final summary is longer than this, each sentence gets its own line, so that no command is wrapped. */
const MAX_LINE_LENGTH = 120;

export function closingLine(view: View, report: Report, { clients = [], shared }: ClosingOptions): string {
  const say = reportMessages[view.language];
  const needsSupport = report.status === 'inconclusive' || withStatus(report, 'fail').length > 0;
  const { status, text } = verdictOf(view, report);
  const advice = repairAdvice(view, report, clients);
  if (needsSupport && !shared) advice.push(say.forSupport(view.cli(doctorArguments('--copy', clients))));
  const fitsOneLine = view.language === 'en' && [text, ...advice].join(' ').length <= MAX_LINE_LENGTH;
  return [view.style.colour(status, text), ...advice].join(fitsOneLine ? ' ' : '\n');
}

function verdictOf({ language }: View, report: Report): { status: Status; text: string } {
  const say = reportMessages[language];
  const problems = withStatus(report, 'fail').length;
  const warnings = withStatus(report, 'warn').length;
  const skipped = withStatus(report, 'skipped').length;
  const isInconclusive = report.status === 'inconclusive';
  const isPassing = problems === 0 && !isInconclusive;
  const hasRefusals = report.findings.some(({ id }) => id === 'log.refusals');
  const hasUncheckedApp = report.findings.some(({ id }) => id === 'client.unchecked');
  const unconnected = isPassing ? unconnectedApps(report) : [];
  const hasCaveat = hasRefusals || unconnected.length > 0;

  const counts = [
    problems > 0 && say.problems(problems),
    isPassing && !hasCaveat && !hasUncheckedApp && say.noProblems,
    warnings > 0 && say.warnings(warnings),
    skipped > 0 && !isInconclusive && say.skipped(skipped),
  ].filter((count) => count !== false);
  const sentences = [
    isInconclusive && say.inconclusive,
    isPassing && hasRefusals && say.recentRefusals,
    unconnected.length > 0 && say.notYetConnected(unconnected, warnings === 0),
    counts.length > 0 && say.tally(counts),
  ];
  const text = sentences.filter(Boolean).join(' ');
  if (isInconclusive) return { status: 'skipped', text };
  return { status: hasCaveat && report.status === 'ok' ? 'note' : report.status, text };
}

function repairAdvice({ language, cli }: View, report: Report, clients: readonly ClientId[]): string[] {
  const say = reportMessages[language];
  const problems = withStatus(report, 'fail');
  const fixable = (problems.length > 0 ? problems : withStatus(report, 'warn')).filter((each) => each.fixable);
  const count = fixable.length;
  if (count === 0) return problems.length > 0 ? [say.followSteps] : [];
  const fixCommand = cli(doctorArguments('--fix', clients));
  const asks = fixable.some(({ fixNeeds }) => fixNeeds) ? [say.needsAnswer] : [];
  if (problems.length === 0) return [say.fixesWarnings(fixCommand, count), ...asks];
  if (count === problems.length) return [say.fixesAll(fixCommand, count), ...asks];
  return [say.fixesSome(fixCommand, count, problems.length), ...asks];
}

function withStatus({ findings }: Report, status: Status): ReportFinding[] {
  return findings.filter((finding) => finding.status === status);
}

function unconnectedApps({ findings }: Report): string[] {
  const unconnected = findings.filter(({ id, status, details }) => {
    const { seen }: { seen?: unknown } = { ...details };
    // With status `note`, these two findings only say that the app is installed, so only `warn` counts as unconnected.
    if (id === 'client.not-connected' || id === 'client.not-configured') return status === 'warn';
    return id === 'client.attempt-failed' || (id === 'client.ok' && seen === 'nothing');
  });
  return [...new Set(unconnected.flatMap(clientNamesOf))];
}
