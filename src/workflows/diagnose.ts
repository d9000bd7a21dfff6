import { bridgeUse } from '../checks/bridge-use.ts';
import { catchingCrash } from '../checks/crash.ts';
import type { Evidence } from '../checks/evidence.ts';
import type { Finding, FindingId } from '../checks/finding.ts';
import { judgeClients } from '../checks/judge-clients.ts';
import { judgeActivity, judgeStudio } from '../checks/judge-studio.ts';
import { joinCauses } from '../checks/same-cause.ts';
import type { ClientState } from '../clients/observe.ts';
import { doctorMessages } from '../messages/commands/doctor.ts';
import type { ClientId } from '../model/client-id.ts';
import type { Host } from '../platform/host.ts';
import { withClientFixes } from '../repairs/index.ts';
import { withStudioFixes } from '../repairs/studio.ts';
import { observeStudio, type StudioState } from '../studio/observe.ts';
import { readPluginFacts } from '../studio/plugin-state.ts';
import { findAppsWithoutFile, findOpenWithoutEntry } from './apps-in-use.ts';
import type { Context } from './context.ts';
import { printCheckStacks } from './debug.ts';
import { executableFor, gatherEvidence } from './evidence.ts';
import { observeOtherApp, observeSettledClients, type ObservedClients } from './observe-clients.ts';

/** Findings about an app's limits. Their fix is a switch to our relay, so it does not need Studio's executable. */
const ABOUT_LIMITS = new Set<FindingId>(['client.call-limit', 'client.tool-cap', 'client.result-limit']);

export interface Diagnosis {
  readonly studio: StudioState;
  readonly clients: readonly ClientState[];
  readonly evidence: Evidence;
  readonly findings: readonly Finding[];
}

interface Observation extends ObservedClients {
  readonly studio: StudioState;
  readonly evidence: Evidence;
  readonly appsInUse: Pick<Evidence, 'caller' | 'appsWithoutFile' | 'openWithoutEntry'>;
}

type Judgement = { ofStudio: Finding[]; ofClients: Finding[] };

type DiagnoseContext = Pick<Context, 'host' | 'profile' | 'caller'>;

export interface DiagnoseOptions extends Pick<Evidence, 'relayFails' | 'transportFlag'> {
  /** The config file given to `doctor --config`. It is checked in place of the known apps, and never gets a fix. */
  readonly file?: string;
  readonly clients?: readonly ClientId[];
  /** Studio's state from an earlier diagnosis. Passing it saves contacting Studio again. */
  readonly studio?: StudioState;
  /** Always search for Studio's executable. An app needs its path to connect to Studio over stdio. */
  readonly needsExecutable?: boolean;
  /** The agent apps whose config this command has just changed. Checks do not repeat the advice to restart them. */
  readonly changedClients?: readonly ClientId[];
}

/** Reads the state of Studio and the agent apps, runs all checks, and plans a fix for each fault. Writes nothing. */
export async function diagnose(context: DiagnoseContext, options: DiagnoseOptions = {}): Promise<Diagnosis> {
  const observed = await observe(context, options);
  const { ofStudio, ofClients } = judge(context.host, observed, options);
  const causes = joinCauses(ofClients);
  return planFixes(context.host, observed, { ofStudio, ofClients: causes }, options);
}

export function diagnoseWithSpinner(context: Context, options?: DiagnoseOptions): Promise<Diagnosis> {
  return context.terminal.busy(doctorMessages[context.language].checking, () => diagnose(context, options));
}

async function observe({ host, profile, caller }: DiagnoseContext, options: DiagnoseOptions): Promise<Observation> {
  const { clients: named = [], changedClients, file, relayFails, transportFlag } = options;
  const studio = options.studio ?? (await observeStudio(host, profile));
  const { clients, crashes } = file
    ? await observeOtherApp(host, studio.link, file)
    : await observeSettledClients(host, studio.link, named, caller?.id);
  const cachingHost = clients[0]?.reader.host ?? host;
  const gathered = await gatherEvidence(cachingHost, studio, clients, { withProcesses: !options.studio });
  const appsInUse = {
    caller,
    appsWithoutFile: file ? [] : findAppsWithoutFile(host, named),
    openWithoutEntry: namesApps(options) || caller ? [] : await findOpenWithoutEntry(host, clients, gathered.activity),
  };
  return { studio, clients, crashes, appsInUse, evidence: { ...gathered, changedClients, relayFails, transportFlag } };
}

function judge(host: Host, observed: Observation, options: DiagnoseOptions): Judgement {
  const { studio, clients, crashes, evidence, appsInUse } = observed;
  const { activity } = evidence;
  return {
    ofStudio: [
      ...catchingCrash('studio', () => judgeStudio(studio, bridgeUse(clients))),
      // Read Studio's plugin files inside `catchingCrash`, so that an exception does not abort the whole diagnosis.
      ...catchingCrash('plugins', () =>
        judgeActivity({ plugins: readPluginFacts(host, studio.profile, studio), activity, now: host.now() }),
      ),
    ],
    ofClients: [...judgeClients(clients, { ...evidence, ...appsInUse }, namesApps(options)), ...crashes],
  };
}

async function planFixes(
  host: Host,
  { studio, clients, evidence }: Observation,
  { ofStudio, ofClients }: Judgement,
  options: DiagnoseOptions,
): Promise<Diagnosis> {
  if (!options.file) {
    evidence = { ...evidence, executable: await executableToFix(host, clients, ofClients, options) };
    ofClients = withClientFixes(ofClients, evidence);
  }
  printCheckStacks(host, [...ofStudio, ...ofClients]);
  return { studio, clients, evidence, findings: [...withStudioFixes(ofStudio, studio), ...ofClients] };
}

function namesApps({ clients = [], file }: DiagnoseOptions): boolean {
  return clients.length > 0 || file !== undefined;
}

/**
 * Finds Studio's executable if a fix may need it to set up Studio's stdio bridge. The search can start a child process,
 * so it is skipped when nothing is wrong.
 */
async function executableToFix(
  host: Host,
  clients: readonly ClientState[],
  findings: readonly Finding[],
  { needsExecutable, relayFails }: DiagnoseOptions,
): Promise<string | undefined> {
  const hasProblem = findings.some(({ id, status }) => status !== 'ok' && status !== 'note' && !ABOUT_LIMITS.has(id));
  return hasProblem || needsExecutable || relayFails ? executableFor(host, clients) : undefined;
}
