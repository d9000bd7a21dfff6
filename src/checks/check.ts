import type { ClientState } from '../clients/observe.ts';
import type { Definition } from '../clients/resolving/definitions.ts';
import type { Server } from '../clients/resolving/server.ts';
import type { Source } from '../clients/source.ts';
import type { ToolRule } from '../clients/tool-use.ts';
import type { LogActivity } from '../studio/log/tail.ts';
import type { StudioState } from '../studio/observe.ts';
import type { PluginFacts } from '../studio/plugin-state.ts';
import type { BridgeUse } from './bridge-use.ts';
import type { FieldsOf, FindingFields } from './define-finding.ts';
import type { Fault } from './entry/fault.ts';
import type { Evidence } from './evidence.ts';
import type { JudgedClient } from './judged-client.ts';

/** The client, server and files that a finding concerns, from which src/repairs plans a fix. Reports omit it. */
export interface Subject {
  readonly state: ClientState;
  readonly server?: Server;
  readonly faults?: readonly Fault[];
  readonly definitions?: readonly Definition[];
  /** A damaged config file that `doctor --fix` can repair without guessing what the user meant. */
  readonly mendable?: Source;
  /** The folder that the client was assumed to be started in. Absent when only user-wide settings were checked. */
  readonly folder?: string;
  readonly rule?: ToolRule;
  /** True if the problem blocks every tool call. The client is then not reported as OK, even if this is a warning. */
  readonly stopsAllCalls?: boolean;
}

export type Found<Kinds extends readonly unknown[]> = FieldsOf<Kinds> & { readonly subject?: Subject };

export interface StudioActivity {
  readonly plugins: PluginFacts;
  readonly activity: LogActivity;
  readonly now: Date;
}

/** The stages in which `doctor` runs its checks. Each member is the signature of the checks of one stage. */
export interface Stages<Result> {
  /** Checks of Studio's overall state, such as "not running". They run in order until one returns a finding. */
  readonly verdict: (studio: StudioState, bridges: BridgeUse) => Result | undefined;
  /** Checks of Studio that run whether or not Studio is reachable, such as the check that agents may write. */
  readonly studio: (studio: StudioState) => Result[];
  readonly activity: (seen: StudioActivity) => Result[];
  /** Checks for unreadable config files. If a required file is unreadable, the `client` checks are skipped. */
  readonly files: (client: JudgedClient) => Result[];
  readonly client: (client: JudgedClient) => Result[];
  /** Checks of one client that run only if the earlier stages found no failure. */
  readonly working: (client: JudgedClient) => Result[];
  /** Checks that look at all clients together. `named` is true when the user named the clients to check. */
  readonly clients: (clients: readonly JudgedClient[], named: boolean, evidence: Evidence) => Result[];
}

/**
 * One diagnostic check: the findings that it can report, and a function for each stage of `doctor` that it runs in. A
 * check may have no stage function at all, because some checks are called directly by a workflow.
 */
export type Check<Result = FindingFields<object>> = Partial<Stages<Result>> & {
  readonly findings: readonly { readonly id: string }[];
};
