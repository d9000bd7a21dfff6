import type { StudioTool } from './of-studio/tools.ts';
import type { AppLimits } from './relay-options.ts';

// The relay's own tools, as an app's filters and permission rules see them.

export const WAIT_TOOL: StudioTool = { name: 'studio_wait', readOnly: true };
export const MORE_TOOL: StudioTool = { name: 'studio_more', readOnly: true };
export const DOCTOR_TOOL: StudioTool = { name: 'studio_doctor', readOnly: true };
export const SEARCH_TOOL: StudioTool = { name: 'studio_tools', readOnly: true };
export const READ_TOOL: StudioTool = { name: 'studio_read', readOnly: true };
export const WRITE_TOOL: StudioTool = { name: 'studio_write', readOnly: false };

/**
 * The relay's own tools that the model must be allowed to call. The last three are needed only when the app's tool
 * limit keeps some of Studio's tools unlisted. `limits` is undefined when the app does not use the relay.
 */
export function relayToolsFor(limits: AppLimits | undefined, studioToolCount: number): StudioTool[] {
  if (!limits) return [];
  const isCapped = studioToolCount > (limits.maxTools ?? Infinity);
  return [WAIT_TOOL, MORE_TOOL, ...(isCapped ? [SEARCH_TOOL, READ_TOOL, WRITE_TOOL] : [])];
}
