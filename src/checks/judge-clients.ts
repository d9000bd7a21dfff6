import type { ClientState } from '../clients/observe.ts';
import { guarded } from './crash.ts';
import type { Evidence } from './evidence.ts';
import { checksAt, type Finding } from './finding.ts';
import { judgeFolders, type JudgedClient, type JudgedFolder } from './judged-client.ts';
import { fromOpenProjects, isOfFolder, withOpenProjects } from './scopes/open-projects.ts';
import { asFarAsConfirmed } from './unconfirmed.ts';

/**
 * Runs every check of the clients. A fault is found once for each client and folder that it affects, and `joinCauses`
 * merges those findings. `named` is true when the author asked about exactly these clients.
 */
export function judgeClients(states: readonly ClientState[], evidence: Evidence, named: boolean): Finding[] {
  const judgedClients: JudgedClient[] = [];
  const judge = (state: ClientState): Finding[] => {
    const client = judgeFolders(state, evidence);
    const found = findingsAbout(client);
    judgedClients.push(client);
    return found;
  };
  const findings = states.flatMap((state) => guarded(state.id, () => judge(state), state.id));
  return [...findings, ...checksAt('clients').flatMap((check) => check(judgedClients, named, evidence))];
}

/** Runs all checks of one client. The checks of the `working` stage are skipped if the client cannot connect. */
function findingsAbout(client: JudgedClient): Finding[] {
  const projects = fromOpenProjects(client);
  const isMainFileUnread = hasUnreadFile(client.everywhere);
  const faultsIn = (place: JudgedClient): Finding[] => [
    ...runStage('files', place),
    ...(isMainFileUnread ? [] : runStage('client', place)),
  ];
  const inProjects = projects.flatMap(faultsIn);
  const findings = withOpenProjects(faultsIn(client), inProjects);
  if (isMainFileUnread) return [...(client.here.works ? runStage('working', client) : []), ...findings];

  const isStopped =
    findings.some(({ status }) => status === 'fail') ||
    [...findings, ...inProjects].some(({ subject }) => subject?.stopsAllCalls);
  return isStopped ? findings : [...workingFindings(client, projects), ...findings];
}

/**
 * Runs the checks meant for a client that can connect. They run in full for one folder. For other projects that are
 * open in Studio and have their own server entry, only warnings and failures about the project's config are added.
 */
function workingFindings(client: JudgedClient, projects: readonly JudgedClient[]): Finding[] {
  const working = projects.filter(({ here }) => here.works);
  const first = client.here.works || client.everywhere.works ? client : (working[0] ?? client);
  const troubles = working
    .filter((place) => place !== first && place.here.best?.server.top.source.folder !== undefined)
    .flatMap((place) => runStage('working', place))
    .filter((finding) => isOfFolder(finding) && (finding.status === 'warn' || finding.status === 'fail'));
  return withOpenProjects(runStage('working', first), troubles);
}

function runStage(stage: 'files' | 'client' | 'working', client: JudgedClient): Finding[] {
  return checksAt(stage)
    .flatMap((check) => check(client))
    .map((finding) => asFarAsConfirmed(client.state.client, finding));
}

function hasUnreadFile({ folderView }: JudgedFolder): boolean {
  return folderView.damaged.some(({ source }) => !source.optional);
}
