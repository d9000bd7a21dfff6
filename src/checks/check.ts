import type { ClientState } from '../clients/observe.ts';
import type { Definition } from '../clients/resolving/definitions.ts';
import type { Server } from '../clients/resolving/server.ts';
import type { Source } from '../clients/source.ts';
import type { ToolRule } from '../clients/tool-use.ts';
import type { LogActivity } from '../studio/log/tail.ts';
import type { StudioState } from '../studio/observe.ts';
import type { PluginFacts } from '../studio/plugin-state.ts';
import type { FieldsOf, FindingFields } from './define-finding.ts';
import type { Fault } from './entry/fault.ts';
import type { Evidence } from './evidence.ts';
import type { JudgedClient } from './judged-client.ts';

/** What a finding is about, for src/repairs to plan from. No report shows it. */
export interface Subject {
  readonly state: ClientState;
  readonly server?: Server;
  /** The faults of `server` that the finding reports. */
  readonly faults?: readonly Fault[];
  readonly definitions?: readonly Definition[];
  /** A damaged file that can be repaired without guessing what the author meant. */
  readonly mendable?: Source;
  /** The folder from which the client was judged. Absent for a folder with no settings of its own. */
  readonly folder?: string;
  readonly rule?: ToolRule;
  /** No tool call works from the working folder, so the client gets no `client.ok`, even after a mere warning. */
  readonly stopsAllCalls?: boolean;
}

/** The type that a check returns: a finding of one of these kinds. */
export type Found<Kinds extends readonly unknown[]> = FieldsOf<Kinds> & { readonly subject?: Subject };

/** How the clients use Studio's stdio bridge. `all-can-start`: every client has a bridge that can open Studio. */
export interface ClientUse {
  readonly bridges: 'none' | 'some' | 'all-can-start';
}

/** The input of the checks on Studio's plugins and log. */
export interface StudioActivity {
  readonly plugins: PluginFacts;
  readonly activity: LogActivity;
  readonly now: Date;
}

/** Each stage of a diagnosis, with what its checks are given and what they give. */
export interface Stages<Result> {
  /** Checks of Studio's state. Only the first finding is kept, because each cause hides the later ones. */
  readonly verdict: (studio: StudioState, use: ClientUse) => Result | undefined;
  /** Checks of Studio that always run, whatever the `verdict` stage found. */
  readonly studio: (studio: StudioState) => Result[];
  readonly activity: (seen: StudioActivity) => Result[];
  /**
   * Checks of one client's files. If a main file is unreadable, the `client` stage is skipped, as it could only guess.
   */
  readonly files: (client: JudgedClient) => Result[];
  readonly client: (client: JudgedClient) => Result[];
  /** Checks of one client that run only if the earlier stages found no failure. */
  readonly working: (client: JudgedClient) => Result[];
  /** Checks of all clients together. `named` is true when the author asked about exactly these clients. */
  readonly clients: (clients: readonly JudgedClient[], named: boolean, evidence: Evidence) => Result[];
}

/**
 * A check lists its findings, and has a judging function under a stage's name. A workflow calls a check that has no
 * stage.
 */
export type Check<Result = FindingFields<object>> = Partial<Stages<Result>> & {
  readonly findings: readonly { readonly id: string }[];
};
