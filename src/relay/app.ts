import type { StudioTool } from '../model/of-studio/tools.ts';
import type { AppLimits } from '../model/relay-options.ts';

/**
 * Why the relay may not call a tool on the model's behalf. `denied`: a rule of the author's hides or refuses the tool.
 * `must-ask`: the app would ask the author first. `unknown-rules`: the app's settings could not be found.
 */
export type Objection = 'denied' | 'must-ask' | 'unknown-rules';

export interface App {
  readonly limits: AppLimits;
  /** How long a call may run before the relay answers "still working". 0 means for any length of time. */
  readonly waitLimitMs: () => number;
  /** Reads from disk the app's current permission rules, which say which tools may be used. */
  readonly readRules: () => AppRules;
}

export interface AppRules {
  /** Whether the app gives this tool to the model and lets it run. */
  readonly offers: (tool: StudioTool) => boolean;
  /** Whether the app lets the model call `studio_more`, the relay's tool for fetching the rest of a long result. */
  readonly canFetchParts: () => boolean;
  /** Why the app's rules forbid calling `tool` indirectly through `carrier` (`studio_read` or `studio_write`). */
  readonly objectionTo: (tool: StudioTool, carrier: StudioTool) => Objection | undefined;
}
