import { objectAt, valueAt, type JsonObject } from '../../../../model/json.ts';
import { STRICT_JSON, TOML } from '../../../../model/syntax.ts';
import { repositoryOf } from '../../../../platform/git.ts';
import { variable } from '../../../../platform/host.ts';
import { inHome, isSamePath, pathsOf } from '../../../../platform/paths.ts';
import { clientFiles } from '../../../client-files.ts';
import { repositoryFolders, sourceMaker } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { Source } from '../../../source.ts';

export const PROJECT_FILE = '.grok/config.toml';
const OFF = /^(?:0|false|off|no)$/i;

export const files = clientFiles('grok', {
  syntax: TOML,
  key: ['mcp_servers'],
  userDir: '.grok',
  dirVariable: 'GROK_HOME',
  userFile: 'config.toml',
  projectFile: PROJECT_FILE,
});
export const { userDir, source, userPath, userSource } = files;
export const otherAppSource = sourceMaker('grok', STRICT_JSON, ['mcpServers']);

export function sources(reader: Reader, folder?: string): Source[] {
  const { host } = reader;
  const paths = pathsOf(host);
  const user = userSource(host);
  const folders = repositoryFolders(host, folder);
  const here = folders.slice(-1).filter((each) => !isSamePath(host, each, host.home));
  const claudeFile = inHome(host, '.claude.json');
  const shared = folders.map((each) => otherAppSource('project', paths.join(each, '.mcp.json'), { folder: each }));
  const cursor = [
    otherAppSource('user', inHome(host, '.cursor', 'mcp.json')),
    ...here.map((each) => otherAppSource('project', paths.join(each, '.cursor', 'mcp.json'), { folder: each })),
  ];
  const claude = [
    otherAppSource('user', claudeFile),
    ...folders
      .slice(-1)
      .map((each) => otherAppSource('local', claudeFile, { key: ['projects', each, 'mcpServers'], folder: each })),
  ];
  const others = [
    ...(hasImportedClaudeConfig(reader) ? [] : shared),
    ...(readsOtherApp(reader, 'cursor', 'mcps') ? cursor : []),
    ...(readsOtherApp(reader, 'claude', 'mcps') && !hasImportedClaudeConfig(reader) ? claude : []),
  ];
  return [
    ...others.map((each) => ({ ...each, borrowed: true, imported: true, optional: true })),
    source('system', userPath(host, 'managed_config.toml')),
    user,
    ...folders
      .map((each) => files.projectSource(host, each))
      .filter(({ target }) => !isSamePath(host, target.file, user.target.file)),
  ];
}

function userConfig({ host, settings }: Reader): JsonObject {
  return settings(userPath(host, 'config.toml'), TOML);
}

export function readsOtherApp(reader: Reader, app: string, part: 'mcps' | 'skills'): boolean {
  const override = variable(reader.host, `GROK_${app}_${part}_ENABLED`.toUpperCase());
  return override ? !OFF.test(override) : valueAt(userConfig(reader), ['compat', app, part]) !== false;
}

/** Whether Grok has offered to import Claude Code's config. After that offer, Grok stops reading Claude's files. */
export function hasImportedClaudeConfig(reader: Reader): boolean {
  return valueAt(userConfig(reader), ['claude_compat', 'imported']) === true;
}

export function trustRecords({ host, settings }: Reader): JsonObject {
  return objectAt(settings(userPath(host, 'trusted_folders.toml'), TOML), ['folders']);
}

/**
 * Whether Grok trusts `folder`. Trust extends to subfolders in the same repository. The home folder is always trusted.
 */
export function isTrusted(reader: Reader, folder: string): boolean {
  const { host } = reader;
  const override = variable(host, 'GROK_FOLDER_TRUST');
  if (override ? OFF.test(override) : valueAt(userConfig(reader), ['folder_trust', 'enabled']) === false) return true;
  const real = host.files.realPath(folder);
  const covering = [repositoryOf(host, real)?.mainRoot ?? real, ...repositoryFolders(host, real)];
  const trusted = Object.entries(trustRecords(reader)).filter(([, record]) => valueAt(record, ['trusted']) === true);
  return (
    isSamePath(host, folder, host.home) ||
    trusted.some(([path]) => covering.some((each) => isSamePath(host, path.replace(/^\\\\\?\\/, ''), each)))
  );
}
