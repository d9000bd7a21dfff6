import type { Finding } from '../finding.ts';
import type { JudgedClient } from '../judged-client.ts';
import { isUnconfigured } from '../clients/not-configured.ts';
import { alreadyReports, COVERS_ALL_FOLDERS } from '../same-cause.ts';

// Each agent app is checked as if it were started in each project open in Studio, since the user's agent works there.
// This program's working folder is a poor guide: after a double click it is the Downloads folder.

export function fromOpenProjects(client: JudgedClient): JudgedClient[] {
  const { state, folders } = client;
  if (state.openProjects.length === 0 || isUnconfigured(client)) return [];
  return state.openProjects.flatMap((project) => {
    const here = folders.find(({ folderView }) => folderView === project.here);
    // A config can list thousands of folders. For speed, keep the open project and one other that can reach Studio.
    const working = folders.find((each) => each !== here && each.works);
    return here
      ? [{ ...client, state: { ...state, ...project }, here, folders: working ? [here, working] : [here] }]
      : [];
  });
}

/**
 * Adds the findings from Studio's open projects to the findings from the working folder (`own`). A duplicate is not
 * added, but if it is a failure in a project's config, the existing finding becomes a failure.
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
