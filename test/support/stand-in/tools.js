import { CATALOGUE } from './catalogue.js';
import { filler } from './filler.js';
import { closedObject, string } from './schema.js';

const TAKE_NO_PROJECT = new Set(['agent_status', 'agent_guide', 'project_open', 'project_create']);
/**
 * Tool argument descriptions are padded to this length, so that the fake Studio's `tools/list` result is about as long
 * as the real Studio's (102,700 characters).
 */
const ARGUMENT_DESCRIPTION_LENGTH = 85;

export const BUILT_IN = CATALOGUE;

export const needsProject = (name) => !TAKE_NO_PROJECT.has(name);

/** `project.plugins` maps a plugin's id to its tool names. A tool named `list` is read-only; all others write. */
export function pluginToolsOf(project, blocked = []) {
  const flatten = (text) => text.replaceAll(/[.-]/g, '_');
  return Object.entries(project.plugins ?? {})
    .filter(([plugin]) => !blocked.includes(plugin))
    .flatMap(([plugin, tools]) =>
      tools.map((tool) => ({ name: `${flatten(plugin)}__${flatten(tool)}`, write: tool !== 'list', plugin })),
    )
    .sort(byName);
}

/** Lists the built-in tools, then the open projects' plugin tools, except those of the plugin ids in `blocked`. */
export function offeredTools(projects, blocked) {
  const all = projects.flatMap((project) => pluginToolsOf(project, blocked));
  return [...BUILT_IN, ...[...new Map(all.map((tool) => [tool.name, tool])).values()].sort(byName)];
}

export function schemaOf({ name, fields }) {
  return closedObject({ ...fields, ...(needsProject(name) ? { project: string } : {}) });
}

export function describeTool(tool) {
  const { name, write, length = 200 } = tool;
  const title = name.replaceAll('_', ' ');
  const schema = schemaOf(tool);
  const properties = Object.entries(schema.properties).map(([key, shape]) => [
    key,
    { ...shape, description: filler(`The ${key}.`, ARGUMENT_DESCRIPTION_LENGTH) },
  ]);
  return {
    name,
    title,
    description: filler(`Stands in for Studio's ${name}.`, length),
    inputSchema: { ...schema, properties: Object.fromEntries(properties) },
    annotations: { title, readOnlyHint: !write, destructiveHint: write, openWorldHint: false },
  };
}

function byName(a, b) {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}
