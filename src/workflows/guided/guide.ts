import type { Finding } from '../../checks/finding.ts';
import { findingLines, tellFindings } from '../../report/findings.ts';
import { plainFinding, plainLines, type PlainFinding } from '../../report/plain/findings.ts';
import type { GuidedTerminal } from '../../report/terminal/guided-terminal.ts';
import type { Context } from '../context.ts';
import type { AppWithoutFile } from '../../clients/by-hand/app.ts';
import type { ClientId } from '../../model/client-id.ts';

/** The context in which one item of the guided menu runs. */
export interface Guide extends Context {
  readonly terminal: GuidedTerminal;
  readonly session: Session;
}

/** The state that the guided menu keeps from one item to the next, until the program exits. */
export interface Session {
  /** The app that the author uses. Absent while none is known. */
  app?: App;
  /** The `keys` of the guided steps that the user declined, so that they are not offered again. */
  readonly declined: Set<string>;
  /** The permission questions that the user answered no to, as keys of `context.run.answers`. */
  readonly refused: Set<string>;
  /** The menu item to preselect, chosen by how the last guided setup ended. */
  suggested: 'check' | 'reconsider' | 'quit';
  /** The technical output that the last menu item kept off the screen, for the menu's details item to show. */
  details: readonly string[];
}

/** The agent app that the user chose in the guided menu. */
export interface App {
  readonly id: ClientId;
  readonly name: string;
  /** Whether a name in Studio's log is this app's. */
  readonly hasLogName: (logName: string) => boolean;
  /** Set for an app whose config we cannot edit, so that the user must add the connection in the app. */
  readonly byHand?: AppWithoutFile;
}

/** One step of the guided setup, such as a repair to confirm or something for the user to do in Studio. */
export interface Step {
  /** Ids of the problems that the step addresses. The step is skipped once all of them were tried or declined. */
  readonly keys: readonly string[];
  readonly take: () => Promise<StepOutcome>;
}

/** A guided step that ends as `done` is offered again if its problem returns. One that is `tried` or `declined` is not. */
export type StepOutcome = 'done' | 'tried' | 'declined';

/** The `clients` option that limits a diagnosis to the user's agent app. Undefined, for all apps, if none is chosen. */
export function chosenClients({ session: { app } }: Guide): ClientId[] | undefined {
  return app && [app.id];
}

export function showPage({ terminal }: Guide, lines: readonly string[]): Promise<void> {
  return terminal.page(`${lines.join('\n')}\n`);
}

/** A context whose printed output is saved for the guided menu's details item instead of being shown. */
export function quietly(guide: Guide): Guide {
  const { terminal } = guide;
  return { ...guide, terminal: { ...terminal, print: terminal.keepDetail, tell: terminal.keepDetail } };
}

/** Rewords findings for a non-technical user, and saves their full texts for the guided menu's details item. */
export function inPlainWords(guide: Guide, findings: readonly Finding[]): PlainFinding[] {
  const told = tellFindings(guide, findings, guide.host.now());
  for (const finding of told) guide.terminal.keepDetail(findingLines(guide, finding).join('\n'));
  return told.map((finding) => plainFinding(guide.language, finding));
}

/** Renders findings in non-technical language, each with the steps that the user should take. */
export function plainText(guide: Guide, findings: readonly Finding[]): string {
  return plainLines(guide, inPlainWords(guide, findings)).join('\n');
}
