import type { Finding, FindingId } from '../../checks/finding.ts';
import { EXIT, type ExitStatus } from '../../model/exit.ts';
import type { Language } from '../../model/language.ts';
import type { History } from '../../model/of-studio/history.ts';
import { tellFindings, type ReportFinding } from '../findings.ts';
import { SCHEMA_VERSION } from '../output.ts';
import type { View } from '../view.ts';

export interface Environment {
  readonly cli: string;
  readonly node: string;
  readonly os: string;
  readonly studio?: string;
  readonly install?: 'executable' | 'npm';
  /** The command that the user types to start this program. Set only in a report that is made for sharing. */
  readonly program?: string;
  /** Maps an agent app's id to its version, for the apps whose version could be read from their installed files. */
  readonly apps?: Readonly<Record<string, string>>;
  readonly history?: History;
}

/** What `doctor --json` prints: a public contract, to which fields may be added but never changed. */
export interface Report {
  readonly schemaVersion: typeof SCHEMA_VERSION;
  readonly status: 'ok' | 'warn' | 'fail' | 'inconclusive';
  readonly generatedAt?: string;
  /** The versions and system that the report was made on, and the language of its texts. */
  readonly environment: Environment & { readonly language: Language };
  readonly findings: readonly ReportFinding[];
  /** Set when a saved report lacks findings: it was shortened to fit one message, or the paste was cut off. */
  readonly partial?: 'shortened' | 'cut';
  /** For a pasted report whose end was cut off: the ids of findings that its text mentions but its data lacks. */
  readonly lost?: readonly string[];
}

interface Diagnosed {
  readonly findings: readonly Finding[];
  readonly environment: Environment;
  readonly generatedAt: Date;
}

/** The findings that mean that Studio could not be checked at all. */
const STUDIO_UNCHECKED: ReadonlySet<string> = new Set<FindingId>([
  'network.unreachable',
  'studio.settings-inaccessible',
  'studio.unrecognised',
]);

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

export function leavesStudioUnchecked({ id }: { readonly id: string }): boolean {
  return STUDIO_UNCHECKED.has(id);
}

export function isBlocking(finding: Pick<ReportFinding, 'id' | 'status'>): boolean {
  return finding.status === 'fail' || leavesStudioUnchecked(finding);
}

function statusOf(findings: readonly ReportFinding[]): Report['status'] {
  if (findings.some(leavesStudioUnchecked)) return 'inconclusive';
  return (['fail', 'warn'] as const).find((status) => findings.some((finding) => finding.status === status)) ?? 'ok';
}
