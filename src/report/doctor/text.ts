import { CLIENT_IDS, clientName } from '../../clients/index.ts';
import { supportMessages } from '../../messages/support/for-support.ts';
import { reportMessages } from '../../messages/support/report.ts';
import { groupBy } from '../../model/group-by.ts';
import { findingLines, clientNamesOf, type ReportFinding } from '../findings.ts';
import { historyLine } from '../history.ts';
import { stepLines } from '../layout.ts';
import { utc } from '../time.ts';
import type { View } from '../view.ts';
import { closingLine, type ClosingOptions } from './closing.ts';
import type { Report } from './report.ts';

export interface TextOptions extends ClosingOptions {
  readonly verbose?: boolean;
  readonly saved?: boolean;
  /** The findings to print, if not all of `report.findings`. The count of problems at the end still covers them all. */
  readonly shown?: readonly ReportFinding[];
}

interface ReportSection {
  readonly lines: readonly string[];
  readonly quiet: boolean;
}

const SCREEN_LINES = 24;

export function renderReport(view: View, report: Report, options: TextOptions = {}): string {
  const shown = options.shown ?? report.findings;
  const sections = sectionsOf(view, shown, options.verbose ?? false);
  const isForSupport = Boolean(options.shared || options.saved || options.verbose);
  const draw = (tight: boolean): string[] => [
    header(view, report, isForSupport),
    ...(isForSupport ? supportLines(view, report) : []),
    ...sections.flatMap(({ lines, quiet }, index) =>
      tight && quiet && sections[index - 1]?.quiet ? lines : ['', ...lines],
    ),
    '',
    // Omit the summary if a pasted report lacks its end (`cut`), since the problem count could be wrong.
    ...(report.partial === 'cut' ? [] : [closingLine(view, report, options)]),
    ...partialLines(view, report),
  ];
  const roomy = draw(false);
  return (roomy.length <= SCREEN_LINES || options.verbose ? roomy : draw(true)).join('\n');
}

function header({ style, language }: View, { environment, generatedAt }: Report, isForSupport: boolean): string {
  return [
    style.bold(`narraleaf doctor ${environment.cli}`),
    isForSupport && environment.install && supportMessages[language].installs[environment.install],
    environment.os,
    `Node ${environment.node}`,
    environment.studio && `Studio ${environment.studio}`,
    generatedAt && utc(generatedAt),
  ]
    .filter(Boolean)
    .join(` ${style.dot} `);
}

function supportLines({ style, language }: View, { environment: { apps = {}, history } }: Report): string[] {
  const versions = Object.entries(apps).map(([id, version]) => `${clientName(id)} ${version}`);
  return [
    ...(versions.length > 0 ? [versions.join(` ${style.dot} `)] : []),
    ...(history ? [historyLine(language, history)] : []),
  ];
}

function partialLines({ language, cli }: View, { partial, lost = [] }: Report): string[] {
  const say = supportMessages[language];
  if (!partial) return [];
  const command = cli(partial === 'cut' ? 'doctor --copy' : 'doctor --copy --verbose');
  return [...(lost.length > 0 ? [say.lost(lost)] : []), say.partial[partial](command)];
}

function sectionsOf(view: View, findings: readonly ReportFinding[], verbose: boolean): ReportSection[] {
  const unused = findings.filter(({ id, status }) => id === 'client.not-configured' && status === 'note');
  const collapsed = verbose || unused.length < 2 ? [] : unused;

  const listed = findings.filter((each) => !collapsed.includes(each)).sort((a, b) => rank(a) - rank(b));
  const titleOf = (finding: ReportFinding): string =>
    clientNamesOf(finding).join(', ') || (finding.clients ? reportMessages[view.language].anyClient : 'Studio');
  const sections = [...groupBy(listed, titleOf)].map(([title, members]) => ({
    lines: [view.style.bold(title), ...members.flatMap((finding) => findingLines(view, finding, verbose))],
    quiet: members.every(({ status }) => status === 'ok' || status === 'note'),
  }));
  return collapsed.length > 0 ? [...sections, unusedSection(view, collapsed)] : sections;
}

function unusedSection({ language, style, cli }: View, findings: readonly ReportFinding[]): ReportSection {
  const say = reportMessages[language];
  const lines = [
    style.bold(say.otherClients),
    `  ${style.mark('note')} ${say.notConnected(findings.flatMap(clientNamesOf))}`,
    ...stepLines(style, say.connectOne(cli('setup'))),
  ];
  return { lines, quiet: true };
}

/**
 * Returns a finding's sort key. Studio's findings come first, then each known app's, then unknown apps'. A finding
 * about several apps follows those of its first app, or goes last if its status is `note`.
 */
function rank({ clients, status }: ReportFinding): number {
  if (!clients) return -1;
  if (clients.length > 1 && status === 'note') return CLIENT_IDS.length + 1;
  const place = CLIENT_IDS.findIndex((id) => clients.includes(id));
  return (place === -1 ? CLIENT_IDS.length : place) + (clients.length > 1 ? 0.5 : 0);
}
