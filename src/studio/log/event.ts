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
  /** Studio's refusal code. Absent when the call succeeded. */
  readonly code?: string;
  /** How long the call took. An exported Agent log may not say. */
  readonly ms?: number;
  /** Whether the tool changes the project. Only an exported Agent log records this. */
  readonly write?: boolean;
  /** Studio's refusal message. Only an exported Agent log records it. */
  readonly message?: string;
}

/** One parsed line of Studio's log. */
export interface LogLine {
  /** The line's time in epoch milliseconds. Absent on a blank line, and on the later lines of a multi-line message. */
  readonly at?: number;
  readonly event?: LogEvent;
  /** The startup step that the line records. `handed-over`: this launch quit in favour of an already running Studio. */
  readonly launch?: 'crash-noted' | 'handed-over' | 'ready';
  readonly unreadable?: true;
}
