import type { Json } from '../../../../model/json.ts';
import { STRICT_JSON, type Syntax } from '../../../../model/syntax.ts';
import { variable, type Host } from '../../../../platform/host.ts';
import { isSamePath, isWithin, pathsOf } from '../../../../platform/paths.ts';
import { clientFiles } from '../../../client-files.ts';
import { adminFiles, pathFromVariable, systemDir } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { layeredSettings, strongestAt } from '../../../settings/layers.ts';
import type { Source } from '../../../source.ts';

const SYNTAX: Syntax = { ...STRICT_JSON, comments: true, invalidUtf8: true };
export const SETTINGS = '.gemini/settings.json';
export const files = clientFiles('gemini', {
  syntax: SYNTAX,
  userDir: (host) => pathsOf(host).join(geminiHome(host), '.gemini'),
  userFile: 'settings.json',
  projectFile: SETTINGS,
  stopsOnDamagedProject: true,
});
export const { source, userPath, userSource } = files;

export const settingsOf = layeredSettings(settingsFiles);

export function geminiHome(host: Host): string {
  return pathFromVariable(host, 'GEMINI_CLI_HOME') ?? host.home;
}

export function adminDir(host: Host): string {
  return systemDir(host, {
    linux: '/etc/gemini-cli',
    darwin: '/Library/Application Support/GeminiCli',
    win32: 'gemini-cli',
  });
}

export function trustFile(host: Host): string {
  return pathFromVariable(host, 'GEMINI_CLI_TRUSTED_FOLDERS_PATH') ?? userPath(host, 'trustedFolders.json');
}

export function settingsFiles(reader: Reader, folder?: string): Source[] {
  const { host } = reader;
  const { defaults, system } = adminFiles(host, 'GEMINI_CLI', adminDir(host));
  // Gemini CLI reads project settings only from the working folder, never from a parent folder.
  const project =
    folder === undefined || isSamePath(host, folder, geminiHome(host)) ? [] : [files.projectSource(host, folder)];
  return [source('system', defaults), userSource(host), ...project, source('system', system)];
}

/**
 * Whether Gemini CLI trusts `folder`, going by the trust rule of the nearest enclosing folder. Without `folder`,
 * whether Gemini CLI trusts at least one folder.
 */
export function isTrusted(reader: Reader, folder?: string): boolean {
  const { host } = reader;
  const ofAll = trustForAllFolders(reader);
  if (ofAll !== undefined) return ofAll;
  const rules = Object.entries(reader.settings(trustFile(host)));
  const grants = (level: Json | undefined): boolean => level === 'TRUST_FOLDER' || level === 'TRUST_PARENT';
  if (folder === undefined) return rules.some(([, level]) => grants(level));
  const [nearest] = rules
    .filter(([path, level]) => {
      const covered = level === 'TRUST_PARENT' ? pathsOf(host).dirname(path) : path;
      return isWithin(host, host.files.realPath(covered), host.files.realPath(folder));
    })
    .sort(([a], [b]) => b.length - a.length);
  return grants(nearest?.[1]);
}

export function trustForAllFolders(reader: Reader): boolean | undefined {
  const { host } = reader;
  const override = variable(host, 'GEMINI_CLI_TRUST_WORKSPACE');
  if (override === 'false' || variable(host, 'GEMINI_RESTRICTED_MODE') === 'true') return false;
  const isOff = strongestAt(settingsOf(reader), 'security.folderTrust.enabled')?.value === false;
  return override === 'true' || isOff ? true : undefined;
}
