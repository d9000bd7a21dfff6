import type { FindingText, FindingWords, Told } from '../checks/define-finding.ts';
import { definitionOf, type Finding, type FindingId } from '../checks/finding.ts';
import { clientName } from '../clients/index.ts';
import { reportMessages } from '../messages/support/report.ts';
import { fixNeedOf, type FixNeed } from '../model/edit.ts';
import type { Status } from '../model/status.ts';
import { stepLines } from './layout.ts';
import { ago } from './time.ts';
import type { View } from './view.ts';

/** A finding without its translated texts. Fields are plain strings, as a saved report may be from a newer release. */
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

/** Prepares check results for output: redacts them, adds their translated texts, and drops their planned edits. */
export function tellFindings(view: View, findings: readonly Finding[], now: Date): ReportFinding[] {
  return findings.map(({ fix, needsHandEdit, ...finding }) => {
    const fixNeeds = needsHandEdit ? 'hand-edit' : fix && fixNeedOf(fix);
    return tell(view, maskedData(view, { ...finding, fixable: fix !== undefined, fixNeeds }), now);
  });
}

/** Copies only the fields of a finding that the JSON output documents, and masks them. */
export function maskedData(
  view: View,
  { id, status, clients, scope, file, details, fixable, fixNeeds }: FindingData,
): FindingData {
  return { id, status, clients, scope, file: view.mask(file), details: view.mask(details), fixable, fixNeeds };
}

/** Adds the translated summary and advice to a redacted finding, whose id must be one that this release defines. */
export function tell(view: View, data: FindingData, now: Date): ReportFinding {
  const told = data as Told<object>;
  const { report: write } = definitionOf(data.id as FindingId)[view.language] as unknown as FindingWords<object>;
  const { summary, remedy } = write(told, { cli: view.cli, ago: (time) => ago(view.language, time, now) });
  const [client] = data.clients ?? [];
  // The advice for editing a config by hand suggests `setup --print`. That prints only the connection settings, so it
  // is no help when the fault is in a tool permission rule.
  const isOfRule = data.id === 'client.tools-hidden' || data.id === 'client.calls-refused';
  if (data.fixNeeds !== 'hand-edit' || client === undefined || isOfRule) return { ...data, summary, remedy };
  return { ...data, summary, remedy: reportMessages[view.language].editByHand(view.cli(`setup ${client} --print`)) };
}

/** Renders one finding, indented to go under a heading. */
export function findingLines({ style }: View, finding: ReportFinding, verbose = false): string[] {
  const id = finding.status === 'ok' && !verbose ? '' : `  ${style.dim(`[${finding.id}]`)}`;
  const facts = Object.entries({ scope: finding.scope, file: finding.file, ...finding.details })
    .filter(([, value]) => verbose && value !== undefined)
    .map(([key, value]) => style.dim(`    ${key}: ${factText(value)}`));
  return [`  ${style.mark(finding.status)} ${finding.summary}${id}`, ...stepLines(style, finding.remedy), ...facts];
}

/** The display names of a finding's clients. A client that this release does not know is shown by its id. */
export function clientNamesOf({ clients = [] }: ReportFinding): string[] {
  return clients.map(clientName);
}

function factText(value: unknown): string {
  if (Array.isArray(value)) return value.map(factText).join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** A finding's summary, prefixed with the names of the agent apps that it is about unless it already has them all. */
export function namedSummary(finding: ReportFinding): string {
  const names = clientNamesOf(finding);
  const isNamed = names.every((name) => finding.summary.includes(name));
  return isNamed ? finding.summary : `${names.join(', ')}: ${finding.summary}`;
}
