import type { Finding } from '../../checks/finding.ts';
import { findingLines, describeFindings } from '../../report/findings.ts';
import { plainFinding, plainLines, type PlainFinding } from '../../report/plain/findings.ts';
import type { GuidedTerminal } from '../../report/terminal/guided-terminal.ts';
import type { Context } from '../context.ts';
import type { AppWithoutFile } from '../../clients/by-hand/app.ts';
import type { ClientId } from '../../model/client-id.ts';

export interface Guide extends Context {
  readonly terminal: GuidedTerminal;
  readonly session: Session;
}

/** The state that the guided menu keeps from one item to the next, until the program exits. */
export interface Session {
  app?: App;
  /** The keys of the setup steps that the user declined, so that those steps are not offered again. */
  readonly declined: Set<string>;
  /** The permission questions that the user answered with no, so that they are not asked again. */
  readonly refused: Set<string>;
  suggested: 'check' | 'reconsider' | 'quit';
  /** Technical output held back during the most recent menu action. The "details" menu item shows it. */
  details: readonly string[];
}

export interface App {
  readonly id: ClientId;
  readonly name: string;
  readonly hasLogName: (logName: string) => boolean;
  /** Set if we cannot edit this agent app's config, so the user must add the connection to Studio inside the app. */
  readonly byHand?: AppWithoutFile;
}

export interface Step {
  /** Ids of the problems that this step solves. The step is skipped once all of them were tried or declined. */
  readonly keys: readonly string[];
  readonly take: () => Promise<StepOutcome>;
}

/**
 * How a guided setup step ended. After `done`, the step is offered again if its problem remains; after any other
 * outcome it is not. `called` means that the agent app made the first tool call, which the step was waiting for.
 */
export type StepOutcome = 'done' | 'tried' | 'declined' | 'called';

export function chosenClients({ session: { app } }: Guide): ClientId[] | undefined {
  return app && [app.id];
}

export function showPage({ terminal }: Guide, lines: readonly string[]): Promise<void> {
  return terminal.page(`${lines.join('\n')}\n`);
}

/** Returns a context that prints nothing. Its output is saved for the "details" item of the guided menu. */
export function quietly(guide: Guide): Guide {
  const { terminal } = guide;
  return { ...guide, terminal: { ...terminal, print: terminal.keepDetail, tell: terminal.keepDetail } };
}

export function inPlainWords(guide: Guide, findings: readonly Finding[]): PlainFinding[] {
  const told = describeFindings(guide, findings, guide.host.now());
  for (const finding of told) guide.terminal.keepDetail(findingLines(guide, finding).join('\n'));
  return told.map((finding) => plainFinding(guide.language, finding));
}

export function plainText(guide: Guide, findings: readonly Finding[]): string {
  return plainLines(guide, inPlainWords(guide, findings)).join('\n');
}
