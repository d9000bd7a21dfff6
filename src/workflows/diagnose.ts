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

/** A config file that looks half-written and changed within `FRESH_MS` is read again after waiting `SETTLE_MS`. */
const SETTLE_MS = 300;
const FRESH_MS = 5000;
/** The fix for these findings about an app's limits uses our relay, so it does not need Studio's executable. */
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
  /** The agent app that is running this command. That app is diagnosed even if it does not appear to be installed. */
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
  /** The config file given to `doctor --config`. It is checked in place of the known apps, and never gets a fix. */
  readonly file?: string;
  /** The agent apps named with `--client`. If there are none, all installed apps are diagnosed. */
  readonly clients?: readonly ClientId[];
  /** Studio's state from an earlier diagnosis. Passing it saves contacting Studio again. */
  readonly studio?: StudioState;
  /** Set to find Studio's executable even if nothing is wrong. Switching an app to Studio's stdio bridge needs it. */
  readonly needsExecutable?: boolean;
  /** The agent apps whose config files this command has just changed. The user is already told to restart them. */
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

/** Reads the agent apps' config files. If an app seems to be writing one just now, waits and reads them all again. */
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

/** Whether the agent app may be saving a config file right now: the file is empty or cut off, and has just changed. */
function mayBeMidWrite(host: Host, { here }: ClientState): boolean {
  return here.damaged.some(({ source, damage }) => {
    const age = host.now().getTime() - (host.files.info(source.target.file)?.modified.getTime() ?? 0);
    return (damage.cause === 'truncated' || damage.cause === 'empty') && age < FRESH_MS;
  });
}
