import type { JsonObject } from '../model/json.ts';
import type { StudioTool } from '../model/of-studio/tools.ts';
import { DOCTOR_TOOL, MORE_TOOL, READ_TOOL, SEARCH_TOOL, WAIT_TOOL, WRITE_TOOL } from '../model/relay-tools.ts';
import type { Tool } from './catalogue.ts';

const WAIT = define(
  WAIT_TOOL,
  'Waits for a call that Studio is still working on, and returns its result. Call it again while it says that Studio is still working.',
  {
    id: { type: 'integer', description: 'The id that you were given. By default the oldest waiting call.' },
    round: { type: 'integer', description: 'The round that you were given last.' },
  },
);

const MORE = define(
  MORE_TOOL,
  'Returns the next part of a long result. Read every part of a document before you write it back.',
  {
    id: { type: 'integer', description: 'The id at the end of the last part.' },
    part: { type: 'integer', description: 'The part to return. By default the first that you have not read.' },
    anotherDocument: {
      type: 'boolean',
      description:
        'States that your next write is for another document than this one, which you have read only in part.',
    },
  },
);

const DOCTOR = define(
  DOCTOR_TOOL,
  "Finds out why NarraLeaf Studio cannot be reached or refuses calls, and gives the author's next step. It changes nothing.",
  {},
);

const SEARCH = define(
  SEARCH_TOOL,
  "Searches all of NarraLeaf Studio's tools, including those that are not in your list, or describes one.",
  {
    query: { type: 'string', description: 'Words to look for. Leave it out to list every tool.' },
    name: { type: 'string', description: 'A tool to describe in full, with the schema of its arguments.' },
  },
);

const READ = defineIndirectCall(READ_TOOL, 'Calls a Studio tool that changes nothing.');
const WRITE = defineIndirectCall(WRITE_TOOL, 'Calls a Studio tool that changes the project.');

/**
 * The tools that the relay always offers besides Studio's. Every agent app needs `studio_wait`, which returns the
 * result of a call that outlasted the app's timeout, or of a write that the app cancelled.
 */
export const USUAL_TOOLS: readonly Tool[] = [WAIT, MORE, DOCTOR];

/**
 * The tools that the relay adds when an app cannot list all of Studio's tools, most important first. `studio_doctor` is
 * last, because the model can still call it through `studio_read` if `--max-tools` drops it.
 */
export const ALL_OWN_TOOLS: readonly Tool[] = [WAIT, MORE, SEARCH, READ, WRITE, DOCTOR];

function defineIndirectCall(tool: StudioTool, summary: string): Tool {
  const properties = {
    name: { type: 'string', description: 'The name of the tool.' },
    arguments: { type: 'object', description: "The tool's arguments.", additionalProperties: true },
  };
  return define(tool, `${summary} Get its schema from studio_tools first.`, properties, ['name']);
}

function define(
  { name, readOnly }: StudioTool,
  description: string,
  properties: JsonObject,
  required?: string[],
): Tool {
  return {
    name,
    description,
    inputSchema: { type: 'object', properties, ...(required && { required }) },
    annotations: { readOnlyHint: readOnly, destructiveHint: !readOnly, openWorldHint: false },
  };
}
