import { nextAfterDiagnosis } from '../../report/doctor/next.ts';
import type { Result } from '../../report/view.ts';
import type { Context } from '../context.ts';
import { diagnoseWithSpinner } from '../diagnose.ts';
import { presentReport, type PresentOptions } from './present.ts';
import { withoutRefusedFixes } from './refused-fixes.ts';

interface DoctorOptions extends PresentOptions {
  readonly deep?: boolean;
  readonly json?: boolean;
}

export async function doctor(context: Context, options: DoctorOptions): Promise<Result> {
  const diagnosis = await diagnoseWithSpinner(context, { clients: options.clients });
  const deep = options.deep ? await (await import('../deep/index.ts')).deepFindings(context, diagnosis) : [];
  const findings = await withoutRefusedFixes(context.host, [...diagnosis.findings, ...deep], diagnosis.studio.link);
  const reported = { ...diagnosis, findings };
  const result = await presentReport(context, reported, options);
  // Only the JSON output has the `next` field. Computing it simulates a repair, which is slow, so text output skips it.
  if (!options.json) return result;
  const next = await nextAfterDiagnosis(context, findings, {
    clients: options.clients ?? [],
    now: context.host.now(),
    caller: context.caller?.id,
    rehearse: async (wanted) =>
      (await import('./rehearse.ts')).rehearseRepair(context, reported, wanted, options.clients),
  });
  return { ...result, json: { ...result.json, next } };
}
