import { doctorArguments } from '../checks/client-phrases.ts';
import type { Finding } from '../checks/finding.ts';
import { doctorMessages } from '../messages/commands/doctor.ts';
import type { ClientId } from '../model/client-id.ts';
import { changesJson, type ChangeView, type NextStep } from './change/json.ts';
import { changesResult, restartStep, retryStep, nextStepOf, unconsentedResult } from './change/text.ts';
import { findingLines, describeFindings } from './findings.ts';
import type { Result, View } from './view.ts';

export interface Repair {
  readonly changes: readonly ChangeView[];
  readonly transport?: string;
  readonly repaired: readonly Finding[];
  readonly findings: readonly Finding[];
  readonly skipped: readonly string[];
  readonly stopped?: 'failed' | 'needs-consent';
  readonly portMove?: { readonly from: number; readonly to: number };
  readonly dryRun: boolean;
  readonly asked: boolean;
  readonly clients?: readonly ClientId[];
}

export function repairHeading(view: View, findings: readonly Finding[], now: Date): string {
  const lines = describeFindings(view, findings, now).flatMap((told) =>
    findingLines(view, { ...told, remedy: undefined }),
  );
  return [view.style.bold(doctorMessages[view.language].found), ...new Set(lines), ''].join('\n');
}

/** Builds the output of `doctor --fix`. The exit code is the report's, unless a repair failed or was not approved. */
export function repairResult(view: View, report: Result, repair: Repair): Result {
  const { changes, clients = [] } = repair;
  const isChanged = changes.some(({ applied }) => applied);
  // If the user approved some repairs and declined later ones, the outcome is `changed`, not `needs-consent`.
  const stopped = isChanged && repair.stopped === 'needs-consent' ? undefined : repair.stopped;
  const again = doctorArguments('--fix', clients, ...(repair.transport ? [`--transport ${repair.transport}`] : []));
  const ports = repair.portMove && { port: repair.portMove.to, previousPort: repair.portMove.from };
  const withReport = (json: object): object => ({ ...report.json, ...json, ...ports });
  if (stopped === 'needs-consent') {
    const ending = unconsentedResult(view, changes, { ...repair, command: view.cli(`${again} --yes`) });
    return { ...ending, json: withReport(ending.json), exit: repair.dryRun ? report.exit : ending.exit };
  }

  const text = doctorMessages[view.language];
  const next = stopped ? retryStep(view, again) : nextStep(view, repair, again);
  const outcomeIfUnchanged = next ? 'needs-author' : 'unchanged';
  const outcome = stopped ?? (isChanged ? 'changed' : outcomeIfUnchanged);
  const lead = isChanged ? [view.style.bold(text.checkedAgain)] : [];
  const lines = [...lead, ...(report.text ? [report.text] : [])];
  // Print the next step only if a repair failed. Otherwise the printed `doctor` report already says what to do. The
  // JSON output always includes the next step.
  const shown = changesResult(view, { outcome, changes, lines, next: stopped && next });
  return {
    exit: stopped ? shown.exit : report.exit,
    json: withReport(changesJson(outcome, changes, next)),
    text: shown.text,
  };
}

function nextStep(view: View, { findings, skipped, changes }: Repair, again: string): NextStep | undefined {
  const failures = findings.filter(({ status }) => status === 'fail');
  const unfixable = failures.filter(({ fix }) => fix?.kind !== 'edit');
  const [manual] = describeFindings(view, unfixable, new Date(0));
  if (manual) return nextStepOf(manual);
  if (skipped.length > 0) return { who: 'author', step: skipped.join('\n'), command: view.cli(again) };
  // If a failure survived its repair, running `--fix` again would not help, so give that failure's own advice.
  const [left] = describeFindings(view, failures, new Date(0));
  return left ? nextStepOf(left) : restartStep(view, changes);
}
