import { doctorArguments } from '../../checks/client-phrases.ts';
import { reportMessages } from '../../messages/support/report.ts';
import type { ClientId } from '../../model/client-id.ts';
import type { Status } from '../../model/status.ts';
import { clientNamesOf, type ReportFinding } from '../findings.ts';
import type { View } from '../view.ts';
import type { Report } from './report.ts';

export interface ClosingOptions {
  /** The agent apps that the user named with `--client`. Suggested commands repeat that flag. */
  readonly clients?: readonly ClientId[];
  /** True for a report that is being sent to support, which needs no advice to send it. */
  readonly shared?: boolean;
}

/** If the summary that ends a report is longer than this, each sentence gets a line, so that no command wraps. */
const MAX_LINE_LENGTH = 120;

/** Counts the problems, and says how many of them `--fix` repairs. */
export function closingLine(view: View, report: Report, { clients = [], shared }: ClosingOptions): string {
  const say = reportMessages[view.language];
  const having = (status: Status): ReportFinding[] => report.findings.filter((finding) => finding.status === status);
  const [problems, warnings, skipped] = [having('fail'), having('warn'), having('skipped')];
  const doctor = (flag: string): string => view.cli(doctorArguments(flag, clients));
  const isInconclusive = report.status === 'inconclusive';
  const hasRefusals = report.findings.some(({ id }) => id === 'log.refusals');
  const unconnected = problems.length > 0 || isInconclusive ? [] : unconnectedApps(report);
  const hasUncheckedApp = report.findings.some(({ id }) => id === 'client.unchecked');
  const allClear = !hasRefusals && !hasUncheckedApp && unconnected.length === 0 && say.noProblems;

  const counts = [
    problems.length > 0 ? say.problems(problems.length) : !isInconclusive && allClear,
    warnings.length > 0 && say.warnings(warnings.length),
    skipped.length > 0 && !isInconclusive && say.skipped(skipped.length),
  ].filter((count) => count !== false);

  function repairs(): string[] {
    const fixable = (problems.length > 0 ? problems : warnings).filter((finding) => finding.fixable);
    const count = fixable.length;
    if (count === 0) return problems.length > 0 ? [say.followSteps] : [];
    const command = doctor('--fix');
    const asks = fixable.some(({ fixNeeds }) => fixNeeds) ? [say.needsAnswer] : [];
    if (problems.length === 0) return [say.fixesWarnings(command, count), ...asks];
    return [
      count === problems.length ? say.fixesAll(command, count) : say.fixesSome(command, count, problems.length),
      ...asks,
    ];
  }

  const lead = isInconclusive ? say.inconclusive : hasRefusals && problems.length === 0 && say.recentRefusals;
  const notYet = unconnected.length > 0 && say.notYetConnected(unconnected, warnings.length === 0);
  const verdict = [lead, notYet, counts.length > 0 && say.tally(counts)].filter(Boolean).join(' ');
  const sentences = [
    view.style.colour(
      isInconclusive ? 'skipped' : (hasRefusals || notYet) && report.status === 'ok' ? 'note' : report.status,
      verdict,
    ),
    ...repairs(),
    !shared && (problems.length > 0 || isInconclusive) && say.forSupport(doctor('--copy')),
  ].filter((sentence) => sentence !== false);
  const length = [verdict, ...sentences.slice(1)].join(' ').length;
  return sentences.join(length > MAX_LINE_LENGTH || view.language !== 'en' ? '\n' : ' ');
}

/** The names of the apps that are set up or running, but have yet to reach Studio or failed when they last tried. */
function unconnectedApps({ findings }: Report): string[] {
  const unconnected = findings.filter(({ id, status, details }) => {
    const { seen }: { seen?: unknown } = { ...details };
    // These two findings mean a failure to connect only as warnings. As notes, they mean the app is merely installed.
    if (id === 'client.not-connected' || id === 'client.not-configured') return status === 'warn';
    return id === 'client.attempt-failed' || (id === 'client.ok' && seen === 'nothing');
  });
  return [...new Set(unconnected.flatMap(clientNamesOf))];
}
