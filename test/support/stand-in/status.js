import { pluginToolsOf } from './tools.js';

const ASKS =
  'For a file anywhere else, Studio asks the author to allow its folder; call request_folder_access first for a big import.';

/**
 * The text of `agent_status`. `wording` picks the Studio release to imitate: `new`, `old` (mentions neither project
 * trust nor full access) or `oldest` (does not mention plugin tools either).
 */
export function statusText({ settings, projects, wording }) {
  return [
    projects.length === 0
      ? 'No project is open in Studio. Call project_open with a project directory, or project_create to start a new one.'
      : `Open projects (${projects.length}):`,
    ...projects.flatMap((project) => projectLines(project, settings, wording)),
    projects.length > 1 && 'More than one project is open: pass `project` (its path) to every workspace tool.',
    settings.allowWrites || settings.fullAccess
      ? 'Write access: on.'
      : `Write access: OFF. Read tools work; every write is refused until the author turns on "${writeSwitch(wording)}" in Studio's Settings > Agent access.`,
    importLine(settings, wording),
    'Before starting a game, read the workflow with agent_guide { chapter: "workflow" }.',
  ]
    .filter(Boolean)
    .join('\n');
}

export function writeSwitch(wording) {
  return wording === 'new' ? 'Allow agents to change projects' : 'Allow agents to make changes';
}

function projectLines(project, settings, wording) {
  const state = project.paused ? 'PAUSED by the author - writes are refused until they resume' : 'active';
  const flags = project.notAnswering ? 'not answering yet' : `${state}, follow mode ${project.follow ? 'on' : 'off'}`;
  const tools = pluginToolsOf(project, settings.blockedPluginTools).map((tool) => tool.name);
  return [
    `- ${project.name} (${project.path}): ${flags}`,
    project.untrusted &&
      wording === 'new' &&
      '  NOT TRUSTED by the author: you may read it, but changes, folder access outside it and imports are refused until they trust it.',
    tools.length > 0 &&
      wording !== 'oldest' &&
      `  Plugin tools here: ${tools.join(', ')}. If your tool list lacks them, list tools again (your client may cache the list).`,
  ];
}

function importLine(settings, wording) {
  const folders = settings.allowedImportRoots.map((root) => root.path).join(', ');
  const listed = folders && `You may import files from: ${folders} (and from inside each project).`;
  if (wording !== 'new') {
    return (
      listed ||
      'You may import files only from inside the project; the author can allow more folders in Settings > Agent access.'
    );
  }
  return settings.fullAccess
    ? "Full access: on. You may read files in any folder without asking, except Studio's own folders, the home folder as a whole and file-system roots."
    : `${listed || 'You may import files from inside the project.'} ${ASKS}`;
}
