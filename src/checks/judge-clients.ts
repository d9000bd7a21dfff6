import type { Client, ClientRule } from '../clients/client.ts';
import type { ClientState } from '../clients/observe.ts';
import { catchingCrash } from './crash.ts';
import type { Evidence } from './evidence.ts';
import { checksAt, type Finding } from './finding.ts';
import { hasUnreadableRequiredFile, judgeFolders, type JudgedClient } from './judged-client.ts';
import { fromOpenProjects, isProjectScoped, withOpenProjects } from './scopes/open-projects.ts';

/**
 * Runs every check on the clients. A fault is reported once for each client and folder that it affects; the duplicates
 * are merged later. `named` is true if the user chose which clients to check.
 */
export function judgeClients(states: readonly ClientState[], evidence: Evidence, named: boolean): Finding[] {
  const judgedClients: JudgedClient[] = [];
  const judge = (state: ClientState): Finding[] => {
    const client = judgeFolders(state, evidence);
    const found = findingsAbout(client);
    judgedClients.push(client);
    return found;
  };
  const findings = states.flatMap((state) => catchingCrash(state.id, () => judge(state), state.id));
  return [...findings, ...checksAt('clients').flatMap((check) => check(judgedClients, named, evidence))];
}

function findingsAbout(client: JudgedClient): Finding[] {
  const projects = fromOpenProjects(client);
  const isMainFileUnreadable = hasUnreadableRequiredFile(client.everywhere.folderView);
  const faultsIn = (place: JudgedClient): Finding[] => [
    ...runStage('files', place),
    ...(isMainFileUnreadable ? [] : runStage('client', place)),
  ];
  const inProjects = projects.flatMap(faultsIn);
  const findings = withOpenProjects(faultsIn(client), inProjects);
  if (isMainFileUnreadable) return [...(client.here.works ? runStage('working', client) : []), ...findings];

  const isStopped =
    findings.some(({ status }) => status === 'fail') ||
    [...findings, ...inProjects].some(({ subject }) => subject?.stopsAllCalls);
  return isStopped ? findings : [...workingFindings(client, projects), ...findings];
}

/**
 * Runs the checks that matter once a client can connect, such as its timeouts. Results rarely differ by project, so
 * only one project is reported in full. Other open projects add only the problems in their own config files.
 */
function workingFindings(client: JudgedClient, projects: readonly JudgedClient[]): Finding[] {
  const working = projects.filter(({ here }) => here.works);
  const first = client.here.works || client.everywhere.works ? client : (working[0] ?? client);
  const troubles = working
    .filter((place) => place !== first && place.here.best?.server.top.source.folder !== undefined)
    .flatMap((place) => runStage('working', place))
    .filter((finding) => isProjectScoped(finding) && (finding.status === 'warn' || finding.status === 'fail'));
  return withOpenProjects(runStage('working', first), troubles);
}

function runStage(stage: 'files' | 'client' | 'working', client: JudgedClient): Finding[] {
  return checksAt(stage)
    .flatMap((check) => check(client))
    .map((finding) => warnIfUnconfirmed(client.state.client, finding));
}

function warnIfUnconfirmed({ unconfirmed = [] }: Client, finding: Finding): Finding {
  const rule = ruleBehind(finding);
  return finding.status === 'fail' && rule && unconfirmed.includes(rule) ? { ...finding, status: 'warn' } : finding;
}

function ruleBehind(finding: Finding): ClientRule | undefined {
  if (finding.subject?.server?.top.source.isExtension) return 'extensions';
  if (finding.id === 'client.shadowed') return 'precedence';
  if (finding.id === 'client.entry-misplaced' && finding.details.problem === 'file') return 'files';
  return finding.id === 'client.disabled' && finding.details.reason === 'switched-off' ? 'switch' : undefined;
}
