import type { Finding } from '../finding.ts';
import type { JudgedClient } from '../judged-client.ts';
import { isUnconfigured } from '../clients/not-configured.ts';
import { alreadyReports, COVERS_ALL_FOLDERS } from '../same-cause.ts';

// A double click starts this program in the Downloads folder, but the user's agent works in the project that is open in
// Studio. So each agent app is also checked as if it were started in each open project.

export function fromOpenProjects(client: JudgedClient): JudgedClient[] {
  const { state, folders } = client;
  if (state.openProjects.length === 0 || isUnconfigured(client)) return [];
  return state.openProjects.flatMap((project) => {
    const here = folders.find(({ folderView }) => folderView === project.here);
    // For speed, keep just one other folder that can connect to Studio. An app's config can list thousands.
    const working = folders.find((each) => each !== here && each.works);
    return here
      ? [{ ...client, state: { ...state, ...project }, here, folders: working ? [here, working] : [here] }]
      : [];
  });
}

/**
 * Adds the findings made in Studio's open projects to those made in the current folder, leaving out duplicates. If a
 * duplicate is a failure in a project's own config, the finding that is kept becomes a failure too.
 */
export function withOpenProjects(own: readonly Finding[], inProjects: readonly Finding[]): Finding[] {
  const merged = [...own];
  for (const finding of inProjects.filter(({ id }) => !COVERS_ALL_FOLDERS.has(id))) {
    const index = merged.findIndex((each) => alreadyReports(each, finding));
    const known = merged[index];
    if (!known) merged.push(finding);
    else if (finding.status === 'fail' && isProjectScoped(finding)) merged[index] = { ...known, status: 'fail' };
  }
  return merged;
}

export function isProjectScoped({ scope }: Finding): boolean {
  return scope === 'project' || scope === 'local';
}
