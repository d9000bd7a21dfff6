import type { ClientId } from '../model/client-id.ts';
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
  /** What a bridge needs after `--user-data-dir` to read this profile. Absent for the standard profile. */
  readonly profileArgument?: string;
  /** What a relay entry starts. `profileDir` is there when the relay has to be told it. */
  readonly relay?: RelayCopy & { readonly profileDir?: string };
  /** How git sees each file that holds our entry, or might come to. */
  readonly exposure: ReadonlyMap<string, GitExposure>;
  /** Read only when a client that follows it has an HTTP entry. */
  readonly systemProxy?: SystemProxy & { readonly certain: boolean };
  /** Studio is on the Windows side, where HTTP from here cannot reach it. */
  readonly behindWsl: boolean;
  readonly hasCcSwitch: boolean;
  /** The clients whose files this run has just changed. */
  readonly changedClients?: readonly ClientId[];
  /** Looked for only when a client that reads skills has an entry. */
  readonly skillSource?: SkillSource;
  /** Windows' own code page, such as `CP932`. Asked for only when a file is not Unicode. */
  readonly codePage?: string;
}

/** Whether a token written to this file could end up in a commit. One that was not looked at could. */
export function wouldExpose({ exposure }: Evidence, file: string): boolean {
  const seen = exposure.get(file);
  return seen !== 'outside' && seen !== 'ignored';
}
