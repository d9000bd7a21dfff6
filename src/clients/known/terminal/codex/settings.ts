import { textAt, valueAt } from '../../../../model/json.ts';
import { TOML } from '../../../../model/syntax.ts';
import { inHome, pathsOf } from '../../../../platform/paths.ts';
import type { ContainerOrWsl, RefusedSetting } from '../../../client.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { Server } from '../../../resolving/server.ts';
import { locationOf, strongestAt } from '../../../settings/layers.ts';
import type { Block } from '../../../source.ts';
import { isBefore } from '../../../version.ts';
import { settingsOf, systemFile } from './files.ts';

const BUILT_IN_PROVIDERS = /^(?:openai|oss|ollama|lmstudio|amazon-bedrock)/;
const FILE_SETTINGS = ['model_instructions_file', 'model_catalog_json'];
/** The first Codex version that we saw reject the obsolete settings `profile` and `approval_policy = "untrusted"`. */
const REFUSES_RETIRED_SINCE = '0.177.3';
const WSL_SETTING = ['desktop', 'runCodexInWindowsSubsystemForLinux'];

export function refusedSetting(
  reader: Reader,
  version: string | undefined,
  folder?: string,
): RefusedSetting | undefined {
  const { host } = reader;
  const paths = pathsOf(host);
  const layers = settingsOf(reader, folder);
  const refused = (
    key: string,
    test: (value: string, file: string) => boolean,
    unconfirmed = false,
  ): RefusedSetting[] => {
    const { value, target } = strongestAt(layers, [key]) ?? {};
    if (!target || typeof value !== 'string' || !test(value, target.file)) return [];
    // Mark a bad setting in a project's config as unconfirmed (a warning): some Codex versions may ignore it there.
    return [{ target, key, unconfirmed: unconfirmed || target.scope === 'project' }];
  };
  const isMissing = (value: string, file: string): boolean =>
    !host.files.info(/^~[/\\]/.test(value) ? inHome(host, value.slice(2)) : paths.resolve(paths.dirname(file), value));
  const isUnknown = (name: string): boolean =>
    !BUILT_IN_PROVIDERS.test(name) && !strongestAt(layers, ['model_providers', name]);
  const mayAcceptRetired = version === undefined || isBefore(version, REFUSES_RETIRED_SINCE);
  return [
    ...FILE_SETTINGS.flatMap((key) => refused(key, isMissing)),
    ...refused('model_provider', isUnknown),
    ...refused('profile', () => true, mayAcceptRetired),
    ...refused('approval_policy', (value) => value === 'untrusted', mayAcceptRetired),
  ][0];
}

/**
 * Returns the reason if an administrator's `requirements.toml` forbids this server. That file lists the MCP servers
 * that Codex may use, and may require a given URL or command for each.
 */
export function requirementsBlock(reader: Reader, { name, entry }: Server): Block | undefined {
  const file = systemFile(reader.host, 'requirements.toml');
  const allowed = valueAt(reader.settings(file, TOML), ['mcp_servers']);
  if (allowed === undefined) return undefined;
  const block: Block = { reason: 'policy', file, key: 'mcp_servers' };
  if (valueAt(allowed, [name]) === undefined) return block;
  const differs = (key: string, actual: string | undefined): boolean => {
    const wanted = textAt(allowed, [name, 'identity', key]);
    return wanted !== undefined && wanted !== actual;
  };
  const wrapper = entry.kind === 'http' ? entry.wrapper : undefined;
  const url = entry.kind === 'http' && !wrapper ? entry.url : undefined;
  const command = entry.kind === 'stdio' ? entry.command : wrapper?.launch.command;
  return differs('url', url) || differs('command', command) ? { ...block, unconfirmed: true } : undefined;
}

/**
 * Finds the setting that makes the Codex app for Windows run its agent in WSL, where 127.0.0.1 does not reach Studio.
 * Returns undefined if WSL's networking mode, such as `mirrored`, shares that address with Windows.
 */
export function runsInWsl(reader: Reader): ContainerOrWsl | undefined {
  const setting = reader.host.platform === 'win32' ? strongestAt(settingsOf(reader), WSL_SETTING) : undefined;
  if (setting?.value !== true) return undefined;
  const wslConfig = reader.text(inHome(reader.host, '.wslconfig')) ?? '';
  if (/^\s*networkingMode\s*=\s*(?:mirrored|virtioproxy|consomme)\b/im.test(wslConfig)) return undefined;
  return { where: 'wsl', ...locationOf(setting) };
}
