export interface OpenProject {
  readonly name: string;
  readonly path: string;
  readonly paused: boolean;
  /** True when Studio says that the user has not trusted the project. Older versions of Studio never report this. */
  readonly untrusted: boolean;
  /** True if the project's window did not reply to Studio within 3 s, which makes the `paused` field unreliable. */
  readonly notAnswering: boolean;
  /** The MCP names of the tools that plugins offer in this project, without those that are switched off. */
  readonly pluginTools: readonly string[];
}

export interface AgentStatus {
  readonly projects: readonly OpenProject[];
  readonly writeAccess?: boolean;
  readonly fullAccess: boolean;
}

/**
 * Finds where the path starts in `My Novel (/home/me/novel)`. A project's name may contain brackets too, so the `(`
 * must be followed by an absolute path.
 */
const PATH_START = / \((?=\/|\\\\|[A-Za-z]:[\\/])/;
const PLUGIN_TOOLS = 'Plugin tools here:';

/**
 * Parses the reply of Studio's `agent_status` tool. Its wording varies between versions, so only short fragments are
 * matched. Undefined unless every open project in the reply was understood.
 */
export function parseStatus(text: string): AgentStatus | undefined {
  const lines = text.split(/\r?\n/);
  const count = countProjects(lines);
  const projects = lines.flatMap((line, index) => (line.startsWith('- ') ? readProject(lines, index) : []));
  if (projects.length !== count) return undefined;

  const writes = lines.map((line) => /^Write access: (on|off)\b/i.exec(line)?.[1]).findLast(Boolean);
  return {
    projects,
    writeAccess: writes === undefined ? undefined : writes.toLowerCase() === 'on',
    fullAccess: lines.some((line) => line.startsWith('Full access: on')),
  };
}

function countProjects(lines: readonly string[]): number | undefined {
  const count = lines.map((line) => /^Open projects \((\d+)\)/.exec(line)?.[1]).find(Boolean);
  if (count !== undefined) return Number(count);
  return lines.some((line) => line.startsWith('No project is open')) ? 0 : undefined;
}

function readProject(lines: readonly string[], index: number): OpenProject[] {
  const line = lines[index] ?? '';
  const open = line.search(PATH_START);
  const close = line.lastIndexOf('): ');
  if (open === -1 || close < open) return [];

  const flags = line.slice(close);
  const notes = indentedFrom(lines, index + 1);
  const tools = notes.find((note) => note.startsWith(PLUGIN_TOOLS))?.slice(PLUGIN_TOOLS.length) ?? '';
  return [
    {
      name: line.slice('- '.length, open),
      path: line.slice(open + ' ('.length, close),
      paused: flags.includes('PAUSED'),
      untrusted: notes.some((note) => note.startsWith('NOT TRUSTED')),
      notAnswering: flags.includes('not answering'),
      // A tool's name never contains a full stop, so the first full stop ends the list of names.
      pluginTools: tools.split('.', 1)[0]?.match(/[^\s,]+/g) ?? [],
    },
  ];
}

function indentedFrom(lines: readonly string[], start: number): string[] {
  let end = start;
  while (lines[end]?.startsWith('  ')) end++;
  return lines.slice(start, end).map((line) => line.trim());
}
