import { folderMessages } from '../messages/commands/folder.ts';
import { EXIT, UserError } from '../model/exit.ts';
import { typedPath } from '../platform/terminal/typed-path.ts';
import { renderFolders, type FolderAnswer } from '../report/folder.ts';
import type { Result } from '../report/view.ts';
import { findStudioExecutable } from '../studio/install/executable.ts';
import { applicationFolders } from '../studio/install/application-folders.ts';
import { folderOf, onlyFor, predictPrompt, predictFolderAccess, type FolderRules } from '../studio/folder-rule.ts';
import type { Context } from './context.ts';
import { observeWithSpinner } from './observe-with-spinner.ts';

/** Studio lets an agent ask for access to at most this many folders in one tool call. */
const MAX_FOLDERS = 500;

/**
 * Runs the `folder` command, which says whether Studio lets an agent read these folders. We apply Studio's rules
 * ourselves, because asking Studio would open a dialog.
 */
export async function checkFolders(context: Context, typed: readonly string[]): Promise<Result> {
  const { host, profile } = context;
  const say = folderMessages[context.language];
  if (typed.some((path) => path.trim() === '')) throw new UserError('usage', say.emptyPath, EXIT.usage);

  const [studio, executable] = await Promise.all([
    observeWithSpinner(context, { bind: false }),
    findStudioExecutable(host),
  ]);
  const rules: FolderRules = {
    host,
    studioFolders: [profile.dir, ...applicationFolders(host, executable)],
    projects: studio.status?.projects ?? [],
    listed: studio.settings?.allowedImportRoots ?? [],
    fullAccess: studio.status?.fullAccess ?? studio.settings?.fullAccess ?? false,
  };
  const folders = typed.map((each) => {
    const path = typedPath(host, each);
    const folder = folderOf(host, path);
    const ruling = predictFolderAccess(rules, folder);
    return { path, exists: host.files.info(path) !== undefined, folder, ...ruling, onlyFor: onlyFor(rules, ruling) };
  });

  const asked = [...new Set(folders.filter(({ verdict }) => verdict === 'asks').map(({ folder }) => folder))];
  if (asked.length > MAX_FOLDERS) throw new UserError('too-many-folders', say.tooMany(MAX_FOLDERS), EXIT.usage);
  const answer: FolderAnswer = context.mask({
    folders,
    prompt: predictPrompt(rules, asked),
    projectFolders: studio.status?.projects.map(({ path }) => path),
  });
  return { exit: EXIT.ok, json: answer, text: renderFolders(context, answer) };
}
