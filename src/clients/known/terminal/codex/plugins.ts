import { valueAt } from '../../../../model/json.ts';
import { STRICT_JSON } from '../../../../model/syntax.ts';
import { pathsOf } from '../../../../platform/paths.ts';
import { sourceMaker } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import { joinedTableAt, strongestAt } from '../../../settings/layers.ts';
import type { Block, Source } from '../../../source.ts';
import { isBefore } from '../../../version.ts';
import { settingsOf, userDir } from './files.ts';

const source = sourceMaker('codex', STRICT_JSON, ['mcpServers']);

/** The servers of each plugin that a config file names as `plugin@marketplace`, and does not switch off. */
export function pluginSources(reader: Reader, folder?: string): Source[] {
  const { host } = reader;
  const paths = pathsOf(host);
  const layers = settingsOf(reader, folder);
  return Object.keys(joinedTableAt(layers, 'plugins')).flatMap((plugin) => {
    const [, name, marketplace] = /^([\w.-]+)@([\w.-]+)$/.exec(plugin) ?? [];
    if (!name || !marketplace || strongestAt(layers, ['plugins', plugin, 'enabled'])?.value === false) return [];
    const cache = paths.join(userDir(host), 'plugins', 'cache', marketplace, name);
    const versions = host.files.list(cache).toSorted((a, b) => (isBefore(a, b) ? -1 : 1));
    const version = versions.includes('local') ? 'local' : versions.at(-1);
    if (version === undefined) return [];

    const named = reader.settings(paths.join(cache, version, '.codex-plugin', 'plugin.json')).mcpServers;
    const file = paths.resolve(cache, version, typeof named === 'string' ? named : '.mcp.json');
    const key = valueAt(reader.settings(file, STRICT_JSON), ['mcpServers']) === undefined ? [] : ['mcpServers'];
    const ignores = (server: string): Block | undefined => {
      const setting = strongestAt(layers, ['plugins', plugin, 'mcp_servers', server, 'enabled']);
      return setting?.value === false
        ? { reason: 'switched-off', file: setting.target.file, key: 'enabled' }
        : undefined;
    };
    return [source('plugin', file, { key, plugin, optional: true, ignores })];
  });
}
