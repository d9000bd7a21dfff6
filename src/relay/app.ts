import type { StudioTool } from '../model/of-studio/tools.ts';
import type { AppLimits } from '../model/relay-options.ts';

/**
 * Why the relay may not call a tool on the model's behalf. `denied`: a rule of the author's hides or refuses the tool.
 * `must-ask`: the app would ask the author first. `unknown-rules`: the app's settings could not be found.
 */
export type Objection = 'denied' | 'must-ask' | 'unknown-rules';

/** The agent app that started the relay. */
export interface App {
  readonly limits: AppLimits;
  /** How long a call may run before the relay answers "still working". 0 means for any length of time. */
  readonly waitLimitMs: () => number;
  /** Reads the author's rules as they are on disk now. */
  readonly readRules: () => AppRules;
}

export interface AppRules {
  /** Whether the app gives this tool to the model and lets it run. */
  readonly offers: (tool: StudioTool) => boolean;
  /** Whether the model can call `studio_more` on this same relay. */
  readonly canFetchParts: () => boolean;
  /** What forbids calling `tool` through `carrier`, which is `studio_read` or `studio_write`. The app sees only the carrier. */
  readonly objectionTo: (tool: StudioTool, carrier: StudioTool) => Objection | undefined;
}
