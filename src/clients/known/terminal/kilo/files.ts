import { objectAt, stringsAt, type JsonObject } from '../../../../model/json.ts';
import { STRICT_JSON } from '../../../../model/syntax.ts';
import type { Host } from '../../../../platform/host.ts';
import { inAppData, pathsOf } from '../../../../platform/paths.ts';
import { sourceMaker } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { layeredSettings } from '../../../settings/layers.ts';
import type { Source } from '../../../source.ts';
import { configFiles, type FamilyNames } from '../opencode-family/files.ts';

export const NAMES: FamilyNames = {
  id: 'kilo',
  stems: ['kilo', 'opencode'],
  dirs: ['.kilocode', '.kilo'],
  // Inside `.kilo` and `.kilocode`, a `.json` file overrides a `.jsonc` file. In other folders, Kilo prefers `.jsonc`.
  filesInDir: ['kilo.jsonc', 'kilo.json', 'opencode.jsonc', 'opencode.json'],
};

const oldSource = sourceMaker('kilo', STRICT_JSON, ['mcpServers']);

export function extensionDir(host: Host): string {
  return inAppData(host, 'Code', 'User', 'globalStorage', 'kilocode.kilo-code');
}

export const settingsOf = layeredSettings(({ host }, folder) => configFiles(NAMES, host, folder));

/**
 * Lists the MCP config files of Kilo's older editor extension. Kilo still loads them, at the lowest priority, except
 * that its CLI skips the user-level file.
 */
export function oldSources({ host, settings }: Reader, folder?: string): Source[] {
  const paths = pathsOf(host);
  const ofProject = folder === undefined ? [] : NAMES.dirs.map((name) => paths.join(folder, name, 'mcp.json'));
  return [
    oldSource('user', paths.join(extensionDir(host), 'settings', 'mcp_settings.json')),
    ...ofProject.map((file) => oldSource('project', file)),
  ].map((each) => {
    const servers = objectAt(settings(each.target.file, STRICT_JSON), each.key);
    const hides = (name: string): boolean => fromOldFormat(objectAt(servers, [name])).type === undefined;
    return { ...each, imported: true, optional: true, translate: fromOldFormat, hides };
  });
}

/** Converts a server entry from the format of Kilo's older extension. Returns `{}` for an entry that Kilo drops. */
function fromOldFormat(raw: JsonObject): JsonObject {
  const { type, url, command } = raw;
  const enabled = raw.disabled ? { enabled: false } : undefined;
  if (type === 'streamable-http' || type === 'sse') {
    return typeof url === 'string' ? { type: 'remote', url, headers: objectAt(raw, ['headers']), ...enabled } : {};
  }
  if (typeof command !== 'string') return {};
  const environment = objectAt(raw, ['env']);
  return { type: 'local', command: [command, ...stringsAt(raw, ['args'])], environment, ...enabled };
}
