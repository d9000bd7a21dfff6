import { WRITABLE_SCOPES, type Scope } from '../model/client-id.ts';
import type { Edit, EditTarget, OwnCommand } from '../model/edit.ts';
import type { JsonObject, KeyPath } from '../model/json.ts';
import type { Dialect } from './reading/dialect.ts';
import type { VariableSyntax } from './reading/variables.ts';

/** One place from which a client reads MCP servers: a config file, and the key in it that lists them. */
export interface Source {
  readonly target: EditTarget & { readonly scope: Scope };
  readonly key: KeyPath;
  /** The folder in and below which the client uses these MCP servers. Absent when it uses them everywhere. */
  readonly folder?: string;
  /** The config's text, if it comes from an environment variable or a zip. `target.file` then names that origin. */
  readonly content?: string;
  /** The plugin that provides these MCP servers. An entry of the same name in the author's config overrides them. */
  readonly plugin?: string;
  /** The server's name, for a file in which `key` holds one server's entry and not a list of servers. */
  readonly soleServer?: string;
  /** True for the manifest of a Claude Desktop extension, whose server runs on Claude Desktop's built-in Node.js. */
  readonly isExtension?: boolean;
  /** The folder in which the client starts this entry's command, when that is not the folder that the client works in. */
  readonly startsIn?: (raw: JsonObject) => string | undefined;
  /** The file belongs to another client, so its presence is no sign that this client is in use. */
  readonly borrowed?: boolean;
  /**
   * True if the client imports these servers from another client's config, as a fallback. We never edit that config for
   * this client: a wrong entry is repaired by adding one to this client's own config.
   */
  readonly imported?: boolean;
  /** Converts an entry from this file's format to the client's usual one. A repair writes the usual format. */
  readonly translate?: (raw: JsonObject) => JsonObject;
  /** Whether the entry `raw` replaces the lower-priority file's entry, in a client that otherwise merges the two. */
  readonly startsAfresh?: (raw: JsonObject, weaker: JsonObject) => boolean;
  /** True if we run in WSL but the client connects to these servers from Windows, where it can reach Studio. */
  readonly runsOnWindows?: boolean;
  /** This file's syntax for variable references, when it differs from the client's usual syntax. */
  readonly variables?: VariableSyntax;
  /** Overrides the client's rules for reading server entries, if it treats this file differently from its others. */
  readonly dialect?: Partial<Dialect>;
  /** True if the client skips this config file when it is damaged, and still starts. */
  readonly optional?: boolean;
  /** Whether the client treats this name under `key` as something other than an MCP server. */
  readonly hides?: (name: string) => boolean;
  /** Why the client ignores the named server in this config file. Undefined if it does not. */
  readonly ignores?: (name: string) => Block | undefined;
  /** The client's own CLI command that removes the named server from this config file, if there is one. */
  readonly remover?: (name: string) => OwnCommand | undefined;
}

/** A file where people put an MCP server by mistake, and that the client never reads. */
export interface UnreadFile {
  readonly target: Source['target'];
  /** True if a repair must leave Studio's entry in this file, because another installed app may read it. */
  readonly keep?: boolean;
}

export const BLOCK_REASONS = ['switched-off', 'listed', 'policy', 'untrusted', 'unapproved', 'needs-auth'] as const;

/** What keeps a client from starting a server whose entry it has read. */
export interface Block {
  readonly reason: (typeof BLOCK_REASONS)[number];
  readonly file?: string;
  readonly key?: string;
  /** Edits that unblock the server by clearing a client's cache. Never set for a block that the user chose. */
  readonly clear?: readonly Edit[];
  /** True if we could not confirm that the client obeys the blocking setting. `doctor` then only warns about it. */
  readonly unconfirmed?: boolean;
}

/** Whether we may edit this config. Config from an administrator, a plugin or an environment variable is read-only. */
export function isWritable({ target }: Pick<Edit, 'target'>): boolean {
  return WRITABLE_SCOPES.some((scope) => scope === target.scope);
}
