import type { Host } from '../../platform/host.ts';

/** Why an app's attempt to connect failed. We keep only this code, never the text of the log. */
export const FAILURE_REASONS = ['not-found', 'closed', 'timed-out', 'token-refused', 'unreachable', 'unknown'] as const;

export type FailureReason = (typeof FAILURE_REASONS)[number];

/**
 * What a message in an app's log says about its connection to a server. `starting`: the app begins a new attempt, so
 * the previous outcome no longer holds. `stopping`: the app disconnects on purpose, so later errors are no failure.
 */
export type Meaning = 'starting' | 'connected' | 'stopping' | 'failed';

export interface LoggedServer {
  readonly name: string;
  readonly plugin?: string;
  /** The folders in which the user most likely starts the app. Some apps keep a separate log for each folder. */
  readonly folders: readonly string[];
}

/** One line of an app's log. `text` may hold prompts or story text, so only code in `clients/logs` may see it. */
export interface LogMessage {
  /** The timestamp as it is written in the log. A timestamp without a time zone is in local time. */
  readonly time: string;
  readonly text: string;
}

export interface AppLog {
  /**
   * How we know the log's format: `measured` by running the app, `read` in its source or docs, or `reported` by its
   * users. Unless the format is `measured`, `doctor` reports a logged connection failure only as a warning.
   */
  readonly knownBy: 'measured' | 'read' | 'reported';
  readonly files: (host: Host, server: LoggedServer) => string[];
  /** Returns undefined for a log line that is not about the server `name`. */
  readonly message: (line: string, name: string) => LogMessage | undefined;
  /**
   * A regex for each kind of log message. Anchor each with `^`, so that it does not match text that the app quotes from
   * a server's stderr or a tool's error.
   */
  readonly wording: Readonly<Partial<Record<Meaning, RegExp>> & { failed: RegExp }>;
}
