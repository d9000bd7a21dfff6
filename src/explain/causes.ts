import type { Topic } from './topic.ts';

export interface Causes {
  readonly topics: readonly Topic[];
  /** True when the user's text says that something failed but not why, as in "cannot connect". */
  readonly vague?: boolean;
  /** Less likely causes of the user's problem. `explain` shows each only if it finds that fault on this computer. */
  readonly alsoFits?: readonly Topic[];
}

export const TOKEN: readonly Topic[] = ['client.token-stale', 'client.token-missing'];
export const NOBODY_LISTENS: readonly Topic[] = [
  'client.port-mismatch',
  'studio.not-running',
  'studio.access-off',
  'client.restart-needed',
];
export const NO_PLUGIN_TOOLS: readonly Topic[] = [
  'plugin.stale-list',
  'plugin.not-loaded',
  'plugin.failed',
  'plugin.tools-off',
  'plugin.other-project',
];
export const NO_TOOLS: readonly Topic[] = [
  'studio.not-running',
  'client.not-configured',
  'client.restart-needed',
  'studio.access-off',
  'client.tools-hidden',
];

export const NOT_LISTED: readonly Topic[] = ['client.not-configured', 'client.local-scope', 'client.entry-misplaced'];
