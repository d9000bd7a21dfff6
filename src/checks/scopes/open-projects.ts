import type { Finding } from '../finding.ts';
import type { JudgedClient } from '../judged-client.ts';
import { isUnconfigured } from '../clients/not-configured.ts';
import { alreadyReports, COVERS_ALL_FOLDERS } from '../same-cause.ts';

// The user's agent works in the projects that are open in Studio, so we check each agent app from those folders. Our
// own working folder may be unrelated: it is often Downloads when the user double-clicks this program.

export function fromOpenProjects(client: JudgedClient): JudgedClient[] {
  const { state, folders } = client;
  if (state.openProjects.length === 0 || isUnconfigured(client)) return [];
  return state.openProjects.flatMap((project) => {
    const here = folders.find(({ folderView }) => folderView === project.here);
    // For speed, check only the open project and one other folder where the client works. A config can list thousands.
    const working = folders.find((each) => each !== here && each.works);
    return here
      ? [{ ...client, state: { ...state, ...project }, here, folders: working ? [here, working] : [here] }]
      : [];
  });
}

/**
 * Merges the findings for Studio's open projects into those for the working folder (`own`), dropping duplicates. If a
 * duplicate has status `fail` and concerns a project's config, the finding that is kept gets status `fail` too.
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
