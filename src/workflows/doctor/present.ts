import { reportMessages } from '../../messages/support/report.ts';
import type { ClientId } from '../../model/client-id.ts';
import { systemName } from '../../platform/system-name.ts';
import { currentInvocation } from '../../platform/terminal/invocation.ts';
import { buildReport, exitOf, reportOf, type Environment, type Report } from '../../report/doctor/report.ts';
import { renderReport } from '../../report/doctor/text.ts';
import { describeFinding } from '../../report/findings.ts';
import type { Result, View } from '../../report/view.ts';
import type { Context } from '../context.ts';
import type { Diagnosis } from '../diagnose.ts';
import { inPublic, isPublic, share, type ShareOptions } from './share.ts';

export interface PresentOptions extends ShareOptions {
  readonly verbose?: boolean;
  readonly saved?: boolean;
  readonly clients?: readonly ClientId[];
}

export async function presentReport(
  context: Context,
  { findings, studio, clients, evidence }: Diagnosis,
  options: PresentOptions,
): Promise<Result> {
  const { host } = context;
  const versions = clients.flatMap(({ client, version }) => (version ? [[client.id, version] as const] : []));
  const environment: Environment = {
    cli: context.version,
    node: process.versions.node,
    os: systemName(host),
    studio: studio.version,
    install: currentInvocation().script === undefined ? 'executable' : 'npm',
    apps: versions.length > 0 ? Object.fromEntries(versions) : undefined,
    history: evidence.activity.history,
  };
  const generatedAt = host.now();
  const report = buildReport(context, { findings, environment, generatedAt });
  if (!isPublic(options)) return present(context, context, report, options);

  const { publicEnvironment, publicFindings } = await import('../../report/mask/public.ts');
  const view = inPublic(context);
  const os = environment.os + (await machineText(context));
  const told = publicFindings(report.findings, context.mask(host.cwd)).map((data) =>
    describeFinding(view, data, generatedAt),
  );
  const shared = publicEnvironment({ ...environment, os, program: view.cli('') });
  return present(context, view, reportOf(view, told, shared, generatedAt), options);
}

export async function present(context: Context, view: View, report: Report, options: PresentOptions): Promise<Result> {
  const result = { exit: exitOf(report), json: report };
  if (!isPublic(options)) return { ...result, text: renderReport(view, report, options) };
  const markdown = (await import('../../report/doctor/markdown.ts')).renderMarkdown(view, report, options);
  return { ...result, text: await share(context, 'doctor', markdown, options) };
}

/** The OS edition and build, for support requests. Slow on Windows, so read only for `--markdown` and `--copy`. */
async function machineText({ host, terminal, language }: Context): Promise<string> {
  const { readMachineFacts } = await import('../../platform/machine-facts.ts');
  const facts = await terminal.busy(reportMessages[language].askingSystem, () => readMachineFacts(host));
  if (!facts) return '';
  const { edition, build, hypervisor } = facts;
  return ` (${[edition, build && `build ${build}`, hypervisor && 'hypervisor'].filter(Boolean).join(', ')})`;
}
