import type { ClientId, WritableScope } from '../model/client-id.ts';
import type { Edit } from '../model/edit.ts';
import type { Catalog } from '../model/language.ts';
import type { Env, Host } from '../platform/host.ts';
import type { RunningProcess } from '../platform/processes/list.ts';
import type { ConnectionTest } from './connection-test.ts';
import type { Dialect } from './reading/dialect.ts';
import type { Reader } from './reading/reader.ts';
import type { Server } from './resolving/server.ts';
import type { SideFile } from './settings/side-file.ts';
import type { Block, Source, UnreadFile } from './source.ts';
import type { ToolUse } from './tool-use.ts';
import type { Versions } from './version.ts';

/** Its makers' documents or source, or else other people's guides. */
export const READ_FROM = ['documents', 'source', 'guides'] as const;

/** That it reads no other files, that a project's entry beats the user's, and that a key switches an entry off. */
export type ClientRule = 'files' | 'precedence' | 'switch';

/** All that we know of one agent client. A `folder` is where it is started; without one, only what holds everywhere. */
export interface Client {
  readonly id: ClientId;
  /** The name that its makers give it. */
  readonly name: string;
  /** Other names that the author may type for it. */
  readonly aliases?: readonly string[];
  /** Whether these rules were checked by running that version, or only read. */
  readonly knownFrom: { readonly ran: string } | { readonly read: (typeof READ_FROM)[number] };
  /** The rules that its makers' material leaves open. They may warn but not fail. */
  readonly unconfirmed?: readonly ClientRule[];
  /** What the author must still do inside the app after `setup`, besides restarting it. */
  readonly lastStep?: Catalog<string>;
  readonly words?: ClientWords;
  /** Its command on PATH. */
  readonly program?: string;
  /** How to learn the version on PATH without running it, and the versions that are too old. */
  readonly versions?: Versions;
  /** Paths that exist once it has been installed. */
  readonly traces: (host: Host) => string[];
  /** Matches the name that it gives Studio, which Studio logs. */
  readonly logName: RegExp;
  readonly dialect: Dialect;
  readonly toolUse?: ToolUse;
  /**
   * How entries of one name combine. `whole`: the narrowest wins. `first-valid`: the narrowest that is valid wins.
   * `deep`: key by key. `deep-valid`: key by key, and each file's entry must also be valid alone.
   */
  readonly merge: 'whole' | 'first-valid' | 'deep' | 'deep-valid';
  /** Where it reads servers, from the weakest to the strongest. */
  readonly sources: (reader: Reader, folder?: string) => Source[];
  /** Where `setup` writes at each scope that the client has. */
  readonly destinations: (reader: Reader) => Destinations;
  /** Files that look right but that it never reads. */
  readonly unreadFiles: (reader: Reader) => UnreadFile[];
  /** Other folders that it remembers and that have settings of their own. */
  readonly folders?: (reader: Reader) => string[];
  /** The key in its user file under which it keeps a record of each folder. There can be thousands. */
  readonly folderRecordsKey?: string;
  /** Every per-folder list of servers in the user's own file, whether or not it can take effect. */
  readonly localSources?: (reader: Reader) => Source[];
  /** What keeps a server from being started, apart from its own entry. */
  readonly block?: (reader: Reader, server: Server, folder?: string) => Block | undefined;
  /** Files without servers whose damage stops it, or that it then ignores. Read them with `readSideFile`. */
  readonly sideFiles?: (reader: Reader, folder?: string) => SideFile[];
  /** A setting outside every server's entry over which it refuses to start. */
  readonly refusedSetting?: (reader: Reader, folder?: string) => RefusedSetting | undefined;
  /** The setting that makes it run where 127.0.0.1 is not this computer. */
  readonly runsElsewhere?: (reader: Reader, folder?: string) => Elsewhere | undefined;
  /** The Windows registry keys that its rules look up with `reader.registry`. */
  readonly registryKeys?: readonly string[];
  /** On Windows it passes arguments to `npx` without quotes, so one that holds a space falls apart. */
  readonly splitsArguments?: boolean;
  /** The variables that it sees, when its settings add some. */
  readonly environment?: (reader: Reader, folder?: string) => Env;
  /** Absent when it never sends loopback traffic to a proxy. */
  readonly proxy?: ProxyRules;
  /** Its own backups of a file, newest first. */
  readonly backups?: (host: Host, file: string) => string[];
  /** Set when it writes its old config back unless it is quit before a change: how to tell its process. */
  readonly mustQuit?: { readonly name: RegExp; readonly isIt: (process: RunningProcess) => boolean };
  /** CC Switch, where it is installed, rewrites its files from a database of its own. */
  readonly managedByCcSwitch?: boolean;
  /** What else has to change for a rewritten entry to be tried at once. */
  readonly afterRewrite?: (reader: Reader, name: string) => Edit[];
  /** Absent when it has no command that tries a server. */
  readonly connectionTest?: ConnectionTest;
}

/** A client's own words, which a public report may show. The keys of its dialect need not be repeated here. */
export interface ClientWords {
  /** The folders that it keeps in a project. */
  readonly projectFolders?: readonly string[];
  /** Its other folders, files and programs. `#` stands for a run of digits. */
  readonly pathNames?: readonly string[];
  readonly keys?: readonly string[];
  readonly variables?: readonly string[];
}

export interface RefusedSetting {
  readonly target: Source['target'];
  /** Its keys, joined by dots. */
  readonly key: string;
  /** Some versions take it, or it was not confirmed that the client refuses it, so it may warn but not fail. */
  readonly unconfirmed?: boolean;
}

export interface Elsewhere {
  readonly where: 'wsl' | 'container';
  /** Absent when a variable does it. `key` is then the variable's name. */
  readonly file?: string;
  readonly key: string;
}

export type Destinations = { readonly user: Source } & Partial<Record<WritableScope, Source>>;

export interface ProxyRules {
  /** The variables that send a plain `http://` request to a proxy, strongest first. */
  readonly variables: readonly string[];
  /** The variables that list exemptions, strongest first. */
  readonly exemptions: readonly string[];
  /** The variables that hide their other spelling even when they are empty. */
  readonly emptyCounts?: readonly string[];
  /**
   * What a list of exemptions may hold besides names with commas between them: `127.0.0.0/8`, a name with a port, spaces
   * in place of commas, a lone `*` that covers numeric addresses too, and such a `*` among other names.
   */
  readonly understands: readonly ('networks' | 'ports' | 'spaces' | 'star' | 'listed-star')[];
  /** It also follows the system's proxy settings. */
  readonly system?: boolean;
  /** These rules were not confirmed against the real client. */
  readonly unconfirmed?: boolean;
}
