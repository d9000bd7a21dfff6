import { WRITABLE_SCOPES, type Scope } from '../model/client-id.ts';
import type { Edit, EditTarget, ClientCommand } from '../model/edit.ts';
import type { JsonObject, KeyPath } from '../model/json.ts';
import type { Dialect } from './reading/dialect.ts';
import type { VariableSyntax } from './reading/variables.ts';

/** One place from which a client reads MCP servers: a config file, and the key in it that lists them. */
export interface Source {
  readonly target: EditTarget & { readonly scope: Scope };
  readonly key: KeyPath;
  /** The project folder in and below which these MCP servers are used. Absent if they are used everywhere. */
  readonly folder?: string;
  /**
   * The config's text, if it comes from an environment variable or from inside a zip. `target.file` is then the
   * variable's name or the zip's path.
   */
  readonly content?: string;
  /** The plugin that provides these MCP servers. An entry of the same name in the user's config overrides them. */
  readonly plugin?: string;
  /** Set if the config file holds a single server's entry instead of a list of servers. The value is its name. */
  readonly soleServer?: string;
  /** True for the manifest of a Claude Desktop extension, whose server runs on Claude Desktop's built-in Node.js. */
  readonly isExtension?: boolean;
  /** Returns the folder in which the client starts a server's command, if that is not the client's working folder. */
  readonly startsIn?: (raw: JsonObject) => string | undefined;
  /** True if this config file belongs to another agent app. The file is then no sign that the user has this client. */
  readonly borrowed?: boolean;
  /**
   * True if the client imports these MCP servers from another app's config file. We never edit that file for this
   * client. To repair a wrong entry there, we add an entry to this client's own config.
   */
  readonly imported?: boolean;
  /** Converts a server's entry from this file's format to the client's usual format. */
  readonly translate?: (raw: JsonObject) => JsonObject;
  /**
   * Whether this file's server entry (`raw`) replaces the entry in a lower-priority config file (`weaker`). Used for
   * clients that otherwise merge the two entries.
   */
  readonly replacesWeakerEntry?: (raw: JsonObject, weaker: JsonObject) => boolean;
  /** True if we run in WSL but the client connects to these servers from Windows, where it can reach Studio. */
  readonly runsOnWindows?: boolean;
  readonly variables?: VariableSyntax;
  readonly dialect?: Partial<Dialect>;
  /** True if the client skips this config file when it is damaged, and still starts. */
  readonly optional?: boolean;
  /** Whether the client skips this name in the config file's list of MCP servers, as if it were not there. */
  readonly hides?: (name: string) => boolean;
  /** Returns why the client will not use the named server from this config file, such as an untrusted folder. */
  readonly ignores?: (name: string) => Block | undefined;
  /** The client's own CLI command that removes the named server from this config file, if there is one. */
  readonly remover?: (name: string) => ClientCommand | undefined;
}

/** A file that the client never reads, but in which users put their MCP servers by mistake. */
export interface UnreadFile {
  readonly target: Source['target'];
  /** True if a repair must leave Studio's entry in this file, because another installed app may read it. */
  readonly keep?: boolean;
}

export const BLOCK_REASONS = ['switched-off', 'listed', 'policy', 'untrusted', 'unapproved', 'needs-auth'] as const;

/** The reason why a client will not start a server that is in its config, and the file and key that cause this. */
export interface Block {
  readonly reason: (typeof BLOCK_REASONS)[number];
  readonly file?: string;
  readonly key?: string;
  /**
   * Edits that unblock the server by clearing a cached failure, such as "needs auth". Absent for a deliberate block,
   * such as a server that the user switched off.
   */
  readonly clear?: readonly Edit[];
  /** True if we have not confirmed that this setting really stops the server from starting. `doctor` then only warns. */
  readonly unconfirmed?: boolean;
}

/** Whether we may edit this config. Config from an administrator, a plugin or an environment variable is read-only. */
export function isWritable({ target }: Pick<Edit, 'target'>): boolean {
  return WRITABLE_SCOPES.some((scope) => scope === target.scope);
}
