import { reportMessages } from '../messages/report.ts';
import { CLIENT_IDS, CLIENT_NAMES } from '../model/client-id.ts';
import { groupBy } from '../model/group-by.ts';
import { closingLine, type ClosingOptions } from './closing.ts';
import type { Report, ReportFinding } from './report.ts';
import type { View } from './terminal.ts';

export interface TextOptions extends ClosingOptions {
  readonly verbose?: boolean;
}

interface Section {
  readonly lines: readonly string[];
  /** Nothing in it needs the author. */
  readonly quiet: boolean;
}

const SCREEN_LINES = 24;

export function renderReport(view: View, report: Report, options: TextOptions = {}): string {
  const sections = sectionsOf(view, report.findings, options.verbose ?? false);
  const draw = (tight: boolean): string[] => [
    header(view, report),
    ...sections.flatMap(({ lines, quiet }, index) =>
      tight && quiet && sections[index - 1]?.quiet ? lines : ['', ...lines],
    ),
    '',
    closingLine(view, report, options),
  ];
  const roomy = draw(false);
  return (roomy.length <= SCREEN_LINES || options.verbose ? roomy : draw(true)).join('\n');
}

/** One finding, indented to stand under a heading. */
export function findingLines({ style }: View, finding: ReportFinding, verbose = false): string[] {
  const id = finding.status === 'ok' && !verbose ? '' : `  ${style.dim(`[${finding.id}]`)}`;
  const facts = Object.entries({ scope: finding.scope, file: finding.file, ...finding.details })
    .filter(([, value]) => verbose && value !== undefined)
    .map(([key, value]) => style.dim(`    ${key}: ${factText(value)}`));
  return [`  ${style.mark(finding.status)} ${finding.summary}${id}`, ...stepLines(style, finding.remedy), ...facts];
}

/** A remedy under its finding: the arrow, then one step a line. */
export function stepLines({ arrow }: View['style'], remedy: string | undefined): string[] {
  const steps = remedy ? remedy.split('\n') : [];
  return steps.map((step, index) => `    ${index === 0 ? arrow : ' '.repeat(arrow.length)} ${step}`);
}

function factText(value: unknown): string {
  if (Array.isArray(value)) return value.map(factText).join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function header({ style }: View, { environment, generatedAt }: Report): string {
  return [
    style.bold(`narraleaf doctor ${environment.cli}`),
    environment.os,
    `Node ${environment.node}`,
    environment.studio && `Studio ${environment.studio}`,
    generatedAt && `${generatedAt.slice(0, 16).replace('T', ' ')} UTC`,
  ]
    .filter(Boolean)
    .join(` ${style.dot} `);
}

/** Studio, then each client or set of clients, then one line for all the clients that are merely not set up. */
function sectionsOf(view: View, findings: readonly ReportFinding[], verbose: boolean): Section[] {
  const unused = findings.filter(({ id, status }) => id === 'client.not-configured' && status === 'note');
  const collapsed = verbose || unused.length < 2 ? [] : unused;

  const listed = findings.filter((each) => !collapsed.includes(each)).sort((a, b) => rank(a) - rank(b));
  const titleOf = (finding: ReportFinding): string =>
    namesOf(finding).join(', ') || (finding.clients ? reportMessages[view.language].anyClient : 'Studio');
  const sections = [...groupBy(listed, titleOf)].map(([title, members]) => ({
    lines: [view.style.bold(title), ...members.flatMap((finding) => findingLines(view, finding, verbose))],
    quiet: members.every(({ status }) => status === 'ok' || status === 'note'),
  }));
  return collapsed.length > 0 ? [...sections, unusedSection(view, collapsed)] : sections;
}

function unusedSection({ language, style, cli }: View, findings: readonly ReportFinding[]): Section {
  const say = reportMessages[language];
  const lines = [
    style.bold(say.otherClients),
    `  ${style.mark('note')} ${say.notConnected(findings.flatMap(namesOf))}`,
    ...stepLines(style, say.connectOne(cli('setup'))),
  ];
  return { lines, quiet: true };
}

function namesOf({ clients = [] }: ReportFinding): string[] {
  return clients.map((client) => Object.entries(CLIENT_NAMES).find(([id]) => id === client)?.[1] ?? client);
}

/** A set of clients follows the first of them. Last come clients that this release does not know, then notes on a set. */
function rank({ clients, status }: ReportFinding): number {
  if (!clients) return -1;
  if (clients.length > 1 && status === 'note') return CLIENT_IDS.length + 1;
  const place = CLIENT_IDS.findIndex((id) => clients.includes(id));
  return (place === -1 ? CLIENT_IDS.length : place) + (clients.length > 1 ? 0.5 : 0);
}
