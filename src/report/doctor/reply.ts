import { replyMessages } from '../../messages/support/reply.ts';
import { needsAuthor, plainLines, plainReport } from '../plain/findings.ts';
import { namedSummary, type ReportFinding } from '../findings.ts';
import type { View } from '../view.ts';
import type { Report } from './report.ts';

/**
 * Drafts the reply that support sends to a user who submitted a report, in that user's language. A user of the
 * standalone executable is given menu steps, and any other user terminal commands.
 */
export function renderReply(author: View, report: Report, findings: readonly ReportFinding[]): string {
  const say = replyMessages[author.language];
  // A truncated report may lack the real cause, so ask for it again instead of giving advice.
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
