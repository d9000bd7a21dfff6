import type { Attempt } from '../clients/logs/last-attempt.ts';
import type { Caller, ClientId } from '../model/client-id.ts';
import type { Connection } from '../model/connection.ts';
import type { EntryWrite } from '../model/entry-write.ts';
import type { StudioLink } from '../model/of-studio/link.ts';
import type { StudioTool } from '../model/of-studio/tools.ts';
import type { GitExposure } from '../platform/git.ts';
import type { RelayCopy } from '../platform/relay-copy.ts';
import type { SystemProxy } from '../platform/system-proxy.ts';
import type { LogActivity } from '../studio/log/tail.ts';
import type { SkillSource } from '../studio/skill.ts';

/** The facts about Studio and this computer that the checks compare each client's config with. */
export interface Evidence {
  readonly link: StudioLink;
  readonly activity: LogActivity;
  /** App names in Studio's log that fit more than one configured app, as `Trae` fits Trae and Trae CN. */
  readonly sharedLogNames?: readonly string[];
  /** The MCP tools that Studio offers. Absent unless its MCP server is running. */
  readonly tools?: readonly StudioTool[];
  readonly executable?: string;
  /** The outdated Studio executables that configs start, keyed by command. `running` is the open Studio's version. */
  readonly oldStudios?: ReadonlyMap<string, { readonly version: string; readonly running: string }>;
  /** Studio's data folder, to pass as `--user-data-dir` to its stdio bridge. Absent for the default folder. */
  readonly profileArgument?: string;
  /** The installed relay (our stdio MCP server). `profileDir` is Studio's data folder, if not the relay's default. */
  readonly relay?: RelayCopy & { readonly profileDir?: string };
  /** True if we started our relay program as a test and it failed. Only commands that change files run that test. */
  readonly relayFails?: boolean;
  readonly transportFlag?: Connection;
  /** For each config file that has or may get an entry for Studio, whether git tracks or ignores it. */
  readonly exposure: ReadonlyMap<string, GitExposure>;
  /** The system's proxy setting. Read only when a client that follows that setting has an HTTP entry. */
  readonly systemProxy?: SystemProxy & { readonly certain: boolean };
  /** True when we run in WSL and Studio runs on Windows, where HTTP from WSL cannot reach it. */
  readonly behindWsl: boolean;
  readonly hasCcSwitch: boolean;
  /** When this program wrote each config entry, newest first. A file's mtime cannot show which entry changed. */
  readonly entryWrites?: readonly EntryWrite[];
  /** When each running client's newest process started. Looked up only for clients that have not connected yet. */
  readonly appStarts?: ReadonlyMap<ClientId, number>;
  readonly caller?: Caller;
  /** Agent apps whose config we cannot read, such as Cherry Studio. If the user named apps, only those are listed. */
  readonly appsWithoutFile?: readonly {
    readonly id: ClientId;
    readonly installed: boolean;
    readonly attempt?: Attempt;
  }[];
  /** Agent apps that are running but not set up for Studio. Omits code editors, which may be open for other work. */
  readonly openWithoutEntry?: readonly ClientId[];
  readonly changedClients?: readonly ClientId[];
  /** Where Studio's agent skill files are. Looked up only if a client that supports skills is configured for Studio. */
  readonly skillSource?: SkillSource;
  /** Windows' ANSI code page, such as `CP932`. Looked up only when a config file is not Unicode. */
  readonly codePage?: string;
}

/** Whether a token written to this file could end up in a git commit. An unchecked file counts as exposed. */
export function mayReachGit({ exposure }: Evidence, file: string): boolean {
  const seen = exposure.get(file);
  return seen !== 'outside' && seen !== 'ignored';
}
