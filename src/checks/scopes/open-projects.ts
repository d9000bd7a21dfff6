import type { Finding } from '../finding.ts';
import type { JudgedClient } from '../judged-client.ts';
import { isUnconfigured } from '../clients/not-configured.ts';
import { alreadyReports, COVERS_ALL_FOLDERS } from '../same-cause.ts';

// A double click runs this program in the Downloads folder, while the author's agent works in the project that Studio has
// open. So a client is also judged with each open project as its working folder, and this file merges the results.

/** For each project open in Studio, the client's state as if started in that project. Empty if it is unconfigured. */
export function fromOpenProjects(client: JudgedClient): JudgedClient[] {
  const { state, folders } = client;
  if (state.openProjects.length === 0 || isUnconfigured(client)) return [];
  return state.openProjects.flatMap((project) => {
    const here = folders.find(({ folderView }) => folderView === project.here);
    // A client can list thousands of folders. The checks need only one other folder in which its connection works.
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
    else if (finding.status === 'fail' && isOfFolder(finding)) merged[index] = { ...known, status: 'fail' };
  }
  return merged;
}

/** Whether a finding is about a file or an entry that holds for one folder only. */
export function isOfFolder({ scope }: Finding): boolean {
  return scope === 'project' || scope === 'local';
}
