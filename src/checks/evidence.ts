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
  /** The app names in Studio's log that fit several apps that are set up, such as "Trae" for Trae and Trae CN. */
  readonly sharedLogNames?: readonly string[];
  /** Absent unless Studio is serving. */
  readonly tools?: readonly StudioTool[];
  readonly executable?: string;
  /** Studio executables that a client's config starts and that are older than the running Studio, keyed by command. */
  readonly oldStudios?: ReadonlyMap<string, { readonly version: string; readonly running: string }>;
  /** The `--user-data-dir` value for Studio's `--mcp-stdio` mode. Absent when Studio uses its default data folder. */
  readonly profileArgument?: string;
  /** The installed copy of `narraleaf relay`. `profileDir` is set if it would not find Studio's data by itself. */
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
  /** Our writes to config entries, newest first. A file's mtime cannot tell which of its entries changed. */
  readonly entryWrites?: readonly EntryWrite[];
  /** When each running client's newest process started. Looked up only for clients that have not connected yet. */
  readonly appStarts?: ReadonlyMap<ClientId, number>;
  readonly caller?: Caller;
  /** Apps such as Cherry Studio, whose config we cannot read. If the user named apps, only those are listed. */
  readonly appsWithoutFile?: readonly {
    readonly id: ClientId;
    readonly installed: boolean;
    readonly attempt?: Attempt;
  }[];
  /** Running agent apps that are not set up for Studio, except code editors, which may be open for other work. */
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
