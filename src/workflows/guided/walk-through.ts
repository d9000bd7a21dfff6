import type { Finding } from '../../checks/finding.ts';
import { guidedMessages } from '../../messages/commands/guided.ts';
import type { ClientId } from '../../model/client-id.ts';
import type { ExitStatus } from '../../model/exit.ts';
import type { Result } from '../../report/view.ts';
import { ASKING } from '../changing/consent.ts';
import type { Context } from '../context.ts';
import { diagnoseWithSpinner, type Diagnosis } from '../diagnose.ts';
import { presentReport } from '../doctor/present.ts';
import { withoutRefusedFixes } from '../doctor/refused-fixes.ts';
import { isAuthorsStep } from '../repair/guide-step.ts';
import { repair } from '../repair/index.ts';
import { offerAppsWithoutFile } from './connect-by-hand.ts';
import { getReady } from './get-ready.ts';
import { lastingConnection } from './lasting-connection.ts';
import { show } from './show.ts';

/** Checks, repairs or connects, and goes on until the agent has called Studio. */
export async function walkThrough(context: Context): Promise<ExitStatus> {
  const diagnosis = await diagnoseWithSpinner(context);
  const { studio } = diagnosis;
  const findings = await withoutRefusedFixes(context.host, diagnosis.findings, studio.link);
  const report = await presentReport(context, { ...diagnosis, findings }, { guided: true });
  show(context, report);

  if (await offerAppsWithoutFile(context, diagnosis)) {
    return (await presentReport(context, await diagnoseWithSpinner(context), { guided: true })).exit;
  }
  const offer = offerFor(findings);
  if (!offer || !(await context.terminal.confirm(guidedMessages[context.language][offer], true))) {
    await getReady(context, diagnosis, diagnosis);
    return report.exit;
  }
  const { exit } = await repairAndShow(context, diagnosis);
  await getReady(context, await diagnoseWithSpinner(context), diagnosis);
  return exit;
}

export async function connectClient(context: Context, id: ClientId): Promise<void> {
  const before = await diagnoseWithSpinner(context, { clients: [id] });
  await repairAndShow(context, before, [id]);
  await getReady(context, await diagnoseWithSpinner(context, { clients: [id] }), before);
}

async function repairAndShow(context: Context, first: Diagnosis, clients?: readonly ClientId[]): Promise<Result> {
  const options = { ...ASKING, guided: true, clients, connection: { switches: lastingConnection } };
  const result = await repair(context, options, first);
  show(context, result);
  return result;
}

/** What to offer the author next: a repair of files, guided steps, or connecting an installed app. */
function offerFor(findings: readonly Finding[]): 'repair' | 'guide' | 'connect' | undefined {
  const open = findings.filter(({ status }) => status === 'fail' || status === 'warn');
  if (open.some(({ fix }) => fix)) return 'repair';
  if (open.some((finding) => isAuthorsStep(finding) && !finding.needsHandEdit)) return 'guide';
  return open.some(({ id, clients = [] }) => id === 'client.not-configured' && clients.length > 0)
    ? 'connect'
    : undefined;
}
