import type { FindingText, Told, Wording } from '../messages/finding-text.ts';
import { findingTexts } from '../messages/findings.ts';
import { reportMessages } from '../messages/report.ts';
import { EXIT, type ExitStatus } from '../model/exit.ts';
import type { Finding, FindingId, Status } from '../model/finding.ts';
import type { Language } from '../model/language.ts';
import { SCHEMA_VERSION } from './output.ts';
import type { View } from './terminal.ts';

export interface Environment {
  readonly cli: string;
  readonly node: string;
  readonly os: string;
  readonly studio?: string;
}

/** A finding without its texts. In a saved report, the id, clients and scope may be a newer release's. */
export interface FindingData {
  readonly id: string;
  readonly status: Status;
  readonly clients?: readonly string[];
  readonly scope?: string;
  readonly file?: string;
  readonly details: object;
  readonly fixable: boolean;
}

export type ReportFinding = FindingData & FindingText;

/** What `doctor --json` prints: a public contract, to which fields may be added but never changed. */
export interface Report {
  readonly schemaVersion: typeof SCHEMA_VERSION;
  readonly status: 'ok' | 'warn' | 'fail' | 'inconclusive';
  readonly generatedAt?: string;
  /** `language` is that of the summaries and remedies. */
  readonly environment: Environment & { readonly language: Language };
  readonly findings: readonly ReportFinding[];
}

export interface Diagnosed {
  readonly findings: readonly Finding[];
  readonly environment: Environment;
  readonly generatedAt: Date;
}

/** With any of these, Studio could not be checked at all. */
const STUDIO_UNCHECKED: ReadonlySet<string> = new Set<FindingId>([
  'network.unreachable',
  'studio.settings-inaccessible',
  'studio.unrecognised',
]);
const MINUTE_MS = 60_000;

export function buildReport(view: View, { findings, environment, generatedAt }: Diagnosed): Report {
  return reportOf(view, tellFindings(view, findings, generatedAt), environment, generatedAt);
}

export function reportOf(
  view: View,
  findings: readonly ReportFinding[],
  environment: Environment,
  generatedAt: Date | undefined,
): Report {
  return {
    schemaVersion: SCHEMA_VERSION,
    status: statusOf(findings),
    generatedAt: generatedAt?.toISOString(),
    environment: { ...view.mask(environment), language: view.language },
    findings,
  };
}

export function exitOf({ status }: Pick<Report, 'status'>): ExitStatus {
  if (status === 'inconclusive') return EXIT.inconclusive;
  return status === 'fail' ? EXIT.failed : EXIT.ok;
}

/** Findings as any command's JSON holds them: masked, with their texts, and without their fixes. */
export function tellFindings(view: View, findings: readonly Finding[], now: Date): ReportFinding[] {
  return findings.map((finding) => tell(view, dataOf(view, { ...finding, fixable: finding.fix !== undefined }), now));
}

/** Only the fields of the contract, masked. */
export function dataOf(view: View, { id, status, clients, scope, file, details, fixable }: FindingData): FindingData {
  return { id, status, clients, scope, file: view.mask(file), details: view.mask(details), fixable };
}

/** Adds the texts to masked data whose id and details this release knows. */
export function tell(view: View, data: FindingData, now: Date): ReportFinding {
  const told = data as Told<FindingId>;
  const write = findingTexts(view.language)[told.id] as (finding: Told<FindingId>, wording: Wording) => FindingText;
  const { summary, remedy } = write(told, { cli: view.cli, ago: (time) => ago(view.language, time, now) });
  return { ...data, summary, remedy };
}

function statusOf(findings: readonly ReportFinding[]): Report['status'] {
  if (findings.some(({ id }) => STUDIO_UNCHECKED.has(id))) return 'inconclusive';
  return (['fail', 'warn'] as const).find((status) => findings.some((finding) => finding.status === status)) ?? 'ok';
}

/** How long before `now` an ISO time was: "2 hours ago". */
export function ago(language: Language, time: string, now: Date): string {
  const say = reportMessages[language];
  const minutes = Math.floor((now.getTime() - Date.parse(time)) / MINUTE_MS);
  if (Number.isNaN(minutes)) return time;
  if (minutes < 1) return say.justNow;
  if (minutes < 60) return say.minutesAgo(minutes);
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? say.hoursAgo(hours) : say.daysAgo(Math.floor(hours / 24));
}
