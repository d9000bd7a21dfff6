/** An agent app's id. Any string is allowed, as files saved by other versions of this program may name other apps. */
export type ClientId = string;

export const WRITABLE_SCOPES = ['user', 'project', 'local'] as const;

export type WritableScope = (typeof WRITABLE_SCOPES)[number];

/** The kinds of MCP config source. `system` is an administrator's file; `environment` is an environment variable. */
export const SCOPES = [...WRITABLE_SCOPES, 'system', 'environment', 'plugin'] as const;

export type Scope = (typeof SCOPES)[number];

export const OTHER_APP: ClientId = 'other';

export interface Caller {
  readonly id: ClientId;
  /** True if the app called our `studio_doctor` MCP tool, so it is connected even if we cannot find its config. */
  readonly isConnected?: boolean;
}
