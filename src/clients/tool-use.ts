import type { Edit } from '../model/edit.ts';
import type { StudioTool } from '../model/of-studio/tools.ts';
import type { TextLimit } from '../model/relay-options.ts';
import type { Host } from '../platform/host.ts';
import type { Reader } from './reading/reader.ts';
import type { Server } from './resolving/server.ts';
import type { LayeredSettings } from './settings/layers.ts';

/** The rules that decide, once a client has connected, whether its model gets Studio's tools and their whole results. */
export interface ToolUse {
  /**
   * The transports over which the real client passed test/real-clients/whole-job.test.ts, which reads a long scene to
   * its last row, writes it back once, and waits for a long build. The transport that `setup` uses by default is listed
   * first. `setup` defaults to HTTP only if HTTP passed.
   */
  readonly passedJob?: readonly ('http' | 'relay')[];
  /** The client's timeout for a tool call. Absent when nothing reliable is known of it. */
  readonly callLimit?: CallLimitRules;
  /** The size at which the client cuts a tool's text result. Absent when that is not known. */
  readonly resultLimit?: ResultLimit;
  /** The size, as JSON, above which the client refuses a whole result. Only a result with an image gets that large. */
  readonly maxResultBytes?: number;
  /** Whether the client's settings allow, ask about or block each tool. Absent if its files have no such settings. */
  readonly access?: (reader: Reader, server: Server, folder?: string) => (tool: StudioTool) => ToolAccess;
  /** The config edits that make the client run this server's tools without asking. Empty if we cannot make them. */
  readonly preApproval?: (reader: Reader, server: Server, folder?: string) => Edit[];
  /**
   * The client's limits on the number of tools and on the length of their descriptions. `shared` is true if the limits
   * apply to all of its MCP servers together.
   */
  readonly cap?: { readonly tools: number; readonly descriptionCharacters?: number; readonly shared?: boolean };
  readonly dropsTool?: (name: string) => boolean;
  /** Arguments that the client adds to every tool's schema and then forwards. Studio refuses an unknown argument. */
  readonly addedArguments?: readonly string[];
  /** The client does not show a server's instructions to the model. */
  readonly dropsInstructions?: boolean;
  /** Whether the client restarts this server's process for each tool call, so that our relay loses its state. */
  readonly endsServerAfterCall?: (server: Server, reader: Reader) => boolean;
  /** Derives the project folder from the relay's working folder, if the client starts servers outside the project. */
  readonly projectOfServer?: (host: Host) => string;
  /** The size into which the relay splits a result, for a client that corrupts long results instead of cutting them. */
  readonly partLimit?: TextLimit;
  /**
   * Set for a client that begins its first turn without waiting for slow MCP servers. `key` is the top-level setting
   * that makes it wait, `ms` is the value that we write, and `settingsOf` reads the files that may already set it.
   */
  readonly startWait?: { readonly key: string; readonly ms: number; readonly settingsOf: LayeredSettings };
  /** The folders that the client reads skills from. `setup --skills` copies into the first. */
  readonly skillFolders?: (reader: Reader, folder?: string) => string[];
  /** The client takes a skill only as a zip that the author uploads, so no file shows whether it has the skill. */
  readonly uploadsSkills?: boolean;
}

/** How we know a client's limit: `measured` by running it, `read` in its source or docs, or `reported` by its users. */
type KnownBy = 'measured' | 'read' | 'reported';

export interface ResultLimit extends TextLimit {
  readonly tokens?: number;
  /** The result size limit that the author set in the client. A unit (bytes, lines…) left out keeps its default. */
  readonly configured?: (reader: Reader, folder?: string) => TextLimit;
  /** What becomes of the text that the client cuts off. */
  readonly rest: 'lost' | 'in-file';
  /** Which part of a truncated result the model sees; `preview` is a few lines. Absent if we have not observed it. */
  readonly shows?: 'both-ends' | 'head' | 'preview';
  readonly knownBy: KnownBy;
}

/** How long a client waits for a tool call. All times are in milliseconds. */
interface CallLimitRules {
  /** The tool-call timeout for each transport when the author has set none. An omitted transport has no timeout. */
  readonly defaults: { readonly http?: number; readonly stdio?: number };
  /** A longer timeout that some users of the client report. It is only displayed: checks use `defaults`. */
  readonly alsoReportedMs?: number;
  /** The longest tool-call timeout that the client allows on each transport, whatever the author sets. */
  readonly ceilings?: { readonly http?: number; readonly stdio?: number };
  /** The key in a server's config entry that sets the tool-call timeout, and that key's unit in milliseconds. */
  readonly setting?: { readonly key: string; readonly unitMs: number };
  /** Computes the configured tool-call timeout, for a client in which it depends on more than `setting.key`. */
  readonly configured?: (reader: Reader, server: Server, folder?: string) => number | undefined;
  /** A second timeout, shared by all of the client's servers, so we never change it. The shorter timeout applies. */
  readonly outer?: (reader: Reader, folder?: string) => OuterLimit;
  readonly knownBy: KnownBy;
}

export interface OuterLimit {
  readonly http?: number;
  readonly stdio?: number;
}

/** What a client does with a tool. `hidden`: the model never sees it. `refused`: it is listed, but calls are denied. */
export type ToolAccess =
  | { readonly verdict: 'allowed' | 'asks' }
  | { readonly verdict: 'hidden' | 'refused'; readonly rule: ToolRule };

export interface ToolRule {
  /** The file that holds the setting. Absent for an environment variable, whose name is then in `key`. */
  readonly file?: string;
  readonly key: string;
  /** The pattern or value that matched, when the key alone does not show it. */
  readonly value?: string;
  /**
   * The edits that exempt Studio's tools from this rule and affect no other server. Absent if there are none, as for an
   * administrator's file. To add or drop a list item, set the whole list: only that item's text changes in the file.
   */
  readonly lift?: readonly Edit[];
  /** It was not confirmed that the client obeys this setting, so a finding about it may warn but not fail. */
  readonly unconfirmed?: boolean;
}
