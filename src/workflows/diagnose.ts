import { setTimeout as sleep } from 'node:timers/promises';
import { bridgeUse } from '../checks/bridge-use.ts';
import { crashFinding, guarded } from '../checks/crash.ts';
import type { Evidence } from '../checks/evidence.ts';
import type { Finding, FindingId } from '../checks/finding.ts';
import { judgeClients } from '../checks/judge-clients.ts';
import { judgeActivity, judgeStudio } from '../checks/judge-studio.ts';
import { joinCauses } from '../checks/same-cause.ts';
import { CLIENT_IDS, clientOf } from '../clients/index.ts';
import { isInstalled, observeClient, readClientRegistry, type ClientState } from '../clients/observe.ts';
import { createReader, type Reader } from '../clients/reading/reader.ts';
import { doctorMessages } from '../messages/commands/doctor.ts';
import type { ClientId } from '../model/client-id.ts';
import type { StudioLink } from '../model/of-studio/link.ts';
import type { Host } from '../platform/host.ts';
import { withClientFixes } from '../repairs/index.ts';
import { withStudioFixes } from '../repairs/studio.ts';
import { observeStudio, type StudioState } from '../studio/observe.ts';
import { readPluginFacts } from '../studio/plugin-state.ts';
import { findAppsWithoutFile, findOpenWithoutEntry } from './apps-in-use.ts';
import type { Context } from './context.ts';
import { printCheckStacks } from './debug.ts';
import { executableFor, gatherEvidence } from './evidence.ts';

/** If a config looks half-written and is newer than `FRESH_MS`, it is read again after a pause of `SETTLE_MS`. */
const SETTLE_MS = 300;
const FRESH_MS = 5000;
/** Findings about a client's limits. Switching to the relay fixes them, so Studio's executable need not be found. */
const ABOUT_LIMITS = new Set<FindingId>(['client.call-limit', 'client.tool-cap', 'client.result-limit']);

export interface Diagnosis {
  readonly studio: StudioState;
  readonly clients: readonly ClientState[];
  readonly evidence: Evidence;
  readonly findings: readonly Finding[];
}

interface ObserveOptions {
  readonly reader?: Reader;
  readonly withMisplaced?: boolean;
  /** The client whose agent is running this command. It is diagnosed even if it does not appear to be installed. */
  readonly caller?: ClientId;
}

type ObservedClients = { clients: ClientState[]; crashes: Finding[] };

interface Observation extends ObservedClients {
  readonly studio: StudioState;
  readonly evidence: Evidence;
  readonly appsInUse: Pick<Evidence, 'caller' | 'appsWithoutFile' | 'openWithoutEntry'>;
}

type Judgement = { ofStudio: Finding[]; ofClients: Finding[] };

type DiagnoseContext = Pick<Context, 'host' | 'profile' | 'caller'>;

export interface DiagnoseOptions extends Pick<Evidence, 'relayFails' | 'transportFlag'> {
  /**
   * The file given to `doctor --config`: an unknown app's MCP config, checked instead of the clients and never fixed.
   */
  readonly file?: string;
  /** The clients that the author named. If there are none, all installed clients are diagnosed. */
  readonly clients?: readonly ClientId[];
  /** An earlier observation of Studio, which saves probing Studio again. */
  readonly studio?: StudioState;
  /** Find Studio's executable even if nothing is wrong, so that clients can be switched to Studio's stdio bridge. */
  readonly needsExecutable?: boolean;
  /** The clients whose files this run has just changed. */
  readonly changedClients?: readonly ClientId[];
}

/** Reads Studio's and the clients' state, runs all checks and attaches fixes to the findings. Writes nothing. */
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
      ...guarded('studio', () => judgeStudio(studio, { bridges: bridgeUse(clients) })),
      // Studio's plugin files are read inside `guarded`, so that a crash while reading them skips only these checks.
      ...guarded('plugins', () =>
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

/** Whether the user said which apps to check, with `--client` or `--config`. */
function namesApps({ clients = [], file }: DiagnoseOptions): boolean {
  return clients.length > 0 || file !== undefined;
}

async function observeOtherApp(host: Host, link: StudioLink, file: string): Promise<ObservedClients> {
  const reader = createReader(host);
  const { otherApp } = await import('../clients/other-app.ts');
  return { clients: [observeClient(reader, otherApp(reader, file, link), link, false)], crashes: [] };
}

/** Reads the clients' files, and reads them once more after a pause if a client seems to be writing one. */
async function observeSettledClients(
  host: Host,
  link: StudioLink,
  named: readonly ClientId[],
  caller?: ClientId,
): Promise<ObservedClients> {
  const registry = await readClientRegistry(host, namedOrAll(named).map(clientOf));
  const read = (): ObservedClients =>
    observeClients(host, link, named, { reader: createReader(host, registry), caller });
  const first = read();
  return first.clients.some((state) => mayBeMidWrite(host, state)) ? sleep(SETTLE_MS).then(read) : first;
}

export function observeClients(
  host: Host,
  link: StudioLink,
  named: readonly ClientId[] = [],
  { reader = createReader(host), withMisplaced = true, caller }: ObserveOptions = {},
): ObservedClients {
  const clients: ClientState[] = [];
  const crashes: Finding[] = [];
  for (const id of namedOrAll(named)) {
    try {
      if (named.length > 0 || id === caller || isInstalled(reader, clientOf(id)))
        clients.push(observeClient(reader, clientOf(id), link, withMisplaced));
    } catch (error) {
      crashes.push(crashFinding(id, error, id));
    }
  }
  return { clients, crashes };
}

function namedOrAll(named: readonly ClientId[]): ClientId[] {
  return CLIENT_IDS.filter((id) => named.length === 0 || named.includes(id));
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

/** Whether the client may be writing a file right now: the file is empty or cut off, and was changed a moment ago. */
function mayBeMidWrite(host: Host, { here }: ClientState): boolean {
  return here.damaged.some(({ source, damage }) => {
    const age = host.now().getTime() - (host.files.info(source.target.file)?.modified.getTime() ?? 0);
    return (damage.cause === 'truncated' || damage.cause === 'empty') && age < FRESH_MS;
  });
}
