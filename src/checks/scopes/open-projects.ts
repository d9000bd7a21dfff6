import type { Finding, FindingId } from '../finding.ts';
import type { JudgedClient } from '../judged-client.ts';
import { isUnconfigured } from '../clients/not-configured.ts';

// A double click runs this program in the Downloads folder, while the author's agent works in the project that Studio has
// open. So a client is also judged with each open project as its working folder, and this file merges the results.

/** Findings whose checks already cover every folder, so repeating them for each open project would duplicate them. */
const ACROSS_FOLDERS = new Set<FindingId>([
  'client.local-scope',
  'client.shadowed',
  'client.tools-hidden',
  'client.calls-refused',
]);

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
  for (const finding of inProjects.filter(({ id }) => !ACROSS_FOLDERS.has(id))) {
    const known = merged.findIndex((each) => covers(each, finding));
    const twin = merged[known];
    if (!twin) merged.push(finding);
    else if (finding.status === 'fail' && isOfFolder(finding)) merged[known] = { ...twin, status: 'fail' };
  }
  return merged;
}

/** Whether a finding is about a file or an entry that holds for one folder only. */
export function isOfFolder({ scope }: Finding): boolean {
  return scope === 'project' || scope === 'local';
}

/** Whether `known` already says what `finding` says: the same fault in the same file, for at least the same folders. */
function covers(known: Finding, finding: Finding): boolean {
  const keyOf = ({ id, file, details }: Finding): string =>
    JSON.stringify([id, file, { ...details, folders: undefined }]);
  const foldersOf = ({ details }: Finding): readonly string[] => ('folders' in details && details.folders) || [];
  return keyOf(known) === keyOf(finding) && foldersOf(finding).every((folder) => foldersOf(known).includes(folder));
}
