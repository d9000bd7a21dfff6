import { clientName } from '../../clients/index.ts';
import { extensionMessages } from '../../messages/extension.ts';
import { studioDoctorMessages } from '../../messages/plain/studio-doctor.ts';
import { plainSteps } from '../../messages/plain/steps.ts';
import type { ClientId } from '../../model/client-id.ts';
import { findFreePort } from '../../platform/ports/free-port.ts';
import { isRunFromBundle } from '../../platform/relay-copy.ts';
import { currentInvocation } from '../../platform/terminal/invocation.ts';
import type { Report } from '../../report/doctor/report.ts';
import { clientNamesOf, type ReportFinding } from '../../report/findings.ts';
import { needsAuthor, plainFinding, plainLines, plainReport, type PlainFinding } from '../../report/plain/findings.ts';
import { createContext, type BaseFlags, type Context } from '../context.ts';
import { doctor } from '../doctor/index.ts';

/** Findings that say the agent app has not connected or made a call. Its call to `studio_doctor` disproves them. */
const ANSWERED_BY_THE_CALL = new Set(['client.restart-needed', 'client.no-calls']);
const CURED_BY_ANOTHER_PORT = new Set(['port.in-use', 'port.reserved', 'port.at-risk']);

/**
 * The text that the relay's `studio_doctor` tool returns: advice that the user can follow without a terminal, and then
 * the findings about Studio and the calling app.
 */
export async function diagnosisText(base: BaseFlags, app: ClientId): Promise<string> {
  // Run `doctor` as if with `--json`, so that it prints nothing and the texts that it returns have no colour codes.
  const context = { ...createContext({ ...base, json: true }), caller: { id: app, isConnected: true } };
  const report = (await doctor(context, {})).json as Report;
  const findings = report.findings.filter(
    ({ id, status, clients = [app] }) => clients.includes(app) && !(status === 'note' && ANSWERED_BY_THE_CALL.has(id)),
  );
  const say = studioDoctorMessages[context.language];
  const withPackage = { repair: say.repairWithPackage, askForHelp: say.askForHelp };
  const steps = isRunFromBundle(context.host)
    ? await stepsWithoutProgram(context, findings, app)
    : plainReport(context, findings, currentInvocation().script === undefined ? {} : withPackage);
  const { cli, studio } = report.environment;
  const details = [say.details(cli, studio), ...findings.map((finding) => detailLine(context, finding))];
  return context.host.secrets.scrub([steps, '', ...details].join('\n'));
}

/** Returns advice that needs no CLI command, for a user who has only our app extension (narraleaf.mcpb). */
async function stepsWithoutProgram(
  context: Context,
  findings: readonly ReportFinding[],
  app: ClientId,
): Promise<string> {
  const { host, language } = context;
  const say = studioDoctorMessages[language];
  const open = findings.filter(needsAuthor);
  if (open.length === 0) return plainSteps[language].nothingWrong;
  const free = open.some(({ id }) => CURED_BY_ANOTHER_PORT.has(id)) ? await findFreePort(host) : undefined;

  function withOwnSteps(finding: ReportFinding): PlainFinding {
    const plain = plainFinding(language, finding);
    if (free?.kind === 'found' && CURED_BY_ANOTHER_PORT.has(finding.id))
      return { ...plain, steps: say.changePort(free.port).split('\n') };
    // Replace advice that says to run our CLI: a user with only the narraleaf.mcpb extension cannot run it.
    if (finding.id === 'studio.unrecognised')
      return { ...plain, steps: [extensionMessages[language].reinstall(clientName(app))] };
    const hasSteps = plain.steps.length > 0 && finding.id !== 'network.unreachable';
    return hasSteps ? plain : { ...plain, steps: [say.askForHelp] };
  }
  return plainLines(context, open.map(withOwnSteps)).join('\n');
}

function detailLine({ style }: Context, finding: ReportFinding): string {
  const about = clientNamesOf(finding).join(', ') || 'Studio';
  return `${style.mark(finding.status)} ${about}: ${finding.summary} [${finding.id}]`;
}
