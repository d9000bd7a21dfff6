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

/** Where we read about a client that we could not run: official docs, source code, or third-party guides. */
export const READ_FROM = ['documents', 'source', 'guides'] as const;

/** Why a connected app may call no tool: a chat mode without tools, tools turned off, or a model without tool use. */
export const NO_CALL_CAUSES = ['chat-mode', 'tool-switches', 'model'] as const;

/**
 * The parts of a client's behaviour that we may be unsure of: which config `files` it reads, which file wins
 * (`precedence`), the key that turns a server off (`switch`), and how it stores and starts its `extensions`.
 */
export type ClientRule = 'files' | 'precedence' | 'switch' | 'extensions';

/**
 * Describes one agent app, such as Claude Code or Cursor. In the functions below, `folder` is the folder in which the
 * user starts the app. Without `folder`, a function returns only what applies in every folder.
 */
export interface Client {
  readonly id: ClientId;
  readonly name: string;
  readonly aliases?: readonly string[];
  /** How we learned this client's behaviour: `ran` is the version we tested, `read` the kind of source we read. */
  readonly knownFrom: { readonly ran: string } | { readonly read: (typeof READ_FROM)[number] };
  /** The parts of this client's behaviour that we are unsure of. A failure that relies on one becomes a warning. */
  readonly unconfirmed?: readonly ClientRule[];
  /** What the user must still do inside the app after `setup`, besides restarting the app. */
  readonly lastStep?: Catalog<string>;
  /** Tells the user not to add Studio on an app screen that cannot reach it, such as Claude Desktop's Connectors. */
  readonly wrongScreenWarning?: Catalog<string>;
  readonly publicNames?: PublicNames;
  readonly program?: string;
  /** Whether the program at `path` really is this client. Set this if another app's command has the same name. */
  readonly ownsProgram?: (host: Host, path: string) => boolean;
  /**
   * Whether to skip this client unless the user names it. Kimi CLI is skipped once Kimi Code has replaced it, and
   * `trae-cn` is skipped when `trae` already reads the same files.
   */
  readonly isCoveredByAnother?: (host: Host) => boolean;
  /** The ids of all editions of this app, such as Trae and Trae CN, main edition first. */
  readonly editionIds?: readonly ClientId[];
  /** For a terminal client whose makers also have an IDE, returns the IDE's MCP config file if the IDE is installed. */
  readonly ideSource?: (host: Host) => Source | undefined;
  readonly versions?: Versions;
  readonly installPaths: (host: Host) => string[];
  /** Matches the client's name in Studio's log. By default, any name that starts with the client's `id` matches. */
  readonly logName: RegExp;
  /** The client's log of its attempts to connect to MCP servers. Absent if we know of no such log in plain text. */
  readonly log?: AppLog;
  /** How to find the client's process. Set only if the client must be restarted to see a change to its config. */
  readonly process?: ClientProcess;
  readonly noCallCauses?: readonly (typeof NO_CALL_CAUSES)[number][];
  readonly dialect: Dialect;
  readonly toolUse?: ToolUse;
  /**
   * What the client does when several config files define the same server:
   * - `whole`: uses the highest-priority entry.
   * - `first-valid`: uses the highest-priority valid entry.
   * - `deep`: merges all entries key by key.
   * - `deep-valid`: merges the valid entries key by key.
   */
  readonly merge: 'whole' | 'first-valid' | 'deep' | 'deep-valid';
  /** The config files from which the client reads MCP servers, lowest priority first. */
  readonly sources: (reader: Reader, folder?: string) => Source[];
  /** The config file that `setup` writes for each scope (user, project, local) that the client supports. */
  readonly destinations: (reader: Reader) => Destinations;
  readonly unreadFiles: (reader: Reader) => UnreadFile[];
  /** The project folders that the user has opened in the client before, and that have settings of their own. */
  readonly folders?: (reader: Reader) => string[];
  /** The config key under which the client keeps settings for each folder, such as `projects` in ~/.claude.json. */
  readonly folderRecordsKey?: string;
  /**
   * Lists every per-folder server list in the client's user-level config, even those that the client never uses. An
   * example is `projects.FOLDER.mcpServers` in ~/.claude.json.
   */
  readonly localSources?: (reader: Reader) => Source[];
  /** Finds a reason outside a server's own entry, such as an untrusted folder, why the client will not start it. */
  readonly block?: (reader: Reader, server: Server, folder?: string) => Block | undefined;
  /** Settings files without MCP servers, which `doctor` checks only for damage and invalid values. */
  readonly sideFiles?: (reader: Reader, folder?: string) => SideFile[];
  /** Finds a setting, outside the MCP servers' entries, that makes the client refuse to start. */
  readonly refusedSetting?: (reader: Reader, folder?: string) => RefusedSetting | undefined;
  /** Finds a setting that runs the client in a container or in WSL, where 127.0.0.1 does not reach Studio. */
  readonly runsInContainerOrWsl?: (reader: Reader, folder?: string) => ContainerOrWsl | undefined;
  readonly registryKeys?: readonly string[];
  /** True if the client passes arguments to `npx` unquoted on Windows, so an argument with a space is split. */
  readonly splitsArguments?: boolean;
  /** The environment variables that the client sees. Set this only if the client's settings can add variables. */
  readonly environment: (reader: Reader, folder?: string) => Env;
  /** How the client picks an HTTP proxy. Absent when it never sends requests for 127.0.0.1 to a proxy. */
  readonly proxy?: ProxyRules;
  /** Lists the backups that the client itself has made of a config file, newest first. */
  readonly backups?: (host: Host, file: string) => string[];
  /** Identifies the process of a client that must be quit before we edit its config, or it would undo our edit. */
  readonly mustQuit?: { readonly name: RegExp; readonly isIt: (process: RunningProcess) => boolean };
  /** True if the config manager CC Switch, when installed, overwrites this client's config from its own database. */
  readonly managedByCcSwitch?: boolean;
  /** Extra edits that make the client retry a server after we change its entry, such as clearing a cached failure. */
  readonly afterRewrite?: (reader: Reader, name: string) => Edit[];
  readonly connectionTest?: ConnectionTest;
}

/** File, folder and key names that belong to a client and are not personal, so a public report need not mask them. */
export interface PublicNames {
  /** The client's folders inside a project, such as `.cursor`. */
  readonly projectFolders?: readonly string[];
  /** Names of the client's programs, files and folders outside projects. `#` in a name stands for any digits. */
  readonly pathNames?: readonly string[];
  readonly keys?: readonly string[];
  /** The environment variables that the client reads, such as `CODEX_HOME`. */
  readonly variables?: readonly string[];
}

interface Versions {
  readonly package: string;
  readonly oldest?: { readonly http?: string; readonly stdio?: string };
}

interface ClientProcess {
  readonly name: RegExp;
  readonly isIt?: (process: RunningProcess) => boolean;
  readonly staysInTray?: boolean;
}

export interface RefusedSetting {
  readonly target: Source['target'];
  readonly key: string;
  /** True if we are not sure that the installed client refuses to start with this setting. `doctor` then only warns. */
  readonly unconfirmed?: boolean;
}

export interface ContainerOrWsl {
  readonly where: 'wsl' | 'container';
  /** The file that sets `key`. Absent if `key` is an environment variable. */
  readonly file?: string;
  readonly key: string;
}

export type Destinations = { readonly user: Source } & Partial<Record<WritableScope, Source>>;

export interface ProxyRules {
  /** The environment variables that name a proxy for plain `http://` requests, highest priority first. */
  readonly variables: readonly string[];
  /** The environment variables, such as `NO_PROXY`, that list hosts to reach directly, highest priority first. */
  readonly exemptions: readonly string[];
  /** Proxy variables that count as set even when empty. In Codex, `HTTP_PROXY=""` overrides `http_proxy`. */
  readonly emptyCounts?: readonly string[];
  /**
   * The `NO_PROXY` syntax that the client accepts, besides comma-separated hosts:
   * - `networks`: 127.0.0.0/8
   * - `ports`: host:80
   * - `spaces`: spaces as separators
   * - `star`: `*` alone, matching even IP addresses
   * - `listed-star`: `*` as a list item
   */
  readonly understands: readonly ('networks' | 'ports' | 'spaces' | 'star' | 'listed-star')[];
  /** Whether this `version` of the client may use the proxy even for a host that `NO_PROXY` lists. */
  readonly ignoresExemptions?: (host: Host, version: string) => boolean;
  /** True if the client also follows the operating system's proxy settings. */
  readonly system?: boolean;
  readonly unconfirmed?: boolean;
}
