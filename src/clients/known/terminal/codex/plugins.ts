import { textAt, type JsonObject } from '../../../../model/json.ts';
import { STRICT_JSON } from '../../../../model/syntax.ts';
import { pathsOf } from '../../../../platform/paths.ts';
import { sourceMaker } from '../../../places.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { VariableSyntax } from '../../../reading/variables.ts';
import { joinedTableAt, strongestAt } from '../../../settings/layers.ts';
import type { Block, Source } from '../../../source.ts';
import { isBefore } from '../../../version.ts';
import { settingsOf, userDir } from './files.ts';

const source = sourceMaker('codex', STRICT_JSON, ['mcpServers']);

/** Codex reads a plugin in the agent-plugins.org format if the `$schema` in its `plugin.json` starts with this URL. */
const AGENT_PLUGINS_SCHEMA = 'https://agent-plugins.org/schemas/';
const AGENT_PLUGINS_VARIABLES: VariableSyntax = {
  pattern: /\$\{(?<computed>PLUGIN_ROOT|PLUGIN_DATA)\}/g,
  unset: 'literal',
};

type ServerList = { readonly file: string } & Pick<Source, 'variables' | 'startsIn'>;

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

    const root = paths.join(cache, version);
    const { file, ...reading } = agentPluginList(reader, root) ?? codexPluginList(reader, root);
    const key = reader.settings(file, STRICT_JSON).mcpServers === undefined ? [] : ['mcpServers'];
    const ignores = (server: string): Block | undefined => {
      const setting = strongestAt(layers, ['plugins', plugin, 'mcp_servers', server, 'enabled']);
      if (setting?.value !== false) return undefined;
      return { reason: 'switched-off', file: setting.target.file, key: 'enabled' };
    };
    return [source('plugin', file, { ...reading, key, plugin, optional: true, ignores })];
  });
}

/** Finds the MCP config file of the plugin in folder `root`, which may be named in `.codex-plugin/plugin.json`. */
function codexPluginList(reader: Reader, root: string): ServerList {
  const paths = pathsOf(reader.host);
  const named = reader.settings(paths.join(root, '.codex-plugin', 'plugin.json')).mcpServers;
  return {
    file: paths.resolve(root, typeof named === 'string' ? named : '.mcp.json'),
    startsIn: ({ cwd }) => (typeof cwd === 'string' ? paths.resolve(root, cwd) : undefined),
  };
}

/** Finds the MCP config of a plugin in the agent-plugins.org format. Its servers start in its folder by default. */
function agentPluginList(reader: Reader, root: string): ServerList | undefined {
  const paths = pathsOf(reader.host);
  const schema = textAt(reader.settings(paths.join(root, 'plugin.json')), ['$schema']);
  if (!schema?.startsWith(AGENT_PLUGINS_SCHEMA)) return undefined;
  function startsIn({ command, cwd }: JsonObject): string | undefined {
    if (command === undefined) return undefined;
    return typeof cwd === 'string' ? paths.resolve(root, cwd.replace('${PLUGIN_ROOT}', '.')) : root;
  }
  const variables = { ...AGENT_PLUGINS_VARIABLES, values: { PLUGIN_ROOT: root } };
  return { file: paths.join(root, 'mcp.json'), variables, startsIn };
}
