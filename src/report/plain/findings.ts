import { clientPhrases } from '../../checks/client-phrases.ts';
import { isFindingId } from '../../checks/finding.ts';
import { guidedMessages } from '../../messages/commands/guided.ts';
import { plainApps } from '../../messages/plain/apps.ts';
import { plainSteps } from '../../messages/plain/steps.ts';
import { plainStudio } from '../../messages/plain/studio.ts';
import { OTHER_APP } from '../../model/client-id.ts';
import type { Language } from '../../model/language.ts';
import type { Status } from '../../model/status.ts';
import { isBlocking } from '../doctor/report.ts';
import { namedSummary, type ReportFinding } from '../findings.ts';
import { stepLines } from '../layout.ts';
import { holdsCommand } from '../terminal/unbreakable.ts';
import type { View } from '../view.ts';
import { topicOf } from './topics.ts';

/** A diagnostic finding reworded for a non-technical user, with no id, path, version or command. */
export interface PlainFinding {
  readonly status: Status;
  readonly summary: string;
  readonly steps: readonly string[];
}

/**
 * Texts that replace a plain-language report's default advice, which is to open this program's menu. `repair` is shown
 * for a problem that we can repair, and `askForHelp` for a failure that we cannot.
 */
export interface ProgramSteps {
  readonly repair?: string;
  readonly askForHelp?: string;
}

/** The ids of problems that `doctor --fix` cannot repair, but that the interactive wizard walks the user through. */
const GUIDED_WITHOUT_FIX = new Set(['client.not-configured', 'client.not-connected', 'client.config-unreadable']);

export function plainFinding(language: Language, finding: ReportFinding): PlainFinding {
  const { id, status, details, clients = [] } = finding;
  const topic = isFindingId(id) ? topicOf(id, details, clients.length > 0) : 'own';
  const ownSteps = withoutCommands(finding.remedy);
  if (topic === 'own') return { status, summary: namedSummary(finding), steps: ownSteps };
  const isNamed = clients.length > 0 && !clients.includes(OTHER_APP);
  const app = isNamed ? clientPhrases[language].who({ clients }) : plainSteps[language].anyApp;
  const [summary, ...steps] = { ...plainStudio[language], ...plainApps[language](app) }[topic];
  return {
    status,
    summary,
    steps: topic === 'refused' || isMendedInApp(finding) ? ownSteps : steps.flatMap((step) => step.split('\n')),
  };
}

/** Whether the user must repair the problem inside the agent app, by enabling or reinstalling an extension. */
function isMendedInApp({ id, scope, clients, fixable }: ReportFinding): boolean {
  if (scope !== 'plugin' || fixable) return false;
  if (id === 'client.disabled') return clients?.includes('claude-desktop') === true;
  return id === 'relay.cannot-start' || id === 'relay.outdated';
}

export function plainLines({ style }: Pick<View, 'style'>, findings: readonly PlainFinding[]): string[] {
  const blocks = findings.map(({ status, summary, steps }) =>
    [`${style.mark(status)} ${summary}`, ...stepLines(style, steps.join('\n')).map((line) => line.slice(2))].join('\n'),
  );
  return [...new Set(blocks)];
}

export function plainReport(view: View, findings: readonly ReportFinding[], own: ProgramSteps = {}): string {
  const { language } = view;
  const say = plainSteps[language];
  const told = findings.filter(needsAuthor).map((finding) => {
    const plain = plainFinding(language, finding);
    const { clients = [] } = finding;
    if (finding.fixable || (GUIDED_WITHOUT_FIX.has(finding.id) && clients.length > 0 && plain.steps.length === 0)) {
      const pick = clients.length === 1 ? [say.pickApp(clientPhrases[language].who({ clients }))] : [];
      return { ...plain, steps: own.repair === undefined ? [say.repair, ...pick] : [own.repair] };
    }
    if (plain.steps.length > 0 || finding.status !== 'fail') return plain;
    return { ...plain, steps: [own.askForHelp ?? say.askForHelp(guidedMessages[language].menu.copy)] };
  });
  return told.length > 0 ? plainLines(view, told).join('\n') : say.nothingWrong;
}

/** The ids of findings with the status `note` that still need user action, such as enabling writes in Studio. */
const NOTES_TO_ACT_ON = new Set(['studio.writes-off', 'client.restart-needed', 'client.no-calls']);

export function needsAuthor(finding: Pick<ReportFinding, 'id' | 'status'>): boolean {
  return isBlocking(finding) || finding.status === 'warn' || NOTES_TO_ACT_ON.has(finding.id);
}

export function withoutCommands(remedy: string | undefined): string[] {
  return remedy?.split('\n').filter((line) => !holdsCommand(line)) ?? [];
}
