import type { AppLimits } from '../model/relay-options.ts';
import type { ToolList, Tool } from './catalogue.ts';
import { ALL_OWN_TOOLS, USUAL_TOOLS } from './own-tools.ts';
import { texts } from './texts.ts';

/**
 * Studio's tools in the order to keep them if an app limits the tool count. They are ranked by how early and how often
 * Studio's guide for agents uses them.
 */
const PRIORITY_TOOLS =
  `agent_status agent_guide story_show story_apply story_list build project_info project_open scene_create lint
  story_commands story_command characters_list variables_list assets_list playtest_start playtest_advance playtest_screenshot
  ui_show ui_patch ui_screenshot character_upsert variable_upsert assets_import story_targets`.split(/\s+/);

export function listedTools(toolList: ToolList | undefined, limits: AppLimits): Tool[] {
  const { maxTools = Infinity, maxDescriptionCharacters = Infinity } = limits;
  const studioTools = (toolList?.tools ?? []).map((tool) => withAppName(tool, limits));
  const instructions = toolList ? toolList.instructions : texts.neverSeen;
  const all = withInstructions([...USUAL_TOOLS, ...studioTools], instructions, limits);
  const characters = all.reduce((sum, tool) => sum + descriptionOf(tool).length, 0);
  if (toolList && all.length <= maxTools && characters <= maxDescriptionCharacters) return all;

  const rank = ({ name }: Tool): number => PRIORITY_TOOLS.indexOf(name) + 1 || PRIORITY_TOOLS.length + 1;
  const wanted = [...ALL_OWN_TOOLS, ...studioTools.toSorted((a, b) => rank(a) - rank(b))];
  const chosen: Tool[] = [];
  let room = maxDescriptionCharacters;
  for (const tool of withInstructions(wanted, instructions, limits)) {
    if (chosen.length === maxTools || descriptionOf(tool).length > room) continue;
    chosen.push(tool);
    room -= descriptionOf(tool).length;
  }
  return chosen;
}

export function appToolName(name: string, { plainNames }: AppLimits): string {
  return plainNames ? name.replaceAll('__', '-') : name;
}

export function withAppName(tool: Tool, limits: AppLimits): Tool {
  return { ...tool, name: appToolName(tool.name, limits) };
}

/** Restores Studio's name for a tool by turning `-` back into `__`. Studio's own tool names never contain `-`. */
export function studioName(name: string, { plainNames }: AppLimits): string {
  return plainNames ? name.replaceAll('-', '__') : name;
}

export function descriptionOf({ description }: Tool): string {
  return typeof description === 'string' ? description : '';
}

/**
 * Some agent apps never show the model an MCP server's `instructions`. For those apps, this appends the instructions to
 * the first tool's description, which the model does see.
 */
function withInstructions(tools: Tool[], instructions: string | undefined, { dropsInstructions }: AppLimits): Tool[] {
  const [first, ...rest] = tools;
  if (!first || !instructions || !dropsInstructions) return tools;
  return [
    { ...first, description: `${descriptionOf(first)}\n\n${texts.instructionsHeading}\n${instructions}` },
    ...rest,
  ];
}
