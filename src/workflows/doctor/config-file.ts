import { doctorMessages } from '../../messages/commands/doctor.ts';
import { UserError } from '../../model/exit.ts';
import { typedPath } from '../../platform/terminal/typed-path.ts';
import { nextAfterDiagnosis, type Rehearsal } from '../../report/doctor/next.ts';
import type { Result } from '../../report/view.ts';
import type { Context } from '../context.ts';
import { diagnoseWithSpinner } from '../diagnose.ts';
import { presentReport, type PresentOptions } from './present.ts';

export async function doctorOfFile(context: Context, typed: string, options: PresentOptions): Promise<Result> {
  const { host, language, mask } = context;
  const file = typedPath(host, typed);
  if (!host.files.info(file)) throw new UserError('file-missing', doctorMessages[language].fileMissing(mask(file)));
  const diagnosis = await diagnoseWithSpinner(context, { file });
  const result = await presentReport(context, diagnosis, options);
  // Stub out the dry run of `doctor --fix` to report failure, as `--fix` never edits a file given with `--config`.
  const rehearse = async (): Promise<Rehearsal> => ({ succeeds: false });
  const next = await nextAfterDiagnosis(context, diagnosis.findings, { clients: [], now: host.now(), rehearse });
  return { ...result, json: { ...result.json, next } };
}
