import * as v from 'valibot';
import { definitionOf, FINDING_IDS, isFindingId } from '../../checks/finding.ts';
import { DETECTABLE_APP_IDS } from '../../clients/by-hand/index.ts';
import { CLIENT_IDS } from '../../clients/index.ts';
import { reportMessages } from '../../messages/support/report.ts';
import { OTHER_APP, SCOPES } from '../../model/client-id.ts';
import { maskedData, describeFinding, type FindingData, type ReportFinding } from '../findings.ts';
import { publicEnvironment, publicFindings } from '../mask/public.ts';
import type { View } from '../view.ts';
import { parseSaved } from './parse-saved.ts';
import { withProgramName } from './program.ts';
import { reportOf, type Report } from './report.ts';
import { replyMessages } from '../../messages/support/reply.ts';
import { styledForPasting } from '../style.ts';
import { renderReply } from './reply.ts';

/** Loads a saved `doctor` report in the reader's language. Anyone may have written it, so we mask its secrets again. */
export function openReport(reader: View, text: string, now: Date, isPublic: boolean): Report {
  const saved = parseSaved(reader.language, text);
  const view = withSendersProgram(reader, saved);
  const generatedAt = saved.generatedAt === undefined ? undefined : new Date(saved.generatedAt);
  const masked = saved.findings.map((finding) => maskedData(view, finding));
  const findings = (isPublic ? publicFindings(masked) : masked).map((data, index) => {
    const details = knownDetails(data);
    if (details) return describeFinding(view, { ...data, details }, generatedAt ?? now);
    // This release does not know the finding, so it can only show the summary that was saved with it. That summary may
    // name a project, so a public report leaves it out.
    return unknownFinding(view, data, isPublic ? undefined : saved.findings[index]?.summary);
  });
  const environment = isPublic ? publicEnvironment(saved.environment) : saved.environment;
  const report = { ...reportOf(view, findings, environment, generatedAt), partial: saved.partial };
  if (saved.partial !== 'cut') return report;
  // The missing part of a truncated report may hold a failure, so its status is never `ok`.
  return { ...report, status: report.status === 'fail' ? 'fail' : 'inconclusive', lost: lostIds(text, findings) };
}

export function replyTo(reader: View, text: string, report: Report, now: Date): string {
  const language = parseSaved(reader.language, text).environment.language ?? reader.language;
  const author = styledForPasting({ ...withSendersProgram(reader, report), language });
  const at = report.generatedAt === undefined ? now : new Date(report.generatedAt);
  // Leave findings that this release does not know out of the support reply. Their text comes from the user's report,
  // which anyone may have written, so it must not be sent out as our advice.
  const known = report.findings.flatMap((data) => (knownDetails(data) ? [describeFinding(author, data, at)] : []));
  return `${reader.style.bold(replyMessages[reader.language].heading(language))}\n\n${renderReply(author, report, known)}`;
}

/**
 * Makes suggested commands use the program name from a user's support report, such as `npx narraleaf-doctor`, so that
 * this user can run them.
 */
export function withSendersProgram<Reader extends View>(
  view: Reader,
  { environment }: { environment: { program?: string } },
): Reader {
  return environment.program === undefined ? view : withProgramName(view, environment.program);
}

function lostIds(text: string, findings: readonly FindingData[]): string[] {
  return FINDING_IDS.filter((id) => text.includes(`[${id}]`) && !findings.some((each) => each.id === id));
}

/** Validates the details of a finding in a saved report. Undefined if this release does not know its id or values. */
function knownDetails({ id, clients = [], scope, details }: FindingData): object | undefined {
  const isKnown =
    isFindingId(id) &&
    v.is(v.array(v.picklist([...CLIENT_IDS, ...DETECTABLE_APP_IDS, OTHER_APP])), clients) &&
    v.is(v.optional(v.picklist(SCOPES)), scope);
  const result = isKnown ? v.safeParse(definitionOf(id).details, details) : undefined;
  return result?.success ? result.output : undefined;
}

/** Describes an unknown finding from a pasted report. Its advice is dropped, as a pasted report is untrusted input. */
function unknownFinding(view: View, data: FindingData, summary: string | undefined): ReportFinding {
  const said = summary === undefined ? JSON.stringify(data.details) : view.mask(summary);
  return { ...data, summary: reportMessages[view.language].unknownFinding(said) };
}
