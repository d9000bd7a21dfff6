import { nextAfterDiagnosis } from '../../report/doctor/next.ts';
import type { Result } from '../../report/view.ts';
import type { Context } from '../context.ts';
import { diagnoseWithSpinner } from '../diagnose.ts';
import { presentReport, type PresentOptions } from './present.ts';
import { withoutRefusedFixes } from './refused-fixes.ts';

export async function doctor(context: Context, options: PresentOptions & { readonly deep?: boolean }): Promise<Result> {
  const diagnosis = await diagnoseWithSpinner(context, { clients: options.clients });
  const deep = options.deep ? await (await import('../deep/index.ts')).deepFindings(context, diagnosis) : [];
  const findings = await withoutRefusedFixes(context.host, [...diagnosis.findings, ...deep], diagnosis.studio.link);
  const result = await presentReport(context, { ...diagnosis, findings }, options);
  const next = nextAfterDiagnosis(context, findings, options.clients ?? [], context.host.now());
  return { ...result, json: { ...result.json, next } };
}
