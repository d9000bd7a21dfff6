import type { ClientId, WritableScope } from '../model/client-id.ts';
import type { Edit } from '../model/edit.ts';
import type { Catalog } from '../model/language.ts';
import type { Env, Host } from '../platform/host.ts';
import type { RunningProcess } from '../platform/processes/list.ts';
import type { ConnectionTest } from './connection-test.ts';
import type { AppLog } from './logs/app-log.ts';
import type { Dialect } from './reading/dialect.ts';
import type { Reader } from './reading/reader.ts';
import type { Server } from './resolving/server.ts';
import type { SideFile } from './settings/side-file.ts';
import type { Block, Source, UnreadFile } from './source.ts';
import type { ToolUse } from './tool-use.ts';

/** Where we learnt how a client works if we could not run it: its official docs, its source code, or others' guides. */
export const READ_FROM = ['documents', 'source', 'guides'] as const;

/** Why an app that has connected may call no tool: a chat mode without tools, its own switches, or the chosen model. */
export const NO_CALL_CAUSES = ['chat-mode', 'tool-switches', 'model'] as const;

/**
 * The parts of a client's behaviour that can be marked as unconfirmed: which config `files` it reads, their
 * `precedence`, the key that turns a server off (`switch`), or how it stores and starts its `extensions`.
 */
export type ClientRule = 'files' | 'precedence' | 'switch' | 'extensions';

/**
 * All that we know of one agent client. A `folder` parameter is the folder in which the client is started. Without it,
 * a function returns only what applies in every folder.
 */
export interface Client {
  readonly id: ClientId;
  readonly name: string;
  /** Other names that the author may type for the client. */
  readonly aliases?: readonly string[];
  /** How we know this client's behaviour: the version that we `ran`, or else the kind of material that we `read`. */
  readonly knownFrom: { readonly ran: string } | { readonly read: (typeof READ_FROM)[number] };
  /** Behaviour that the client's docs leave unclear. A problem that depends on it is only a warning. */
  readonly unconfirmed?: readonly ClientRule[];
  /** What the author must still do inside the app after `setup`, besides restarting it. */
  readonly lastStep?: Catalog<string>;
  /** A warning about a screen in the app that accepts Studio's URL but can never connect to Studio. */
  readonly deadEnd?: Catalog<string>;
  readonly words?: ClientWords;
  readonly program?: string;
  /** Whether the `program` that was found at `path` is this client, where another app's command has the same name. */
  readonly ownsProgram?: (host: Host, path: string) => boolean;
  /** Whether another client covers or has replaced this one here. If so, it is checked only when asked for by name. */
  readonly isLeftToAnother?: (host: Host) => boolean;
  /** The ids of all editions of this app, such as Trae and Trae CN, main edition first. They share their limits. */
  readonly editionIds?: readonly ClientId[];
  /** The MCP config file that the same makers' IDE reads. Undefined when that IDE is not installed. */
  readonly ideSource?: (host: Host) => Source | undefined;
  /** How to find the installed client's version without running it, and which versions are too old to connect. */
  readonly versions?: Versions;
  /** Paths that exist once the client has been installed. */
  readonly traces: (host: Host) => string[];
  /** Matches the name under which this client's connections appear in Studio's log. */
  readonly logName: RegExp;
  /** The client's own log of its attempts to connect. Absent when it keeps none in plain text, or we do not know it. */
  readonly log?: AppLog;
  /** How to find the client's process. Set only if the client must be restarted to see a change to its config. */
  readonly process?: ClientProcess;
  /** The usual reasons why this client connects and then calls no tool. */
  readonly noCallCauses?: readonly (typeof NO_CALL_CAUSES)[number][];
  readonly dialect: Dialect;
  readonly toolUse?: ToolUse;
  /**
   * How the client combines config files that define the same server. `whole`: the highest-priority file wins.
   * `first-valid`: the same, among valid entries. `deep`: merged by key. `deep-valid`: the same, but each file's entry
   * must also be valid alone.
   */
  readonly merge: 'whole' | 'first-valid' | 'deep' | 'deep-valid';
  /** The config files from which the client reads MCP servers, lowest priority first. */
  readonly sources: (reader: Reader, folder?: string) => Source[];
  /** The config file that `setup` writes for each scope (user, project, local) that the client supports. */
  readonly destinations: (reader: Reader) => Destinations;
  /** Files where people put an MCP server by mistake, and that the client never reads. */
  readonly unreadFiles: (reader: Reader) => UnreadFile[];
  /** The project folders that the client remembers and that have settings of their own. */
  readonly folders?: (reader: Reader) => string[];
  /** The key under which the client's user-level config keeps per-folder settings, for up to thousands of folders. */
  readonly folderRecordsKey?: string;
  /** Every per-folder list of MCP servers in the client's user-level config, even those that the client never uses. */
  readonly localSources?: (reader: Reader) => Source[];
  /** Finds a reason outside a server's own entry, such as an untrusted folder, why the client will not start it. */
  readonly block?: (reader: Reader, server: Server, folder?: string) => Block | undefined;
  /** Settings files whose damage stops the client, or makes the client ignore them. */
  readonly sideFiles?: (reader: Reader, folder?: string) => SideFile[];
  /** Finds a setting, outside the MCP servers' entries, that makes the client refuse to start. */
  readonly refusedSetting?: (reader: Reader, folder?: string) => RefusedSetting | undefined;
  /** Finds a setting that runs the client in a container or in WSL, where 127.0.0.1 does not reach Studio. */
  readonly runsElsewhere?: (reader: Reader, folder?: string) => Elsewhere | undefined;
  /** The Windows registry keys that the client's rules look up with `reader.registry`. */
  readonly registryKeys?: readonly string[];
  /** On Windows the client passes arguments to `npx` without quotes, so one that holds a space falls apart. */
  readonly splitsArguments?: boolean;
  /** The environment variables that the client sees. Given only if the client's settings can add variables. */
  readonly environment?: (reader: Reader, folder?: string) => Env;
  /** How the client picks an HTTP proxy. Absent when it never sends requests for 127.0.0.1 to a proxy. */
  readonly proxy?: ProxyRules;
  /** Lists the backups that the client itself has made of a config file, newest first. */
  readonly backups?: (host: Host, file: string) => string[];
  /** How to recognise the process of a client that must be quit first, or it writes its old config back. */
  readonly mustQuit?: { readonly name: RegExp; readonly isIt: (process: RunningProcess) => boolean };
  /** True if the config manager CC Switch, when installed, overwrites this client's config from its own database. */
  readonly managedByCcSwitch?: boolean;
  /** Extra edits that make the client retry a server after we change its entry, such as clearing a cached failure. */
  readonly afterRewrite?: (reader: Reader, name: string) => Edit[];
  /** How to run the real client to test its connection. Absent when the client has no command for that. */
  readonly connectionTest?: ConnectionTest;
}

/** File, folder and key names that belong to a client and are not personal, so a public report need not mask them. */
export interface ClientWords {
  /** The names of the folders that the client creates inside a project, such as `.cursor`. */
  readonly projectFolders?: readonly string[];
  /** The names of the client's folders outside projects, its files and its programs. `#` stands for any digits. */
  readonly pathNames?: readonly string[];
  readonly keys?: readonly string[];
  readonly variables?: readonly string[];
}

interface Versions {
  readonly package: string;
  /** For each transport, the client's minimum version. Older versions are known to fail to connect. */
  readonly oldest?: { readonly http?: string; readonly stdio?: string };
}

interface ClientProcess {
  readonly name: RegExp;
  /** Tells the client from another program of the same name. */
  readonly isIt?: (process: RunningProcess) => boolean;
  /** The client keeps running when its last window is closed. */
  readonly staysInTray?: boolean;
}

export interface RefusedSetting {
  readonly target: Source['target'];
  readonly key: string;
  /** Only some versions refuse the setting, or we could not confirm the refusal. The finding is then a warning. */
  readonly unconfirmed?: boolean;
}

export interface Elsewhere {
  readonly where: 'wsl' | 'container';
  /** The config file that moves the client into a container or WSL. Absent if `key` names an environment variable. */
  readonly file?: string;
  readonly key: string;
}

export type Destinations = { readonly user: Source } & Partial<Record<WritableScope, Source>>;

export interface ProxyRules {
  /** The environment variables that name a proxy for plain `http://` requests, highest priority first. */
  readonly variables: readonly string[];
  /** The environment variables, such as `NO_PROXY`, that list hosts to reach directly, highest priority first. */
  readonly exemptions: readonly string[];
  /** Proxy variables that apply even when empty: an empty `http_proxy` listed here would hide `HTTP_PROXY`. */
  readonly emptyCounts?: readonly string[];
  /**
   * The `NO_PROXY` syntax that the client accepts besides comma-separated hosts: `networks` (`127.0.0.0/8`), `ports`
   * (`host:80`), `spaces` as separators, `star` (a lone `*`, covering IP addresses too), `listed-star` (`*` in a list).
   */
  readonly understands: readonly ('networks' | 'ports' | 'spaces' | 'star' | 'listed-star')[];
  /** Whether this `version` of the client may use the proxy even for a host that `NO_PROXY` lists. */
  readonly ignoresExemptions?: (host: Host, version: string) => boolean;
  /** The client also follows the system's proxy settings. */
  readonly system?: boolean;
  readonly unconfirmed?: boolean;
}
