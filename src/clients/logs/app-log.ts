import type { Host } from '../../platform/host.ts';

/** Why an app's attempt to connect failed. We keep only this code, never the text of the log. */
export const FAILURE_REASONS = ['not-found', 'closed', 'timed-out', 'token-refused', 'unreachable', 'unknown'] as const;

export type FailureReason = (typeof FAILURE_REASONS)[number];

/**
 * What a log message means. `starting`: a new attempt begins, so the outcome of the one before no longer holds.
 * `stopping`: the app ends the connection on purpose, so the errors that follow are no failure.
 */
export type Meaning = 'starting' | 'connected' | 'stopping' | 'failed';

/** The MCP server whose connection attempts we look for in an app's log. */
export interface LoggedServer {
  readonly name: string;
  readonly plugin?: string;
  /** The folders in which the author most likely starts the app, for an app that keeps a log for each folder. */
  readonly folders: readonly string[];
}

/** One line of an app's log. `text` may hold prompts or story text, so only code in `clients/logs` may see it. */
export interface LogMessage {
  /** The time as the log spells it. A time without a zone is local. */
  readonly time: string;
  readonly text: string;
}

/** Where an app logs its attempts to connect, and in which words. */
export interface AppLog {
  /** How we know the log's wording. Unless it is `measured` with the real app, a logged failure is only a warning. */
  readonly knownBy: 'measured' | 'read' | 'reported';
  /** The log files that may record the app's latest attempt to connect. They need not exist. */
  readonly files: (host: Host, server: LoggedServer) => string[];
  /** Splits a line into its time and text. Undefined for a line about another server, or of another form. */
  readonly message: (line: string, name: string) => LogMessage | undefined;
  /**
   * A regex for each kind of log message. Anchor each with `^`, so that it does not match text that the app quotes from
   * a server's stderr or a tool's error.
   */
  readonly wording: Readonly<Partial<Record<Meaning, RegExp>> & { failed: RegExp }>;
}
