import { setTimeout as sleep } from 'node:timers/promises';
import { bridgeUse } from '../checks/bridge-use.ts';
import { crashFinding, guarded } from '../checks/crash.ts';
import type { Evidence } from '../checks/evidence.ts';
import type { Finding, FindingId } from '../checks/finding.ts';
import { joinShared } from '../checks/join-shared.ts';
import { judgeClients } from '../checks/judge-clients.ts';
import { judgeActivity, judgeStudio } from '../checks/judge-studio.ts';
import { CLIENT_IDS, clientOf } from '../clients/index.ts';
import { isInstalled, observeClient, readClientRegistry, type ClientState } from '../clients/observe.ts';
import { createReader, type Reader } from '../clients/reading/reader.ts';
import type { ClientId } from '../model/client-id.ts';
import type { StudioLink } from '../model/of-studio/link.ts';
import type { Host } from '../platform/host.ts';
import { withClientFixes } from '../repairs/index.ts';
import { withStudioFixes } from '../repairs/studio.ts';
import { observeStudio, type StudioState } from '../studio/observe.ts';
import { readPluginFacts } from '../studio/plugin-state.ts';
import type { Context } from './context.ts';
import { printCheckStacks } from './debug.ts';
import { executableFor, executableInUse, gatherEvidence } from './evidence.ts';

/** How long a client may take to finish writing its file, and how fresh a file must be for that to be likely. */
const SETTLE_MS = 300;
const FRESH_MS = 5000;
/** An entry that has these connects, and only a cure by the bridge needs Studio's executable. */
const ABOUT_LIMITS = new Set<FindingId>(['client.call-limit', 'client.tool-cap']);

export interface Diagnosis {
  readonly studio: StudioState;
  readonly clients: readonly ClientState[];
  readonly evidence: Evidence;
  readonly findings: readonly Finding[];
}

export interface DiagnoseOptions {
  /** The clients that the author named. Without any, all that are installed. */
  readonly clients?: readonly ClientId[];
  /** What was already seen of Studio, to spare it another probe. */
  readonly studio?: StudioState;
  /** Look for Studio's executable even if nothing is wrong, because entries may be moved to the bridge. */
  readonly needsExecutable?: boolean;
}

/** Observes and judges. It changes nothing, and reads through `context.host`, which may show a plan's outcome. */
export async function diagnose(
  { host, profile }: Pick<Context, 'host' | 'profile'>,
  options: DiagnoseOptions = {},
): Promise<Diagnosis> {
  const studio = options.studio ?? (await observeStudio(host, profile));
  const named = options.clients ?? [];
  const registry = await readClientRegistry(host, (named.length > 0 ? named : CLIENT_IDS).map(clientOf));
  let { clients, crashes } = observeClients(host, studio.link, named, { reader: createReader(host, registry) });
  if (clients.some((state) => mayBeMidWrite(host, state))) {
    await sleep(SETTLE_MS);
    ({ clients, crashes } = observeClients(host, studio.link, named, { reader: createReader(host, registry) }));
  }
  const seen = await gatherEvidence(clients[0]?.reader.host ?? host, studio, clients);
  const ofClients = judgeClients(clients, seen, named.length > 0);
  const evidence = { ...seen, executable: await executableToFix(host, clients, ofClients, options) };

  const findings = [
    ...studioFindings(host, studio, clients, evidence),
    ...withoutGuesses([...joinShared(withClientFixes(ofClients, evidence)), ...crashes]),
  ];
  printCheckStacks(host, findings);
  return { studio, clients, evidence, findings };
}

/** `doctor --config`: Studio, and one file of an app that we have no rules for. Nothing in that file is repaired. */
export async function diagnoseFile(
  { host, profile }: Pick<Context, 'host' | 'profile'>,
  file: string,
): Promise<Diagnosis> {
  const studio = await observeStudio(host, profile);
  const reader = createReader(host);
  const { otherApp } = await import('../clients/other-app.ts');
  const clients = [observeClient(reader, otherApp(reader, file, studio.link), studio.link, false)];
  const evidence = await gatherEvidence(host, studio, clients);
  // The name that this app gives Studio is not known, so the log cannot say whether it has connected.
  const ofApp = judgeClients(clients, evidence, true).filter(({ id }) => id !== 'client.restart-needed');
  const findings = [...studioFindings(host, studio, clients, evidence), ...ofApp];
  printCheckStacks(host, findings);
  return { studio, clients, evidence, findings };
}

export function observeClients(
  host: Host,
  link: StudioLink,
  named: readonly ClientId[] = [],
  { reader = createReader(host), withMisplaced = true }: { reader?: Reader; withMisplaced?: boolean } = {},
): { clients: ClientState[]; crashes: Finding[] } {
  const clients: ClientState[] = [];
  const crashes: Finding[] = [];
  for (const id of CLIENT_IDS.filter((each) => named.length === 0 || named.includes(each))) {
    try {
      if (named.length > 0 || isInstalled(reader, clientOf(id)))
        clients.push(observeClient(reader, clientOf(id), link, withMisplaced));
    } catch (error) {
      crashes.push(crashFinding(id, error, id));
    }
  }
  return { clients, crashes };
}

function studioFindings(
  host: Host,
  studio: StudioState,
  clients: readonly ClientState[],
  { activity }: Evidence,
): Finding[] {
  return [
    ...guarded('studio', () => withStudioFixes(judgeStudio(studio, { bridges: bridgeUse(clients) }), studio)),
    ...guarded('plugins', () =>
      judgeActivity({ plugins: readPluginFacts(host, studio.profile, studio), activity, now: host.now() }),
    ),
  ];
}

/** Some fixes need the bridge. Finding Studio's executable can take a child process, so a healthy run does without. */
async function executableToFix(
  host: Host,
  clients: readonly ClientState[],
  findings: readonly Finding[],
  { needsExecutable }: DiagnoseOptions,
): Promise<string | undefined> {
  const hasProblem = findings.some(({ id, status }) => status !== 'ok' && status !== 'note' && !ABOUT_LIMITS.has(id));
  if (hasProblem || needsExecutable) return executableFor(host, clients);
  const offersBridge = findings.some((each) => each.id === 'client.call-limit' && each.details.cure === 'bridge');
  return offersBridge ? (executableInUse(clients) ?? executableFor(host, clients)) : undefined;
}

/** A client that could not be checked may be the one that is set up. */
function withoutGuesses(findings: Finding[]): Finding[] {
  const hasCrash = findings.some(({ id }) => id === 'check.crashed');
  return hasCrash ? findings.filter(({ id }) => id !== 'client.not-configured') : findings;
}

/** A file that is empty or cut off, and was touched a moment ago. */
function mayBeMidWrite(host: Host, { here }: ClientState): boolean {
  return here.damaged.some(({ source, damage }) => {
    const age = host.now().getTime() - (host.files.info(source.target.file)?.modified.getTime() ?? 0);
    return (damage.cause === 'truncated' || damage.cause === 'empty') && age < FRESH_MS;
  });
}
