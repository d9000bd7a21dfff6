import { doctorMessages } from '../messages/doctor.ts';
import type { Result } from '../report/terminal.ts';
import type { Context } from './context.ts';
import { diagnose } from './diagnose.ts';
import { presentReport, type PresentOptions } from './present.ts';

export async function doctor(context: Context, options: PresentOptions): Promise<Result> {
  const { findings, studio } = await context.terminal.busy(doctorMessages[context.language].checking, () =>
    diagnose(context, options),
  );
  return presentReport(context, { findings, studioVersion: studio.version }, options);
}
