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
import type { Versions } from './version.ts';

/** Where we read the rules of a client that we could not run: its makers' documents or source, or others' guides. */
export const READ_FROM = ['documents', 'source', 'guides'] as const;

/** Why an app that has connected may call no tool: a chat mode without tools, its own switches, or the chosen model. */
export const NO_CALL_CAUSES = ['chat-mode', 'tool-switches', 'model'] as const;

/**
 * A rule that may be unconfirmed: which `files` a client reads, their `precedence`, the entry's off `switch`, or how the
 * client keeps and starts its `extensions`.
 */
export type ClientRule = 'files' | 'precedence' | 'switch' | 'extensions';

/**
 * All that we know of one agent client. A `folder` parameter is where the client is started. Without a folder, a
 * function gives only what holds everywhere.
 */
export interface Client {
  readonly id: ClientId;
  /** The product's name, as shown to the author. */
  readonly name: string;
  /** Other names that the author may type for the client. */
  readonly aliases?: readonly string[];
  /** The version that we ran to check these rules, or else where we read them. */
  readonly knownFrom: { readonly ran: string } | { readonly read: (typeof READ_FROM)[number] };
  /** The rules that the client's documents leave open. A finding that rests on one warns but never fails. */
  readonly unconfirmed?: readonly ClientRule[];
  /** What the author must still do inside the app after `setup`, besides restarting it. */
  readonly lastStep?: Catalog<string>;
  /** Warns of a place in the app that takes Studio's address, but from which Studio can never be reached. */
  readonly deadEnd?: Catalog<string>;
  readonly words?: ClientWords;
  /** The client's command on PATH. */
  readonly program?: string;
  /** Whether the `program` that was found at `path` is this client, where another app's command has the same name. */
  readonly ownsProgram?: (host: Host, path: string) => boolean;
  /** True when another client stands for this one on this computer, or has replaced it. It is then judged only when named. */
  readonly isLeftToAnother?: (host: Host) => boolean;
  /** How to learn the version on PATH without running the client, and the versions that are too old. */
  readonly versions?: Versions;
  /** Paths that exist once the client has been installed. */
  readonly traces: (host: Host) => string[];
  /** Matches the client's name in Studio's log. */
  readonly logName: RegExp;
  /** The client's own log of its attempts to connect. Absent when it keeps none in plain text, or we do not know it. */
  readonly log?: AppLog;
  /** Only for a client that reads its entries once, as it starts. An editor that watches its file needs no restart. */
  readonly process?: ClientProcess;
  /** The usual reasons why this client connects and then calls no tool. */
  readonly noCallCauses?: readonly (typeof NO_CALL_CAUSES)[number][];
  readonly dialect: Dialect;
  readonly toolUse?: ToolUse;
  /**
   * How entries of one name combine. `whole`: the narrowest wins. `first-valid`: the narrowest that is valid wins.
   * `deep`: key by key. `deep-valid`: key by key, and each file's entry must also be valid alone.
   */
  readonly merge: 'whole' | 'first-valid' | 'deep' | 'deep-valid';
  /** Where the client reads servers, from the weakest to the strongest. */
  readonly sources: (reader: Reader, folder?: string) => Source[];
  /** Where `setup` writes at each scope that the client has. */
  readonly destinations: (reader: Reader) => Destinations;
  /** Files that look right but that the client never reads. */
  readonly unreadFiles: (reader: Reader) => UnreadFile[];
  /** The project folders that the client remembers and that have settings of their own. */
  readonly folders?: (reader: Reader) => string[];
  /** The key in the user's file that holds a record for each folder. There can be thousands of records. */
  readonly folderRecordsKey?: string;
  /** Every per-folder list of servers in the user's own file, whether or not it can take effect. */
  readonly localSources?: (reader: Reader) => Source[];
  /** What keeps a server from being started, apart from its own entry. */
  readonly block?: (reader: Reader, server: Server, folder?: string) => Block | undefined;
  /** Settings files whose damage stops the client, or makes the client ignore them. */
  readonly sideFiles?: (reader: Reader, folder?: string) => SideFile[];
  /** A setting outside every server's entry that keeps the client from starting. */
  readonly refusedSetting?: (reader: Reader, folder?: string) => RefusedSetting | undefined;
  /** The setting that makes the client run where 127.0.0.1 is not this computer. */
  readonly runsElsewhere?: (reader: Reader, folder?: string) => Elsewhere | undefined;
  /** The Windows registry keys that the client's rules look up with `reader.registry`. */
  readonly registryKeys?: readonly string[];
  /** On Windows the client passes arguments to `npx` without quotes, so one that holds a space falls apart. */
  readonly splitsArguments?: boolean;
  /** The environment variables that the client sees, for a client whose settings add some. */
  readonly environment?: (reader: Reader, folder?: string) => Env;
  /** Absent when the client never sends loopback traffic to a proxy. */
  readonly proxy?: ProxyRules;
  /** The client's own backups of a file, newest first. */
  readonly backups?: (host: Host, file: string) => string[];
  /** How to recognise the process of a client that must be quit first, or it writes its old config back. */
  readonly mustQuit?: { readonly name: RegExp; readonly isIt: (process: RunningProcess) => boolean };
  /** CC Switch, where it is installed, rewrites the client's files from a database of its own. */
  readonly managedByCcSwitch?: boolean;
  /** Further edits that make the client try a rewritten entry at once, such as clearing a cached failure. */
  readonly afterRewrite?: (reader: Reader, name: string) => Edit[];
  /** Absent when the client has no command that tries a server. */
  readonly connectionTest?: ConnectionTest;
}

/** The names that a public report may show unmasked, besides `COMMON_WORDS` and the keys of the client's dialect. */
export interface ClientWords {
  /** The folders that the client keeps in a project. */
  readonly projectFolders?: readonly string[];
  /** The client's other folders, files and programs. `#` stands for a run of digits. */
  readonly pathNames?: readonly string[];
  readonly keys?: readonly string[];
  readonly variables?: readonly string[];
}

/** How to recognise a client in the process list. */
export interface ClientProcess {
  readonly name: RegExp;
  /** Tells the client from another program of the same name. */
  readonly isIt?: (process: RunningProcess) => boolean;
  /** The client keeps running when its last window is closed. */
  readonly staysInTray?: boolean;
}

export interface RefusedSetting {
  readonly target: Source['target'];
  /** The setting's keys, joined by dots. */
  readonly key: string;
  /** Only some versions refuse the setting, or we could not confirm the refusal. The finding is then a warning. */
  readonly unconfirmed?: boolean;
}

export interface Elsewhere {
  readonly where: 'wsl' | 'container';
  /** The file with the setting. Absent when the cause is an environment variable, which `key` then names. */
  readonly file?: string;
  readonly key: string;
}

export type Destinations = { readonly user: Source } & Partial<Record<WritableScope, Source>>;

export interface ProxyRules {
  /** The variables that send a plain `http://` request to a proxy, strongest first. */
  readonly variables: readonly string[];
  /** The variables that list exemptions, strongest first. */
  readonly exemptions: readonly string[];
  /** The variables that count even when empty, so that the client ignores the same name in the other letter case. */
  readonly emptyCounts?: readonly string[];
  /**
   * What a list of exemptions may hold besides names with commas between them: `127.0.0.0/8`, a name with a port, spaces
   * in place of commas, a lone `*` that covers numeric addresses too, and such a `*` among other names.
   */
  readonly understands: readonly ('networks' | 'ports' | 'spaces' | 'star' | 'listed-star')[];
  /** Whether the installed `version` may send a request to the proxy although it is exempt. */
  readonly ignoresExemptions?: (host: Host, version: string) => boolean;
  /** The client also follows the system's proxy settings. */
  readonly system?: boolean;
  /** The proxy rules were not confirmed against the real client. */
  readonly unconfirmed?: boolean;
}
