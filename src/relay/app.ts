import type { StudioTool } from '../model/of-studio/tools.ts';
import type { AppLimits } from '../model/relay-options.ts';

/**
 * Why the relay refuses a tool call that the model made indirectly, through `studio_read` or `studio_write`.
 * - `denied`: the user's permission rules hide or forbid the tool.
 * - `must-ask`: the agent app would ask the user before running the tool.
 * - `unknown-rules`: the agent app's settings could not be found.
 */
export type Objection = 'denied' | 'must-ask' | 'unknown-rules';

export interface App {
  readonly limits: AppLimits;
  /** How long a tool call may run before the relay tells the model that Studio is "still working". 0 means no limit. */
  readonly waitLimitMs: () => number;
  readonly readRules: () => AppRules;
}

export interface AppRules {
  readonly offers: (tool: StudioTool) => boolean;
  readonly canFetchParts: () => boolean;
  /**
   * Returns why the agent app's permission rules forbid an indirect call to `tool`, or undefined if they allow it. In
   * an indirect call, the model passes the tool's name to `carrier`, which is `studio_read` or `studio_write`.
   */
  readonly reasonToRefuse: (tool: StudioTool, carrier: StudioTool) => Objection | undefined;
}
