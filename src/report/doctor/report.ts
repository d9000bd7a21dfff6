import type { Finding, FindingId } from '../../checks/finding.ts';
import { EXIT, type ExitStatus } from '../../model/exit.ts';
import type { Language } from '../../model/language.ts';
import type { History } from '../../model/of-studio/history.ts';
import { describeFindings, type ReportFinding } from '../findings.ts';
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
  readonly apps?: Readonly<Record<string, string>>;
  readonly history?: History;
}

/** The object that `doctor --json` prints. Other programs rely on it, so add fields but never change or remove any. */
export interface Report {
  readonly schemaVersion: typeof SCHEMA_VERSION;
  readonly status: 'ok' | 'warn' | 'fail' | 'inconclusive';
  readonly generatedAt?: string;
  readonly environment: Environment & { readonly language: Language };
  readonly findings: readonly ReportFinding[];
  /** Marks an incomplete report: `shortened` to fit a chat message, or `cut` if the pasted text lacks its end. */
  readonly partial?: 'shortened' | 'cut';
  /** If a pasted report lacks its end: the ids of findings that appear in its text but not in its JSON. */
  readonly lost?: readonly string[];
}

interface Diagnosed {
  readonly findings: readonly Finding[];
  readonly environment: Environment;
  readonly generatedAt: Date;
}

/** The ids of the findings that mean that `doctor` could not check Studio at all. They make a report inconclusive. */
const STUDIO_UNCHECKED: ReadonlySet<string> = new Set<FindingId>([
  'network.unreachable',
  'studio.settings-inaccessible',
  'studio.unrecognised',
]);

export function buildReport(view: View, { findings, environment, generatedAt }: Diagnosed): Report {
  return reportOf(view, describeFindings(view, findings, generatedAt), environment, generatedAt);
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
