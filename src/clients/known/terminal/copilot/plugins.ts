import { isObject, itemsAt, valueAt } from '../../../../model/json.ts';
import { pathsOf } from '../../../../platform/paths.ts';
import { sourceMaker } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { joinedTableAt } from '../../../settings/layers.ts';
import type { Source } from '../../../source.ts';
import { SETTINGS_SYNTAX, settingsOf, userPath } from './settings.ts';

const MANIFESTS = ['plugin.json', '.plugin/plugin.json', '.github/plugin/plugin.json', '.claude-plugin/plugin.json'];
const source = sourceMaker('copilot', SETTINGS_SYNTAX, ['mcpServers']);

export function pluginSources(reader: Reader, folder?: string): Source[] {
  const paths = pathsOf(reader.host);
  const installed = itemsAt(reader.settings(userPath(reader.host, 'config.json')), ['installedPlugins']);
  const switches = joinedTableAt(settingsOf(reader, folder), 'enabledPlugins');
  return installed.filter(isObject).flatMap(({ name, marketplace, enabled, cache_path: dir }) => {
    if (typeof name !== 'string' || typeof dir !== 'string') return [];
    const id = typeof marketplace === 'string' && marketplace ? `${name}@${marketplace}` : name;
    if ((valueAt(switches, [id]) ?? enabled) === false) return [];
    const declared = MANIFESTS.flatMap((manifest) => {
      const { mcpServers } = reader.settings(paths.join(dir, manifest));
      if (typeof mcpServers === 'string') return [mcpServers];
      return isObject(mcpServers) ? [manifest] : [];
    });
    const files = ['.mcp.json', 'mcp.json', '.github/mcp.json', ...declared].map((each) => paths.resolve(dir, each));
    return [...new Set(files)].map((file) => source('plugin', file, { plugin: name, optional: true }));
  });
}
