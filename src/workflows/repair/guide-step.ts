import type { Finding } from '../../checks/finding.ts';
import { doctorMessages } from '../../messages/commands/doctor.ts';
import { findingLines, tellFindings } from '../../report/findings.ts';
import { observeStudio } from '../../studio/observe.ts';
import type { Context } from '../context.ts';
import { diagnose, type DiagnoseOptions, type Diagnosis } from '../diagnose.ts';

/** A key by which a finding is recognised from one diagnosis to the next. */
export function stepKey({ id, clients, file, fix }: Finding): string {
  return JSON.stringify([id, clients, file, fix !== undefined]);
}

/** Whether a finding is a failure that only the author can repair, and that we can watch disappear. */
export function isAuthorsStep({ id, status, fix }: Finding): boolean {
  // Excluded: a proxy variable, whose change this process cannot see, and apps that have yet to be set up.
  return (
    status === 'fail' &&
    !fix &&
    id !== 'network.proxy' &&
    id !== 'client.not-configured' &&
    id !== 'client.not-connected'
  );
}

/** Tells the author what to do, and waits until the finding is gone. Gives false if the author skips the step. */
export async function guideStep(
  context: Context,
  step: Finding,
  diagnosis: Diagnosis,
  options: DiagnoseOptions,
): Promise<boolean> {
  const { host, terminal, style } = context;
  const text = doctorMessages[context.language];
  const lines = tellFindings(context, [step], host.now()).flatMap((finding) => findingLines(context, finding));
  terminal.print([style.bold(text.yourTurn), ...lines].join('\n'));

  const isSeen = await terminal.waitUntil(text.waiting, () => hasGone(context, step, diagnosis, options));
  terminal.print(isSeen ? `${style.mark('ok')} ${text.seen}\n` : '');
  return isSeen;
}

/** Diagnoses again, and gives whether the finding `step` is gone. */
export async function hasGone(
  context: Context,
  step: Finding,
  { studio }: Diagnosis,
  { clients }: DiagnoseOptions,
): Promise<boolean> {
  const { host, profile } = context;
  // This is polled, so it avoids filling Studio's Agent log, and a test bind that could take Studio's port.
  const now = step.clients ? studio : await observeStudio(host, profile, { bind: false, withStatus: false });
  const { findings } = await diagnose(context, { clients, studio: now });
  return !findings.some((finding) => stepKey(finding) === stepKey(step));
}
