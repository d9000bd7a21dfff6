import type { Edit } from '../model/edit.ts';
import type { StudioTool } from '../model/of-studio/tools.ts';
import type { TextLimit } from '../model/relay-options.ts';
import type { Host } from '../platform/host.ts';
import type { Reader } from './reading/reader.ts';
import type { Server } from './resolving/server.ts';
import type { LayeredSettings } from './settings/layers.ts';

/** The rules that decide whether a connected client's model gets all of Studio's tools and their whole results. */
export interface ToolUse {
  /**
   * The transports with which this client passed test/real-clients/whole-job.test.ts. The first must be the one that
   * `setup` picks by default. A client that did not pass over HTTP must not default to HTTP.
   */
  readonly passedJob?: readonly ('http' | 'relay')[];
  readonly callLimit?: CallLimitRules;
  readonly resultLimit?: ResultLimit;
  /** The size, as JSON, above which the client rejects a tool's result. Only results with images get that large. */
  readonly maxResultBytes?: number;
  /** Whether the client's settings allow, ask about or block each tool. Absent if its files have no such settings. */
  readonly access?: (reader: Reader, server: Server, folder?: string) => AccessByTool;
  readonly preApproval?: (reader: Reader, server: Server, folder?: string) => Edit[];
  /**
   * The client's limits on the number of tools and on the length of their descriptions. `shared` is true if the limits
   * apply to all of its MCP servers together.
   */
  readonly cap?: { readonly tools: number; readonly descriptionCharacters?: number; readonly shared?: boolean };
  readonly dropsTool?: (name: string) => boolean;
  /** Arguments that the client adds to every tool call. The relay removes them, as Studio refuses unknown ones. */
  readonly addedArguments?: readonly string[];
  readonly dropsInstructions?: boolean;
  /** Whether the client restarts the MCP server for each tool call, so that our relay cannot keep state. */
  readonly endsServerAfterCall?: (server: Server, reader: Reader) => boolean;
  /** Derives the project folder from the relay's cwd. Needed for MCPorter, which starts servers in `PROJECT/config`. */
  readonly projectOfServer?: (host: Host) => string;
  /** The relay splits tool results into parts of at most this size. Set only for clients that corrupt long results. */
  readonly partLimit?: TextLimit;
  /**
   * The setting that makes a client wait for slow MCP servers at start-up, if it does not by default. We write the
   * value `ms` to the top-level config key `key`. `settingsOf` reads the client's current settings.
   */
  readonly startWait?: { readonly key: string; readonly ms: number; readonly settingsOf: LayeredSettings };
  /** The folders from which the client loads skills. `setup --skills` copies Studio's skill into the first folder. */
  readonly skillFolders?: (reader: Reader, folder?: string) => string[];
  /** True if the user must upload a skill to the client as a zip. No file then shows whether the skill is installed. */
  readonly uploadsSkills?: boolean;
}

/** How we know a client's limit: `measured` by running it, `read` in its source or docs, or `reported` by its users. */
type KnownBy = 'measured' | 'read' | 'reported';

export interface ResultLimit extends TextLimit {
  readonly tokens?: number;
  readonly configured?: (reader: Reader, folder?: string) => TextLimit;
  /** Whether the text that the client cuts from a long tool result is lost, or saved to a file for the model. */
  readonly rest: 'lost' | 'in-file';
  /** Which part of a truncated result the model sees; `preview` is a few lines. Absent if we have not observed it. */
  readonly shows?: 'both-ends' | 'head' | 'preview';
  readonly knownBy: KnownBy;
}

/** A client's tool-call timeouts, in milliseconds. A field given as one number applies to both HTTP and stdio. */
interface CallLimitRules {
  /** The tool-call timeout for each transport when the user has set none. An omitted transport has no timeout. */
  readonly defaults: number | TimeoutByTransport;
  /** A timeout that some users report seeing in place of `defaults`. `doctor` shows it, but bases no verdict on it. */
  readonly alsoReportedMs?: number;
  /** The longest tool-call timeout that the client allows on each transport, whatever the user sets. */
  readonly ceilings?: number | TimeoutByTransport;
  /** The key in a server's config entry that sets the tool-call timeout, and that key's unit in milliseconds. */
  readonly setting?: { readonly key: string; readonly unitMs: number };
  /** Reads the user's tool-call timeout, for a client that does not simply take it from one key in the server entry. */
  readonly configured?: (reader: Reader, server: Server, folder?: string) => number | undefined;
  /** Reads the client's global timeout, which caps each server's timeout. We never edit it, as all servers share it. */
  readonly outer?: (reader: Reader, folder?: string) => TimeoutByTransport;
  readonly knownBy: KnownBy;
}

export interface TimeoutByTransport {
  readonly http?: number;
  readonly stdio?: number;
}

/**
 * Whether a client lets the model call a tool. The model never sees a `hidden` tool. It sees a `refused` tool, but the
 * client denies every call.
 */
export type ToolAccess =
  | { readonly verdict: 'allowed' | 'asks' }
  | { readonly verdict: 'hidden' | 'refused'; readonly rule: ToolRule };

export type AccessByTool = (tool: StudioTool) => ToolAccess;

export interface ToolRule {
  /** The file with the setting that blocks the tool. Absent if an environment variable, named in `key`, blocks it. */
  readonly file?: string;
  readonly key: string;
  /** The list item or value that blocks the tool, such as `mcp__narraleaf` in `permissions.deny`. */
  readonly value?: string;
  /**
   * The config edits that remove this block on Studio's tools. Absent if the config is read-only or the edits would
   * affect other servers. If an edit replaces a whole list, the items that it keeps are not reformatted.
   */
  readonly lift?: readonly Edit[];
  readonly unconfirmed?: boolean;
}
