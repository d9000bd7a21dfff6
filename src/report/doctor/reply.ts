import { replyMessages } from '../../messages/support/reply.ts';
import { needsAuthor, plainLines, plainReport } from '../plain/findings.ts';
import { namedSummary, type ReportFinding } from '../findings.ts';
import type { View } from '../view.ts';
import type { Report } from './report.ts';

/**
 * What support sends back to the author of a saved report. `author` has the author's language, and `findings` are told in
 * it. An author who uses the executable gets menu steps, and any other the commands.
 */
export function renderReply(author: View, report: Report, findings: readonly ReportFinding[]): string {
  const say = replyMessages[author.language];
  // What is missing from a cut report may be the cause, so no advice is given from the rest.
  if (report.partial === 'cut') return say.sendAgain;
  const open = findings.filter(needsAuthor);
  if (open.length === 0) return report.findings.some(needsAuthor) ? say.lookingIntoIt : say.nothingFound;
  const body =
    report.environment.install === 'executable'
      ? plainReport(author, open, { askForHelp: say.lookingIntoIt })
      : plainLines(
          author,
          open.map((finding) => ({
            status: finding.status,
            summary: namedSummary(finding),
            steps: finding.remedy?.split('\n') ?? [],
          })),
        ).join('\n');
  return [say.opening, '', body, '', say.closing].join('\n');
}
