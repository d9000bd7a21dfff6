import type { Finding } from '../../checks/finding.ts';
import { findingLines, tellFindings } from '../../report/findings.ts';
import { plainFinding, plainLines, type PlainFinding } from '../../report/plain/findings.ts';
import type { GuidedTerminal } from '../../report/terminal/guided-terminal.ts';
import type { Context } from '../context.ts';
import type { AppWithoutFile } from '../../clients/by-hand/app.ts';
import type { ClientId } from '../../model/client-id.ts';

/** The context of one menu item of the guided path. */
export interface Guide extends Context {
  readonly terminal: GuidedTerminal;
  readonly session: Session;
}

/** What the guided path remembers until its window closes. */
export interface Session {
  /** The app that the author uses. Absent while none is known. */
  app?: App;
  /** The keys of the steps that the author said no to. */
  readonly declined: Set<string>;
  /** The permissions that the author refused, as a run's `answers` name them. */
  readonly refused: Set<string>;
  /** The menu item that the cursor starts on, so that Enter leads on from where the last walk ended. */
  suggested: 'check' | 'reconsider' | 'quit';
  /** The technical texts of the last menu item. */
  details: readonly string[];
}

/** The app that the guided path stays with. */
export interface App {
  readonly id: ClientId;
  readonly name: string;
  /** Whether a name in Studio's log is this app's. */
  readonly isNamed: (logName: string) => boolean;
  /** Set for an app that has no file of ours, in which the author adds the connection. */
  readonly byHand?: AppWithoutFile;
}

/** One thing to ask of the author. */
export interface Step {
  /** What the step is about. It is passed over once all of its keys were tried in this walk, or declined. */
  readonly keys: readonly string[];
  /** `done` means that the step may be taken again if its cause comes back. */
  readonly take: () => Promise<'done' | 'tried' | 'declined'>;
}

/** A context in which a shared workflow's messages, written for the command line, go to the details. */
export function quietly(guide: Guide): Guide {
  const { terminal } = guide;
  return { ...guide, terminal: { ...terminal, print: terminal.keepDetail, tell: terminal.keepDetail } };
}

/** Puts findings in a novelist's words, and keeps their full texts as details. */
export function inPlainWords(guide: Guide, findings: readonly Finding[]): PlainFinding[] {
  const told = tellFindings(guide, findings, guide.host.now());
  for (const finding of told) guide.terminal.keepDetail(findingLines(guide, finding).join('\n'));
  return told.map((finding) => plainFinding(guide.language, finding));
}

/** Renders findings in a novelist's words, each with the author's own steps. */
export function plainText(guide: Guide, findings: readonly Finding[]): string {
  return plainLines(guide, inPlainWords(guide, findings)).join('\n');
}
