export type StartFailure = 'in-use' | 'reserved' | 'other';

/** One thing that Studio logged about agents. `at` is in milliseconds since 1970. */
export type LogEvent = { readonly at: number } & Happening;

export type Happening =
  | { readonly kind: 'connected'; readonly client?: string }
  | Call
  | { readonly kind: 'started' | 'moved'; readonly port?: number }
  | { readonly kind: 'start-failed' | 'move-failed'; readonly port?: number; readonly cause: StartFailure }
  /** `opened`: the Studio app was started. `stopped`: the author switched agent access off. */
  | { readonly kind: 'opened' | 'stopped' }
  | { readonly kind: 'token-replaced' | 'writes-allowed' | 'folder-allowed' };

export interface Call {
  readonly kind: 'call';
  readonly tool: string;
  readonly client?: string;
  /** The error code with which Studio refused the tool call, such as `writes_disabled`. Absent on success. */
  readonly code?: string;
  /** How long the tool call took. A log exported from Studio's "Agent log" panel may omit this. */
  readonly ms?: number;
  /** Whether the tool changes the project. Only a log exported from Studio's "Agent log" panel records this. */
  readonly write?: boolean;
  /** Why Studio refused the tool call, in words. Only a log exported from Studio's "Agent log" panel records this. */
  readonly message?: string;
}

export interface LogLine {
  /** The line's time in epoch milliseconds. Absent on a blank line, and on the later lines of a multi-line message. */
  readonly at?: number;
  readonly event?: LogEvent;
  /** The startup step that the line records. `handed-over`: this launch quit in favour of an already running Studio. */
  readonly launch?: 'crash-noted' | 'handed-over' | 'ready';
  readonly unreadable?: true;
}
