import type { KeyPath } from '../model/json.ts';
import type { Secret } from '../model/secret.ts';

/** An MCP server's config entry as its client understands it, with files merged and variables expanded. */
export type Entry = HttpEntry | StdioEntry | InvalidEntry;

export interface HttpEntry {
  readonly kind: 'http';
  readonly url: string;
  /** The address holds a reference that we cannot resolve, such as `${input:port}`. */
  readonly computedUrl?: boolean;
  readonly urlKey: string;
  /** The client would speak the old HTTP+SSE transport. */
  readonly sse: boolean;
  readonly credential: Credential;
  /** The HTTP headers other than `Authorization`, by lower-case name. */
  readonly headers: ReadonlyMap<string, string>;
  /** Set when the entry starts `mcp-remote`, a helper program that makes the HTTP request for the client. */
  readonly wrapper?: { readonly launch: StdioEntry; readonly usesProxy: boolean };
}

export interface StdioEntry {
  readonly kind: 'stdio';
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** The command or an argument holds a reference that we cannot resolve, such as `${workspaceFolder}`. */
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
  /** True if this one invalid server entry makes the client reject its whole config. */
  readonly fatal?: boolean;
  /** The client loads this invalid entry and fails only on connecting, so it still overrides lower-priority files. */
  readonly loaded?: boolean;
}

/** Where a token comes from when it is not written in the entry. */
export interface TokenSource {
  readonly variable?: string;
  readonly tokenFile?: string;
}

/** The `Authorization` header that a client would send. `via` is the config key, if any, that overrides `headers`. */
export type Credential =
  | { readonly kind: 'header'; readonly value: Secret; readonly from?: TokenSource; readonly via?: KeyPath }
  | { readonly kind: 'unset'; readonly from: TokenSource; readonly via?: KeyPath }
  | { readonly kind: 'absent'; readonly ignoredKey?: string }
  /** A helper command or a prompt supplies the token, and we run neither. */
  | { readonly kind: 'computed' };

export function invalid(problem: InvalidEntry['problem'], key?: string): InvalidEntry {
  return { kind: 'invalid', problem, key };
}
