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

/** What the clients' entries are judged against. */
export interface Evidence {
  readonly link: StudioLink;
  readonly activity: LogActivity;
  /** The tools that Studio offers now. Absent unless Studio is serving. */
  readonly tools?: readonly StudioTool[];
  /** Studio's executable, when it was found. */
  readonly executable?: string;
  /** For each program that a bridge entry starts and that is older than the running Studio, the two versions. */
  readonly oldStudios?: ReadonlyMap<string, { readonly version: string; readonly running: string }>;
  /** The path that a bridge needs after `--user-data-dir` to read this profile. Absent for the standard profile. */
  readonly profileArgument?: string;
  /**
   * The relay's copy, which a relay entry starts. `profileDir` is set when the relay cannot find the profile itself.
   */
  readonly relay?: RelayCopy & { readonly profileDir?: string };
  /** The relay's copy was tried in this run, and did not start. Only a run that changes files tries it. */
  readonly relayFails?: boolean;
  /** The `--transport` flag of `doctor --fix`. */
  readonly transportFlag?: Connection;
  /** How git sees each file that holds our entry, or might come to. */
  readonly exposure: ReadonlyMap<string, GitExposure>;
  /** The system's proxy setting. Read only when a client that follows that setting has an HTTP entry. */
  readonly systemProxy?: SystemProxy & { readonly certain: boolean };
  /** Studio is on the Windows side, where HTTP from here cannot reach it. */
  readonly behindWsl: boolean;
  readonly hasCcSwitch: boolean;
  /** What this program wrote into config files, newest first. It dates an entry in a file that others write too. */
  readonly entryWrites?: readonly EntryWrite[];
  /** When each running client's newest process started. Looked up only for a client that Studio has not heard from. */
  readonly appStarts?: ReadonlyMap<ClientId, number>;
  readonly caller?: Caller;
  /** The apps with no file of ours that are to be judged: those that were named, or else all that we know. */
  readonly appsWithoutFile?: readonly {
    readonly id: ClientId;
    readonly installed: boolean;
    readonly attempt?: Attempt;
  }[];
  /** The clients with no entry that the author has open now. Only apps that are nothing but an agent are looked for. */
  readonly openWithoutEntry?: readonly ClientId[];
  /** The clients whose files this run has just changed. */
  readonly changedClients?: readonly ClientId[];
  /** Where Studio's skill can be copied from. Looked for only when a client that reads skills has an entry. */
  readonly skillSource?: SkillSource;
  /** Windows' own code page, such as `CP932`. Asked for only when a file is not Unicode. */
  readonly codePage?: string;
}

/** Whether a token written to this file could end up in a git commit. An unchecked file counts as exposed. */
export function wouldExpose({ exposure }: Evidence, file: string): boolean {
  const seen = exposure.get(file);
  return seen !== 'outside' && seen !== 'ignored';
}
