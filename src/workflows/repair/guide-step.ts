import type { Finding, FindingId } from '../../checks/finding.ts';
import { doctorMessages } from '../../messages/commands/doctor.ts';
import { findingLines, describeFindings } from '../../report/findings.ts';
import { observeStudio } from '../../studio/observe.ts';
import type { Context } from '../context.ts';
import { diagnose, type DiagnoseOptions, type Diagnosis } from '../diagnose.ts';

/**
 * Failures for which `doctor --fix` does not wait for a manual repair. A running process cannot see a change to a proxy
 * environment variable, and the two `client.*` findings only mean that an app is not set up yet.
 */
const NOT_WAITED_FOR = new Set<FindingId>(['network.proxy', 'client.not-configured', 'client.not-connected']);

/** Returns a key that identifies a finding, and stays the same when a later diagnosis reports that finding again. */
export function findingKey({ id, clients, file, fix }: Finding): string {
  return JSON.stringify([id, clients, file, fix !== undefined]);
}

export function needsManualRepair({ id, status, fix }: Finding): boolean {
  return status === 'fail' && !fix && !NOT_WAITED_FOR.has(id);
}

export async function guideStep(
  context: Context,
  step: Finding,
  diagnosis: Diagnosis,
  options: DiagnoseOptions,
): Promise<boolean> {
  const { host, terminal, style } = context;
  const text = doctorMessages[context.language];
  const lines = describeFindings(context, [step], host.now()).flatMap((finding) => findingLines(context, finding));
  terminal.print([style.bold(text.yourTurn), ...lines].join('\n'));

  const isSeen = await terminal.waitUntil(text.waiting, () => hasGone(context, step, diagnosis, options));
  terminal.print(isSeen ? `${style.mark('ok')} ${text.seen}\n` : '');
  return isSeen;
}

export async function hasGone(
  context: Context,
  step: Finding,
  { studio }: Diagnosis,
  { clients }: DiagnoseOptions,
): Promise<boolean> {
  const { host, profile } = context;
  // This runs repeatedly, so observe Studio passively. Calling its `agent_status` tool would flood its log, and
  // test-binding its port could keep Studio from getting the port.
  const now = step.clients ? studio : await observeStudio(host, profile, { bind: false, withStatus: false });
  const { findings } = await diagnose(context, { clients, studio: now });
  return !findings.some((finding) => findingKey(finding) === findingKey(step));
}
