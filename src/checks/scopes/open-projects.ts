import type { Finding } from '../finding.ts';
import type { JudgedClient } from '../judged-client.ts';
import { isUnconfigured } from '../clients/not-configured.ts';
import { alreadyReports, COVERS_ALL_FOLDERS } from '../same-cause.ts';

// Each agent app is checked as if it were started in each project that is open in Studio. The user's agent works there,
// whereas a double click starts this program in the Downloads folder.

export function fromOpenProjects(client: JudgedClient): JudgedClient[] {
  const { state, folders } = client;
  if (state.openProjects.length === 0 || isUnconfigured(client)) return [];
  return state.openProjects.flatMap((project) => {
    const here = folders.find(({ folderView }) => folderView === project.here);
    // An app's config can list thousands of folders. For speed, keep only one other folder that can reach Studio.
    const working = folders.find((each) => each !== here && each.works);
    return here
      ? [{ ...client, state: { ...state, ...project }, here, folders: working ? [here, working] : [here] }]
      : [];
  });
}

/**
 * Merges the findings for Studio's open projects into those for the current folder (`own`), without duplicates. A
 * project-level failure that duplicates a finding raises that finding's status to `fail`.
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
