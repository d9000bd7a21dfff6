/** The id of an agent app in src/clients. Any string, as undo history or a saved report may be another release's. */
export type ClientId = string;

/** The config scopes that `setup` can write an entry to. */
export const WRITABLE_SCOPES = ['user', 'project', 'local'] as const;

export type WritableScope = (typeof WRITABLE_SCOPES)[number];

/** Where a config comes from. `system` is an administrator's file, and `environment` an environment variable. */
export const SCOPES = [...WRITABLE_SCOPES, 'system', 'environment', 'plugin'] as const;

export type Scope = (typeof SCOPES)[number];

/** The client id used for any agent app that this program does not know. */
export const OTHER_APP: ClientId = 'other';

/** The agent app that is running this command. */
export interface Caller {
  readonly id: ClientId;
  /** The app ran us through the relay's `studio_doctor` tool, so its config works even if we cannot find it. */
  readonly isConnected?: boolean;
}
