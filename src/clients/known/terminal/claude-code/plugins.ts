import { isObject, objectAt, stringsAt, textAt, type Json, type JsonObject } from '../../../../model/json.ts';
import { isWithin, pathsOf } from '../../../../platform/paths.ts';
import { packedBundle, unpackedBundle } from '../../../mcpb.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { VariableSyntax } from '../../../reading/variables.ts';
import { joinedTableAt } from '../../../settings/layers.ts';
import type { Source } from '../../../source.ts';
import { configDir, source, SYNTAX } from './files.ts';
import { settingsOf } from './settings.ts';

const VARIABLES: VariableSyntax = {
  pattern:
    /\$\{(?:(?<computed>CLAUDE_PLUGIN_\w+|CLAUDE_PROJECT_DIR|user_config\.[^}]+)|(?<name>\w+)(?::-(?<fallback>[^}]*))?)\}/g,
  unset: 'literal',
};

const BUNDLE_NAME = /\.(?:mcpb|dxt)$/;

export function pluginSources(reader: Reader, folder?: string): Source[] {
  const { host } = reader;
  const paths = pathsOf(host);
  const enabled = joinedTableAt(settingsOf(reader, folder), 'enabledPlugins');
  const installs = reader.settings(paths.join(configDir(host), 'plugins', 'installed_plugins.json'));
  const appliesHere = (install: Json): boolean => {
    const project = textAt(install, ['projectPath']);
    return project === undefined || (folder !== undefined && isWithin(host, project, folder));
  };
  const installed = Object.entries(objectAt(installs, ['plugins'])).flatMap(([id, each]) => {
    const dir = enabled[id] === true ? textAt([each].flat().find(appliesHere), ['installPath']) : undefined;
    return dir === undefined ? [] : sourcesOfPlugin(reader, id, dir);
  });

  const skills = paths.join(configDir(host), 'skills');
  const amongSkills = host.files.list(skills).flatMap((each) => {
    const { name } = reader.settings(manifestFile(reader, paths.join(skills, each)));
    const isOn = typeof name === 'string' && enabled[`${name}@skills-dir`] !== false;
    return isOn ? sourcesOfPlugin(reader, `${name}@skills-dir`, paths.join(skills, each)) : [];
  });
  return [...installed, ...amongSkills];
}

/**
 * Finds where a Claude Code plugin lists MCP servers: in its manifest, in `.mcp.json`, or in bundles and files that the
 * manifest names. A file may list the servers at its top level, without the `mcpServers` key.
 */
function sourcesOfPlugin(reader: Reader, id: string, dir: string): Source[] {
  const [plugin = id] = id.split('@');
  const variables = { ...VARIABLES, values: { CLAUDE_PLUGIN_ROOT: dir } };
  const manifest = manifestFile(reader, dir);
  const declared = reader.settings(manifest).mcpServers;
  const named = [declared].flat().filter((each) => typeof each === 'string');
  const bundles = named.filter((name) => BUNDLE_NAME.test(name));
  const files = ['.mcp.json', ...named.filter((name) => !bundles.includes(name))].map((name) =>
    pathsOf(reader.host).resolve(dir, name),
  );
  const listed = [...new Set([...files, ...(isObject(declared) ? [manifest] : [])])].map((file) => {
    const key = reader.settings(file, SYNTAX).mcpServers === undefined ? [] : ['mcpServers'];
    return source('plugin', file, { key, plugin, optional: true, variables });
  });
  const bundled = bundles.flatMap((name) => {
    const unpacked = unpackedFolder(reader, id, name);
    const bundle =
      (unpacked === undefined ? undefined : unpackedBundle(reader, unpacked)) ??
      packedBundle(reader, pathsOf(reader.host).resolve(dir, name));
    return bundle ? [source('plugin', bundle.file, { ...bundle.reading, plugin, soleServer: bundle.name })] : [];
  });
  return [...listed, ...bundled];
}

/** Where Claude Code unpacked a plugin's `.mcpb` bundle. Undefined until it has installed or loaded the plugin. */
function unpackedFolder(reader: Reader, pluginId: string, bundleName: string): string | undefined {
  const { host } = reader;
  const cache = pathsOf(host).join(configDir(host), 'plugins', 'mcpb');
  const cachedAt = (record: JsonObject): string => textAt(record, ['cachedAt']) ?? '';
  const records = host.files
    .list(cache)
    .filter((name) => name.endsWith('.metadata.json'))
    .map((name) => reader.settings(pathsOf(host).join(cache, name)))
    .filter((record) => record.source === bundleName && stringsAt(record, ['pluginIds']).includes(pluginId));
  // Use the newest `.metadata.json`, because Claude Code keeps the old ones after a plugin update.
  const newest = records.toSorted((a, b) => cachedAt(a).localeCompare(cachedAt(b))).at(-1);
  return textAt(newest, ['extractedPath']);
}

function manifestFile({ host }: Reader, dir: string): string {
  return pathsOf(host).join(dir, '.claude-plugin', 'plugin.json');
}
