import { refuse } from './refusal.js';
import { faultsIn } from './schema.js';
import { writeSwitch } from './status.js';
import { needsProject, offeredTools, pluginToolsOf, schemaOf } from './tools.js';

/** Validates a tool call in the same order as the real Studio. Returns `{code, text}` if the call is refused. */
export function refusalOf(studio, name, args) {
  const tool = offeredTools(studio.projects).find((each) => each.name === name);
  if (!tool) return unknownTool(name);
  const faults = faultsIn(args, schemaOf(tool)).slice(0, 8);
  if (faults.length > 0) return refuse('invalid_args', faults.join('; '), `Check ${name}'s inputSchema in tools/list.`);
  if (studio.settings.blockedPluginTools?.includes(tool.plugin)) {
    return refuse('unavailable', `The author switched off the agent tools of the plugin ${tool.plugin}.`);
  }
  if (tool.write && !studio.settings.allowWrites && !studio.settings.fullAccess) {
    return refuse(
      'writes_disabled',
      `${name} changes the project, and the author has not allowed agents to change projects.`,
      `Ask the author to turn on "${writeSwitch(studio.wording)}" in Studio's Settings > Agent access. Read tools keep working meanwhile.`,
    );
  }
  return needsProject(name) ? route(studio.projects, tool, args.project) : undefined;
}

function unknownTool(name) {
  return name.includes('__')
    ? refuse(
        'unknown_tool',
        `No project open in Studio has a plugin offering "${name}" - the plugin is not loaded in any open project.`,
      )
    : refuse('unknown_tool', `There is no tool called "${name}".`, 'Call tools/list for the tools this server offers.');
}

function route(projects, tool, named) {
  if (projects.length === 0) return refuse('no_workspace', 'No project is open in Studio.');
  if (tool.write && projects.length > 1 && !named) {
    return refuse(
      'no_workspace',
      `${tool.name} changes a project, and ${projects.length} projects are open in Studio; a write must say which one it is for.`,
    );
  }
  const project = named ? projects.find((each) => each.path === named) : projects.at(-1);
  return project ? gate(project, tool) : refuse('no_workspace', 'That project is not open in Studio.');
}

function gate(project, { name, write, plugin }) {
  if (write && project.untrusted) {
    return refuse('untrusted', `${project.path} is not trusted in Studio, so agents may read it but not change it.`);
  }
  if (plugin && !pluginToolsOf(project).some((each) => each.name === name)) {
    return refuse(
      'unknown_tool',
      `The plugin ${plugin} is not loaded in ${project.name}, so ${name} is not available there.`,
    );
  }
  if (!write) return undefined;
  if (project.paused) return refuse('paused', "The author paused the agent from Studio's status bar.");
  if (project.liveSession) {
    return refuse(
      'live_session',
      'A Team live session is running in this project, so agent writes would race the room.',
    );
  }
  return project.frozen
    ? refuse('frozen', 'The project is not accepting changes right now (the author froze the project).')
    : undefined;
}
