import { isList, isObject, objectAt, valueAt, type Json } from '../../../../model/json.ts';
import { isWithin, pathsOf } from '../../../../platform/paths.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { VariableSyntax } from '../../../reading/variables.ts';
import { joinedTableAt } from '../../../settings/layers.ts';
import type { Source } from '../../../source.ts';
import { configDir, source, SYNTAX } from './files.ts';
import { settingsOf } from './settings.ts';

/** In a plugin's entry, Claude Code also expands the plugin's folders and the author's `user_config` answers. */
const VARIABLES: VariableSyntax = {
  pattern:
    /\$\{(?:(?<computed>CLAUDE_PLUGIN_\w+|CLAUDE_PROJECT_DIR|user_config\.[^}]+)|(?<name>\w+)(?::-(?<fallback>[^}]*))?)\}/g,
  unset: 'literal',
};

/** The servers of the plugins that are switched on: those installed from a marketplace, and those among the skills. */
export function pluginSources(reader: Reader, folder?: string): Source[] {
  const { host } = reader;
  const paths = pathsOf(host);
  const enabled = joinedTableAt(settingsOf(reader, folder), 'enabledPlugins');
  const records = objectAt(reader.settings(paths.join(configDir(host), 'plugins', 'installed_plugins.json')), [
    'plugins',
  ]);
  const holdsHere = (record: Json): boolean => {
    const project = valueAt(record, ['projectPath']);
    return typeof project !== 'string' || (folder !== undefined && isWithin(host, project, folder));
  };
  const installed = Object.entries(records).flatMap(([id, each]) => {
    const dir =
      enabled[id] === true ? valueAt((isList(each) ? each : [each]).find(holdsHere), ['installPath']) : undefined;
    return typeof dir === 'string' ? serversOf(reader, id.split('@')[0] ?? id, dir) : [];
  });

  const skills = paths.join(configDir(host), 'skills');
  const amongSkills = host.files.list(skills).flatMap((each) => {
    const { name } = reader.settings(manifestOf(reader, paths.join(skills, each)));
    const isOn = typeof name === 'string' && enabled[`${name}@skills-dir`] !== false;
    return isOn ? serversOf(reader, name, paths.join(skills, each)) : [];
  });
  return [...installed, ...amongSkills];
}

/** A plugin's manifest holds servers or names files of servers. Such a file may leave out the `mcpServers` key. */
function serversOf(reader: Reader, plugin: string, dir: string): Source[] {
  const manifest = manifestOf(reader, dir);
  const declared = reader.settings(manifest).mcpServers;
  const named = (isList(declared) ? declared : [declared]).filter((each) => typeof each === 'string');
  const files = ['.mcp.json', ...named].map((name) => pathsOf(reader.host).resolve(dir, name));
  return [...new Set([...files, ...(isObject(declared) ? [manifest] : [])])].map((file) => {
    const key = reader.settings(file, SYNTAX).mcpServers === undefined ? [] : ['mcpServers'];
    return source('plugin', file, { key, plugin, optional: true, variables: VARIABLES });
  });
}

function manifestOf({ host }: Reader, dir: string): string {
  return pathsOf(host).join(dir, '.claude-plugin', 'plugin.json');
}
