import { objectAt, stringsAt, valueAt, type JsonObject } from '../../../../model/json.ts';
import { STRICT_JSON, type Syntax } from '../../../../model/syntax.ts';
import { repositoryOf } from '../../../../platform/git.ts';
import { variable, type Host } from '../../../../platform/host.ts';
import { inHome, pathsOf } from '../../../../platform/paths.ts';
import { pathFromVariable, repositoryFolders, sourceMaker, systemDir } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';

export const SYNTAX: Syntax = { ...STRICT_JSON, bom: true, empty: true, invalidUtf8: true };

export const source = sourceMaker('claude-code', SYNTAX, ['mcpServers']);

export function managedDir(host: Host): string {
  return systemDir(host, {
    linux: '/etc/claude-code',
    darwin: '/Library/Application Support/ClaudeCode',
    win32: `${variable(host, 'ProgramFiles') ?? 'C:\\Program Files'}\\ClaudeCode`,
  });
}

export function userFile(host: Host): string {
  const paths = pathsOf(host);
  const legacy = paths.join(configDir(host), '.config.json');
  if (host.files.info(legacy)) return legacy;
  return paths.join(pathFromVariable(host, 'CLAUDE_CONFIG_DIR') ?? host.home, '.claude.json');
}

/**
 * The key under which `projects` in `.claude.json` holds a folder's settings. It is the path of the main checkout of
 * the folder's git repository, or of the folder itself outside a repository, written with forward slashes.
 */
export function projectKey(host: Host, folder: string): string {
  const real = pathsOf(host).resolve(host.files.realPath(folder));
  return withForwardSlashes(host, repositoryOf(host, real)?.mainRoot ?? real);
}

/** Flips the case of a Windows path's drive letter. VS Code starts programs in `c:\`, but a terminal in `C:\`. */
export function otherDriveCase(host: Host, key: string): string | undefined {
  if (host.platform !== 'win32' || !/^[a-z]:/i.test(key)) return undefined;
  const drive = key.charAt(0);
  return (drive === drive.toUpperCase() ? drive.toLowerCase() : drive.toUpperCase()) + key.slice(1);
}

function withForwardSlashes(host: Host, folder: string): string {
  return host.platform === 'win32' ? folder.replaceAll('\\', '/') : folder;
}

export function projectsOf(reader: Reader): JsonObject {
  return objectAt(reader.settings(userFile(reader.host), SYNTAX), ['projects']);
}

/**
 * Lists the project folders recorded in `.claude.json`, of which there can be 10,000: all of them (`keys`), those that
 * define MCP servers, and those that disable MCP servers.
 */
export function folderRecords(
  reader: Reader,
): Record<'keys' | 'withServers' | 'withDisabledServers', readonly string[]> {
  const projects = projectsOf(reader);
  const keys = Object.keys(projects);
  return {
    keys,
    withServers: keys.filter((key) => Object.keys(objectAt(projects, [key, 'mcpServers'])).length > 0),
    withDisabledServers: keys.filter((key) => stringsAt(projects, [key, 'disabledMcpServers']).length > 0),
  };
}

export function projectRecord(reader: Reader, folder: string): JsonObject {
  return objectAt(projectsOf(reader), [projectKey(reader.host, folder)]);
}

export function projectSettingsFiles(host: Host, folder: string): string[] {
  const inside = (each: string, name: string): string => pathsOf(host).join(each, '.claude', name);
  // Claude Code also reads the `settings.local.json` of the git repository's main checkout, even from a worktree.
  const personal = [folder, projectKey(host, folder)].map((each) => inside(each, 'settings.local.json'));
  return [inside(folder, 'settings.json'), ...new Set(personal)];
}

/** Whether the user told Claude Code to trust `folder`, or a parent folder in the same git checkout. */
export function isTrustedInside(reader: Reader, folder: string): boolean {
  const { host } = reader;
  return repositoryFolders(host, folder).some(
    (each) => valueAt(projectsOf(reader), [withForwardSlashes(host, each), 'hasTrustDialogAccepted']) === true,
  );
}

export function configDir(host: Host): string {
  return pathFromVariable(host, 'CLAUDE_CONFIG_DIR') ?? inHome(host, '.claude');
}
