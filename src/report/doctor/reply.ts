import { replyMessages } from '../../messages/support/reply.ts';
import { needsAuthor, plainLines, plainReport } from '../plain/findings.ts';
import { namedSummary, type ReportFinding } from '../findings.ts';
import type { View } from '../view.ts';
import type { Report } from './report.ts';

/**
 * Drafts the reply that support staff send to a user who submitted a `doctor` report, in that user's language. A user
 * of the standalone executable is told which menu items to choose. Any other user is told which commands to type.
 */
export function renderReply(author: View, report: Report, findings: readonly ReportFinding[]): string {
  const say = replyMessages[author.language];
  // The end of the pasted report is missing, and may have held the real cause. So the reply only asks the user to send
  // the report again.
  if (report.partial === 'cut') return say.sendAgain;
  const open = findings.filter(needsAuthor);
  if (open.length === 0) return report.findings.some(needsAuthor) ? say.lookingIntoIt : say.nothingFound;
  const withCommands = open.map((finding) => ({
    status: finding.status,
    summary: namedSummary(finding),
    steps: finding.remedy?.split('\n') ?? [],
  }));
  const body =
    report.environment.install === 'executable'
      ? plainReport(author, open, { askForHelp: say.lookingIntoIt })
      : plainLines(author, withCommands).join('\n');
  return [say.opening, '', body, '', say.closing].join('\n');
}
