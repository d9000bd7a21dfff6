import type { StudioTool } from './of-studio/tools.ts';
import type { AppLimits } from './relay-options.ts';

// These are the MCP tools that our relay (an MCP proxy to Studio) offers besides Studio's own. An agent app's tool
// filters and permission rules apply to them too.

export const WAIT_TOOL: StudioTool = { name: 'studio_wait', readOnly: true };
export const MORE_TOOL: StudioTool = { name: 'studio_more', readOnly: true };
export const DOCTOR_TOOL: StudioTool = { name: 'studio_doctor', readOnly: true };
export const SEARCH_TOOL: StudioTool = { name: 'studio_tools', readOnly: true };
export const READ_TOOL: StudioTool = { name: 'studio_read', readOnly: true };
export const WRITE_TOOL: StudioTool = { name: 'studio_write', readOnly: false };

/**
 * Lists the relay's own MCP tools that an app's permission rules must allow. For an app that does not use the relay,
 * `limits` is undefined and the list is empty.
 */
export function relayToolsFor(limits: AppLimits | undefined, studioToolCount: number): StudioTool[] {
  if (!limits) return [];
  const isCapped = studioToolCount > (limits.maxTools ?? Infinity);
  // If Studio has more tools than the app allows, the relay adds three tools that find and call the unlisted ones.
  return [WAIT_TOOL, MORE_TOOL, ...(isCapped ? [SEARCH_TOOL, READ_TOOL, WRITE_TOOL] : [])];
}
