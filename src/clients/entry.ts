import type { KeyPath } from '../model/json.ts';
import type { Secret } from '../model/secret.ts';

/** An MCP server's config entry as its client understands it, with files merged and variables expanded. */
export type Entry = HttpEntry | StdioEntry | InvalidEntry;

export interface HttpEntry {
  readonly kind: 'http';
  readonly url: string;
  /** True if the URL contains a variable whose value we cannot know, such as `${input:port}`. */
  readonly computedUrl?: boolean;
  readonly urlKey: string;
  readonly sse: boolean;
  readonly credential: Credential;
  /** The entry's HTTP headers other than `Authorization`, keyed by lower-case name. */
  readonly headers: ReadonlyMap<string, string>;
  /** Set when the entry starts `mcp-remote`, a helper program that makes the HTTP request for the client. */
  readonly wrapper?: { readonly launch: StdioEntry; readonly usesProxy: boolean };
}

export interface StdioEntry {
  readonly kind: 'stdio';
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** True if the command or an argument has a variable that we cannot resolve, such as `${workspaceFolder}`. */
  readonly computed: boolean;
}

export const ENTRY_PROBLEMS = [
  'not-an-object',
  'no-type',
  'unknown-type',
  'no-address',
  'mixed',
  'bad-value',
  'stdio-only',
  'url-as-command',
  'no-bridge-flag',
  'space-in-command',
  'token-in-file',
  'bad-name',
] as const;

export interface InvalidEntry {
  readonly kind: 'invalid';
  readonly problem: (typeof ENTRY_PROBLEMS)[number];
  readonly key?: string;
  readonly fatal?: boolean;
  /**
   * True if the client accepts this server entry and fails only when it connects. The entry then still overrides
   * entries of the same name in lower-priority config files.
   */
  readonly loaded?: boolean;
}

export interface TokenSource {
  readonly variable?: string;
  readonly tokenFile?: string;
}

/**
 * The `Authorization` header that a client would send to Studio. `via` is set if the token comes from a config key that
 * overrides the entry's headers, such as Codex's `bearer_token_env_var`.
 */
export type Credential =
  | { readonly kind: 'header'; readonly value: Secret; readonly from?: TokenSource; readonly via?: KeyPath }
  | { readonly kind: 'unset'; readonly from: TokenSource; readonly via?: KeyPath }
  | { readonly kind: 'absent'; readonly ignoredKey?: string }
  /** The client gets the token by running a command or by asking the user, so we cannot know the token. */
  | { readonly kind: 'computed' };

export function invalid(problem: InvalidEntry['problem'], key?: string): InvalidEntry {
  return { kind: 'invalid', problem, key };
}
