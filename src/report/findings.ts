import type { FindingText, FindingMessages, MaskedFinding } from '../checks/define-finding.ts';
import { definitionOf, type Finding, type FindingId } from '../checks/finding.ts';
import { clientName } from '../clients/index.ts';
import { reportMessages } from '../messages/support/report.ts';
import { fixNeedOf, type FixNeed } from '../model/edit.ts';
import type { Status } from '../model/status.ts';
import { stepLines } from './layout.ts';
import { ago } from './time.ts';
import type { View } from './view.ts';

/** A check's result without its message text. Ids are plain strings, as a report may come from a newer release. */
export interface FindingData {
  readonly id: string;
  readonly status: Status;
  readonly clients?: readonly string[];
  readonly scope?: string;
  readonly file?: string;
  readonly details: object;
  readonly fixable: boolean;
  readonly fixNeeds?: FixNeed;
}

export type ReportFinding = FindingData & FindingText;

export function describeFindings(view: View, findings: readonly Finding[], now: Date): ReportFinding[] {
  return findings.map(({ fix, needsHandEdit, ...finding }) => {
    const fixNeeds = needsHandEdit ? 'hand-edit' : fix && fixNeedOf(fix);
    return describeFinding(view, maskedData(view, { ...finding, fixable: fix !== undefined, fixNeeds }), now);
  });
}

export function maskedData(
  view: View,
  { id, status, clients, scope, file, details, fixable, fixNeeds }: FindingData,
): FindingData {
  return { id, status, clients, scope, file: view.mask(file), details: view.mask(details), fixable, fixNeeds };
}

export function describeFinding(view: View, data: FindingData, now: Date): ReportFinding {
  const told = data as MaskedFinding<object>;
  const { report: write } = definitionOf(data.id as FindingId)[view.language] as unknown as FindingMessages<object>;
  const { summary, remedy } = write(told, { cli: view.cli, ago: (time) => ago(view.language, time, now) });
  const [client] = data.clients ?? [];
  // If the user must edit the config by hand, advise `setup --print`, which prints a server entry to paste. Findings
  // about tool permission rules keep their own advice, since a new entry would not fix them.
  const isOfRule = data.id === 'client.tools-hidden' || data.id === 'client.calls-refused';
  if (data.fixNeeds !== 'hand-edit' || client === undefined || isOfRule) return { ...data, summary, remedy };
  return { ...data, summary, remedy: reportMessages[view.language].editByHand(view.cli(`setup ${client} --print`)) };
}

export function findingLines({ style }: View, finding: ReportFinding, verbose = false): string[] {
  const id = finding.status === 'ok' && !verbose ? '' : `  ${style.dim(`[${finding.id}]`)}`;
  const facts = Object.entries({ scope: finding.scope, file: finding.file, ...finding.details })
    .filter(([, value]) => verbose && value !== undefined)
    .map(([key, value]) => style.dim(`    ${key}: ${factText(value)}`));
  return [`  ${style.mark(finding.status)} ${finding.summary}${id}`, ...stepLines(style, finding.remedy), ...facts];
}

export function clientNamesOf({ clients = [] }: ReportFinding): string[] {
  return clients.map(clientName);
}

function factText(value: unknown): string {
  if (Array.isArray(value)) return value.map(factText).join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function namedSummary(finding: ReportFinding): string {
  const names = clientNamesOf(finding);
  const isNamed = names.every((name) => finding.summary.includes(name));
  return isNamed ? finding.summary : `${names.join(', ')}: ${finding.summary}`;
}
