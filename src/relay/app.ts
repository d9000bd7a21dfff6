import type { StudioTool } from '../model/of-studio/tools.ts';
import type { AppLimits } from '../model/relay-options.ts';

/**
 * Why the relay refuses to call a tool that the model asked for indirectly, through `studio_read` or `studio_write`.
 * `denied`: the user's permission rules hide or forbid the tool. `must-ask`: the agent app would ask the user before
 * running it. `unknown-rules`: the agent app's settings could not be found.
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
   * The model can call a Studio tool indirectly, by naming it in a call to `studio_read` or `studio_write` (the
   * `carrier`). Returns why the agent app's permission rules forbid calling `tool` that way, if they do.
   */
  readonly reasonToRefuse: (tool: StudioTool, carrier: StudioTool) => Objection | undefined;
}
