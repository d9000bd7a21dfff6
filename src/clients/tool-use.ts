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
   * The connections over which the real client has passed the whole job: it read a long scene to its last row, wrote it
   * back once, and got the result of a long build. `setup` writes HTTP only for a client that passed over HTTP.
   * The connection that plain `setup` writes comes first. test/real-clients/whole-job.test.ts runs the job over each one.
   */
  readonly passedJob?: readonly ('http' | 'relay')[];
  /** The client's timeout for a tool call. Absent when nothing reliable is known of it. */
  readonly callLimit?: CallLimitRules;
  /** The size at which the client cuts a tool's text result. Absent when that is not known. */
  readonly resultLimit?: ResultLimit;
  /** The size, as JSON, above which the client refuses a whole result. Only a result with an image gets that large. */
  readonly maxResultBytes?: number;
  /** What the client's filters and permission rules do with each tool of a server. Absent when its files hold no such rules. */
  readonly access?: (reader: Reader, server: Server, folder?: string) => (tool: StudioTool) => ToolAccess;
  /** The edits after which the client runs this server's tools without asking. Empty when that cannot be written. */
  readonly preApproval?: (reader: Reader, server: Server, folder?: string) => Edit[];
  /** The most tools, and characters of description, that the client takes. `shared`: from all its servers together. */
  readonly cap?: { readonly tools: number; readonly descriptionCharacters?: number; readonly shared?: boolean };
  /** Whether the client drops a tool because of its name. */
  readonly dropsTool?: (name: string) => boolean;
  /** Arguments that the client adds to every tool's schema and then forwards. Studio refuses an unknown argument. */
  readonly addedArguments?: readonly string[];
  /** The client does not show a server's instructions to the model. */
  readonly dropsInstructions?: boolean;
  /** Whether the client starts this entry's program anew for each call, so that a relay remembers nothing between calls. */
  readonly endsServerAfterCall?: (server: Server, reader: Reader) => boolean;
  /** The project's folder as a server of this client sees it, for a client that starts its servers in another folder. */
  readonly projectOfServer?: (host: Host) => string;
  /** The size of the relay's parts, for a client that cuts no result but can damage a long one from the relay. */
  readonly partLimit?: TextLimit;
  /**
   * For a client that begins its first turn without a server that is still starting: the top-level `key` that makes the
   * client wait longer, the time that we write there, and the files in which the author may have set that key.
   */
  readonly startWait?: { readonly key: string; readonly ms: number; readonly settingsOf: LayeredSettings };
  /** The folders that the client reads skills from. `setup --skills` copies into the first. */
  readonly skillFolders?: (reader: Reader, folder?: string) => string[];
  /** The client takes a skill only as a zip that the author uploads, so no file shows whether it has the skill. */
  readonly uploadsSkills?: boolean;
}

/** A limit was `measured` with the real client, `read` in its makers' source or documents, or only `reported` by its users. */
type KnownBy = 'measured' | 'read' | 'reported';

export interface ResultLimit extends TextLimit {
  readonly tokens?: number;
  /** The limit that the author has set in the client's settings. A unit that is left out keeps its default. */
  readonly configured?: (reader: Reader, folder?: string) => TextLimit;
  /** What becomes of the text that the client cuts off. */
  readonly rest: 'lost' | 'in-file';
  /** What the model is shown of a result that was cut. `preview` is a few lines only. Absent when that was not seen. */
  readonly shows?: 'both-ends' | 'head' | 'preview';
  readonly knownBy: KnownBy;
}

/** How long a client waits for a tool call. All times are in milliseconds. */
interface CallLimitRules {
  /** The timeout when nothing is set. A transport that is left out has none. */
  readonly defaults: { readonly http?: number; readonly stdio?: number };
  /** A longer timeout that other users of the client report. It is shown, and `defaults` decides. */
  readonly alsoReportedMs?: number;
  /** The highest timeout that any setting can give. */
  readonly ceilings?: { readonly http?: number; readonly stdio?: number };
  /** The entry's key that sets the timeout, and how many milliseconds one of its units is. */
  readonly setting?: { readonly key: string; readonly unitMs: number };
  /** Works out the timeout that is set, for a client in which more than the number under `setting.key` decides it. */
  readonly configured?: (reader: Reader, server: Server, folder?: string) => number | undefined;
  /** A second timeout that is set for all servers at once, and that we therefore never change. The shorter of the two holds. */
  readonly outer?: (reader: Reader, folder?: string) => OuterLimit;
  readonly knownBy: KnownBy;
}

export interface OuterLimit {
  readonly http?: number;
  readonly stdio?: number;
}

/** `hidden`: the model is not offered the tool. `refused`: the model is offered it, but the client can neither ask nor allow a call. */
export type ToolAccess =
  | { readonly verdict: 'allowed' | 'asks' }
  | { readonly verdict: 'hidden' | 'refused'; readonly rule: ToolRule };

/** The setting that hides or refuses a tool. */
export interface ToolRule {
  /** The file that holds the setting. Absent for an environment variable, whose name is then in `key`. */
  readonly file?: string;
  /** The setting's key path, joined by dots: `permissions.deny`. */
  readonly key: string;
  /** The pattern or value that matched, when the key alone does not show it. */
  readonly value?: string;
  /**
   * The edits that take Studio's tools out of the rule, and leave every other server as it was. Absent when there are none, as
   * for an administrator's file. To drop or add a list's item, set the whole list: only that item's bytes change.
   */
  readonly lift?: readonly Edit[];
  /** It was not confirmed that the client obeys this setting, so a finding about it may warn but not fail. */
  readonly unconfirmed?: boolean;
}
