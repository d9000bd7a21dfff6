import { valueAt, type Json, type KeyPath } from '../../../../model/json.ts';
import { STRICT_JSON, type Syntax } from '../../../../model/syntax.ts';
import { variable, type Host } from '../../../../platform/host.ts';
import { isSamePath, isWithin, pathsOf } from '../../../../platform/paths.ts';
import { pathFromVariable, sourceMaker, systemDir } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { Source } from '../../../source.ts';

const SYNTAX: Syntax = { ...STRICT_JSON, comments: true, invalidUtf8: true };
export const SETTINGS = '.gemini/settings.json';
export const source = sourceMaker('gemini', SYNTAX, ['mcpServers']);

export interface Setting {
  readonly target: Source['target'];
  readonly value: Json;
}

export function geminiHome(host: Host): string {
  return pathFromVariable(host, 'GEMINI_CLI_HOME') ?? host.home;
}

export function userPath(host: Host, name: string): string {
  return pathsOf(host).join(geminiHome(host), '.gemini', name);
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

export function userSource(host: Host): Source {
  return source('user', userPath(host, 'settings.json'));
}

export function projectSource(host: Host, folder: string): Source {
  return source('project', pathsOf(host).join(folder, SETTINGS), { folder });
}

/** From the weakest to the strongest. */
export function settingsFiles(reader: Reader, folder?: string): readonly Source[] {
  return reader.remembered(listSettingsFiles, folder);
}

function listSettingsFiles(reader: Reader, folder?: string): Source[] {
  const { host } = reader;
  const paths = pathsOf(host);
  const system =
    pathFromVariable(host, 'GEMINI_CLI_SYSTEM_SETTINGS_PATH') ?? paths.join(adminDir(host), 'settings.json');
  const defaults =
    pathFromVariable(host, 'GEMINI_CLI_SYSTEM_DEFAULTS_PATH') ?? paths.resolve(system, '..', 'system-defaults.json');
  // Only the working folder's own file is read, never a parent's.
  const project =
    folder === undefined || isSamePath(host, folder, geminiHome(host)) ? [] : [projectSource(host, folder)];
  return [source('system', defaults), userSource(host), ...project, source('system', system)];
}

/** A setting's value in each file that has it, from the weakest to the strongest. */
export function valuesOf(reader: Reader, path: KeyPath, folder?: string): Setting[] {
  return settingsFiles(reader, folder).flatMap(({ target }) => {
    const value = valueAt(reader.settings(target.file, SYNTAX), path);
    return value === undefined ? [] : [{ target, value }];
  });
}

/** Whether it trusts that folder or, with none given, any folder at all. The nearest rule wins. */
export function isTrusted(reader: Reader, folder?: string): boolean {
  const { host } = reader;
  const ofAll = trustOfAll(reader);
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

/** What a variable or a setting decides for every folder, if one does. */
export function trustOfAll(reader: Reader): boolean | undefined {
  const { host } = reader;
  const override = variable(host, 'GEMINI_CLI_TRUST_WORKSPACE');
  if (override === 'false' || variable(host, 'GEMINI_RESTRICTED_MODE') === 'true') return false;
  const isOff = valuesOf(reader, ['security', 'folderTrust', 'enabled']).at(-1)?.value === false;
  return override === 'true' || isOff ? true : undefined;
}
