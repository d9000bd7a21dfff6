import { WRITABLE_SCOPES, type Scope } from '../model/client-id.ts';
import type { Edit, EditTarget, OwnCommand } from '../model/edit.ts';
import type { JsonObject, KeyPath } from '../model/json.ts';
import type { Dialect } from './reading/dialect.ts';
import type { VariableSyntax } from './reading/variables.ts';

/** One list of servers: a file, and the key in it. */
export interface Source {
  readonly target: EditTarget & { readonly scope: Scope };
  readonly key: KeyPath;
  /** The folder in which, and below which, this source applies. Absent when it applies everywhere. */
  readonly folder?: string;
  /** The config itself, when a variable or a zip holds it; `target.file` then names that variable or zip. */
  readonly content?: string;
  /** The plugin that brings these servers. Its file has the scope `plugin`, and gives way to an entry of the author's. */
  readonly plugin?: string;
  /** The name of the one server whose entry is at `key` itself, in a file that has no list of servers. */
  readonly soleServer?: string;
  /** The file is the manifest of Claude Desktop's extension. The app runs the server with a Node.js of its own. */
  readonly isExtension?: boolean;
  /** The folder in which the client starts this entry's command, when that is not the folder that the client works in. */
  readonly startsIn?: (raw: JsonObject) => string | undefined;
  /** The file belongs to another client, so its presence is no sign that this client is in use. */
  readonly borrowed?: boolean;
  /**
   * The client uses these entries only when it has none of its own. We never rewrite them for this client: a wrong one
   * is repaired by adding an entry to the client's own file.
   */
  readonly imported?: boolean;
  /** Puts an entry into the dialect's own spelling, where the file may use another. A repair writes that spelling. */
  readonly translate?: (raw: JsonObject) => JsonObject;
  /** For a client that merges key by key: whether this source's entry inherits nothing from the weaker entry. */
  readonly startsAfresh?: (raw: JsonObject, weaker: JsonObject) => boolean;
  /** Seen from WSL: the client connects to these servers from the Windows side, where Studio is in reach. */
  readonly runsOnWindows?: boolean;
  /** How references are spelled here, when that differs from the client's own dialect. */
  readonly variables?: VariableSyntax;
  /** How an entry is read here, when that differs from the client's own dialect. */
  readonly dialect?: Partial<Dialect>;
  /** When the file is damaged the client carries on without it. */
  readonly optional?: boolean;
  /** Names under `key` that the client does not take for servers. */
  readonly hides?: (name: string) => boolean;
  /** Why the client passes over this source's server of that name. */
  readonly ignores?: (name: string) => Block | undefined;
  /** The client's own way to remove a server from here, when it can address this source. */
  readonly remover?: (name: string) => OwnCommand | undefined;
}

/** A file that looks right, but that the client never reads. */
export interface UnreadFile {
  readonly target: Source['target'];
  /** Another installation may read the file, so a repair leaves our entry there. */
  readonly keep?: boolean;
}

export const BLOCK_REASONS = ['switched-off', 'listed', 'policy', 'untrusted', 'unapproved', 'needs-auth'] as const;

/** What keeps a client from starting a server whose entry it has read. */
export interface Block {
  readonly reason: (typeof BLOCK_REASONS)[number];
  readonly file?: string;
  readonly key?: string;
  /** The edits that remove the block. Only for the client's own caches, never for a choice of the author's. */
  readonly clear?: readonly Edit[];
  /** We could not confirm that the client obeys this setting, so the finding warns but never fails. */
  readonly unconfirmed?: boolean;
}

/** An administrator's file, a plugin's file or a variable is not ours to change. */
export function isWritable({ target }: Pick<Edit, 'target'>): boolean {
  return WRITABLE_SCOPES.some((scope) => scope === target.scope);
}
