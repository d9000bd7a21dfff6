import { STRICT_JSON, type Syntax } from '../../../../model/syntax.ts';
import { variable, type Host } from '../../../../platform/host.ts';
import { inHome, isSamePath, pathsOf } from '../../../../platform/paths.ts';
import { findProgram } from '../../../../platform/processes/programs.ts';
import { clientFiles, keptByRepairs, withoutBorrowed } from '../../../client-files.ts';
import { pathFromVariable, sourceMaker } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { joinedListAt, layeredSettings } from '../../../settings/layers.ts';
import type { Source, UnreadFile } from '../../../source.ts';

const SHARED_SYNTAX: Syntax = { ...STRICT_JSON, comments: true, invalidUtf8: true };
export const PROGRAM = 'qodercli';
export const SETTINGS = '.qoder/settings.json';
export const LOCAL_SETTINGS = '.qoder/settings.local.json';

export const files = clientFiles('qoder', {
  syntax: { ...SHARED_SYNTAX, bom: true },
  userDir,
  userFile: 'settings.json',
  projectFile: SETTINGS,
});
export const { userPath, userSource } = files;
const shared = sourceMaker('qoder', SHARED_SYNTAX, ['mcpServers']);

export const settingsOf = layeredSettings((reader, folder) => withoutBorrowed(sources(reader, folder)));

/** Qoder's user config folder. The China edition's folder is chosen if it alone has a `settings.json`. */
export function userDir(host: Host): string {
  const paths = pathsOf(host);
  const home = pathFromVariable(host, 'QODER_CLI_HOME') ?? pathFromVariable(host, 'GEMINI_CLI_HOME') ?? host.home;
  const usual = pathFromVariable(host, 'QODER_CONFIG_DIR') ?? paths.join(home, '.qoder');
  const chinese = pathFromVariable(host, 'QODERCN_CONFIG_DIR') ?? inHome(host, '.qoder-cn');
  const candidates = variable(host, 'QODER_CONFIG_DIR') ? [] : [usual, chinese];
  return candidates.find((each) => host.files.info(paths.join(each, 'settings.json'))) ?? usual;
}

/** Lists Qoder's MCP config files. Qoder looks for project config only in the working folder, not in its parents. */
export function sources({ host }: Reader, folder?: string): Source[] {
  const user = userSource(host);
  if (folder === undefined) return [user];
  const projects = [
    files.projectSource(host, folder),
    shared('project', pathsOf(host).join(folder, '.mcp.json'), { folder, borrowed: true, optional: true }),
    files.projectSource(host, folder, LOCAL_SETTINGS),
  ];
  return [user, ...projects.filter(({ target }) => !isSamePath(host, target.file, user.target.file))];
}

/**
 * Lists the config files that MCP installers write but Qoder CLI ignores. Returns none if Qoder CLI is not installed,
 * because the files may then be meant for Qoder's IDE.
 */
export function unreadFiles({ host, mayHaveProgram }: Reader): UnreadFile[] {
  if (!host.files.info(userPath(host, 'settings.json')) && !(mayHaveProgram(PROGRAM) && findProgram(host, PROGRAM)))
    return [];
  const names = [SETTINGS, '.qoder.json', '.qoder/mcp.json', '.qodercli/settings.json'];
  return names.map((name) => keptByRepairs(files.source('user', inHome(host, name))));
}

export function trustedFolders(reader: Reader): string[] {
  return ['trustDirectories', 'additionalDirectories'].flatMap((key) =>
    joinedListAt(settingsOf(reader), ['permissions', key]),
  );
}
