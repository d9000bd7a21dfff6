import { doctorArguments } from '../../checks/client-phrases.ts';
import { supportMessages } from '../../messages/support/for-support.ts';
import { isObject } from '../../model/json.ts';
import type { ReportFinding } from '../findings.ts';
import { codeBlock, fitOneMessage } from '../one-message.ts';
import { styledForPasting } from '../style.ts';
import type { View } from '../view.ts';
import { compactLine } from './compact.ts';
import { withSharedLines } from './shared-lines.ts';
import { isBlocking, leavesStudioUnchecked, type Report } from './report.ts';
import { renderReport, type TextOptions } from './text.ts';

/**
 * One step in shortening a report to fit a chat message. It drops one `part` of a finding: its advice (`remedy`), its
 * readable lines (`text`), its JSON for `doctor --from` (`data`), or the ends of long lists in that JSON (`lists`).
 */
interface Cut {
  readonly part: 'remedy' | 'text' | 'lists' | 'data';
  readonly finding: ReportFinding;
}

const MAX_LIST_LENGTH = 3;

export function renderMarkdown(current: View, report: Report, options: TextOptions): string {
  const view = styledForPasting(current);
  const doctor = (flags: string): string => view.cli(doctorArguments(flags, options.clients ?? []));
  const now = new Date(report.generatedAt ?? Date.now());
  const listed = options.verbose ? report.findings : withSharedLines(view, report.findings, doctor('--fix'), now);
  const cuts = options.verbose ? [] : cutsFor(listed, report.findings);

  return fitOneMessage(cuts.length, (count) => {
    const made = cuts.slice(0, count);
    const without = (part: Cut['part']): ReadonlySet<ReportFinding> =>
      new Set(made.filter((cut) => cut.part === part).map(({ finding }) => finding));
    const [remedies, texts, lists, data] = [without('remedy'), without('text'), without('lists'), without('data')];
    const shown = listed
      .filter((each) => !texts.has(each))
      .map((each) => (remedies.has(each) ? { ...each, remedy: undefined } : each));
    const findings = report.findings
      .filter((each) => !data.has(each))
      .map((each) => (lists.has(each) ? { ...each, details: withShortLists(each.details) as object } : each));
    const partial = report.partial ?? (lists.size + data.size > 0 ? 'shortened' : undefined);
    const text = [
      renderReport(view, report, { ...options, shared: true, shown }),
      ...(count > 0 ? [supportMessages[view.language].shortened(doctor('--copy --verbose'))] : []),
    ];
    // Put the one-line JSON form of the report in inline code, which web pages wrap, unlike a code block.
    return `${codeBlock(text.join('\n'))}\n\n\`${compactLine({ ...report, findings, partial })}\``;
  });
}

/**
 * Lists the steps that shorten a report, in the order to apply them. A finding's text is dropped before its
 * machine-readable data is, since `doctor --from` can rebuild the text from the data.
 */
function cutsFor(listed: readonly ReportFinding[], findings: readonly ReportFinding[]): Cut[] {
  const cut = (part: Cut['part'], from: readonly ReportFinding[], which: (each: ReportFinding) => boolean): Cut[] =>
    from
      .filter(which)
      .map((finding) => ({ part, finding }))
      .reverse();
  const isRisk = (each: ReportFinding): boolean => !isBlocking(each) && ['warn', 'skipped'].includes(each.status);
  // The finding that decides the report's overall status is never dropped from the machine-readable data.
  const decisive =
    findings.find(leavesStudioUnchecked) ??
    findings.find(isBlocking) ??
    findings.find(({ status }) => status === 'warn');
  return [
    ...cut('text', listed, ({ status }) => status === 'note'),
    ...cut('remedy', listed, (each) => !isBlocking(each)),
    ...cut('text', listed, ({ status }) => status === 'ok'),
    ...cut('lists', findings, ({ details }) => JSON.stringify(withShortLists(details)) !== JSON.stringify(details)),
    ...cut('data', findings, ({ status }) => status === 'note'),
    // Drop the advice for failures that `doctor --fix` repairs, since the report's summary suggests that command.
    ...cut('remedy', listed, (each) => isBlocking(each) && each.fixable),
    ...cut('text', listed, isRisk),
    ...cut('data', findings, (each) => !isBlocking(each) && each.status === 'ok'),
    ...cut('data', findings, (each) => isRisk(each) && each !== decisive),
    // The text and data of failures matter most, so they are cut last, starting with failures that `--fix` can repair.
    ...cut('text', listed, (each) => isBlocking(each) && each.fixable),
    ...cut('remedy', listed, (each) => isBlocking(each) && !each.fixable),
    ...cut('text', listed, (each) => isBlocking(each) && !each.fixable),
    ...cut('data', findings, (each) => isBlocking(each) && each !== decisive),
  ];
}

function withShortLists(value: unknown): unknown {
  if (Array.isArray(value)) return value.slice(0, MAX_LIST_LENGTH).map(withShortLists);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, withShortLists(field)]));
}
