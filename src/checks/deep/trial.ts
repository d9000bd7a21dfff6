import type { CopiedPermissions } from '../../clients/connection-test.ts';
import type { ClientState } from '../../clients/observe.ts';
import type { ToolRule } from '../../clients/tool-use.ts';
import { bridgeTrialEntry, filtersOf, httpTrialEntry } from '../../clients/trial-entry.ts';
import type { JsonObject } from '../../model/json.ts';
import { SERVER_NAME } from '../../model/of-studio/link.ts';
import { bridgeProbeCommand, type BridgeCommand } from '../../studio/endpoint/bridge-probe.ts';
import type { Check, Found } from '../check.ts';
import { checkProxy } from '../clients/proxy.ts';
import { addressFault } from '../entry/address.ts';
import type { Evidence } from '../evidence.ts';
import { judgeFolders, type JudgedServer } from '../judged-client.ts';
import { trialFindings } from './trial.text.ts';

/**
 * Some systems need these arguments to start Studio. `doctor --deep` passes on no other argument from a client's
 * config, as it could make Studio run arbitrary code.
 */
const ALLOWED_ARGUMENTS = new Set(['--no-sandbox', '--disable-gpu', '--appimage-extract-and-run']);

type OwnFinding = Found<typeof trialFindings>;

export const trialCheck = { findings: trialFindings } satisfies Check;

export type SkipReason = Extract<OwnFinding, { id: 'client.deep-skipped' }>['details']['reason'];

/** A `doctor --deep` test run of one client, with its server entry rewritten so that it can reach only Studio. */
export interface Trial {
  readonly state: ClientState;
  readonly entry: JsonObject;
  readonly bridge?: BridgeCommand;
  readonly rules: CopiedPermissions;
  readonly works: boolean;
  readonly tools: { readonly all: readonly string[]; readonly expected: readonly string[] };
}

type TrialEntry = Pick<Trial, 'entry' | 'bridge'>;

export interface BridgeFacts {
  /** Resolves `command` to Studio's executable. Undefined for any other program, so that `--deep` does not run it. */
  readonly ownExecutable: (command: string) => string | undefined;
  /**
   * The data folder to start Studio's stdio server with. Absent if the URL in that folder's settings file does not have
   * the port that we are checking.
   */
  readonly profileDir?: string;
}

/**
 * Plans how `doctor --deep` test-runs a client, or returns the reason for skipping the test. Returns undefined if the
 * client has no entry for Studio.
 */
export function planTrial(
  state: ClientState,
  evidence: Evidence,
  bridges: BridgeFacts,
): Trial | SkipReason | undefined {
  const judged = judgeFolders(state, evidence);
  const { best, works, folderView } = judged.here.best ? judged.here : judged.everywhere;
  if (!best) return undefined;
  if (evidence.link.endpoint !== 'serving') return 'studio-down';
  // Skip the `--deep` test if a damaged file or a setting outside Studio's server entry blocks the client. The test
  // would wrongly pass, because it runs the client in a clean temporary home folder.
  const isStoppedFromOutside = best.server.block !== undefined || works !== best.works;
  if (isStoppedFromOutside || checkProxy(judged).some(({ status }) => status === 'fail')) return 'other-problem';

  const connection = planConnection(state, best, evidence, bridges);
  if (typeof connection === 'string') return connection;

  const { client, reader } = state;
  const { server } = best;
  const modelTest = client.connectionTest && 'toolPrefix' in client.connectionTest ? client.connectionTest : undefined;
  const all = evidence.tools ?? [];
  const accessTo = client.toolUse?.access?.(reader, server, folderView.folder);
  const hiding = all
    .map((tool) => accessTo?.(tool))
    .map((access) => (access?.verdict === 'hidden' ? access.rule : undefined));
  // The `--deep` test is skipped if a rule that hides tools cannot be copied into the test's config, such as a rule
  // from an environment variable or a plugin. Without the rule, the client would offer the hidden tools.
  const canCopyRules = modelTest?.rules || (modelTest?.filterKeys && server.top.source.plugin === undefined);
  const isNotCopied = (rule?: ToolRule): boolean => rule !== undefined && (rule.file === undefined || !canCopyRules);
  if (modelTest ? hiding.some(isNotCopied) : all.length > 0 && hiding.every(Boolean)) return 'other-problem';

  const names = all.map(({ name }) => name);
  return {
    ...connection,
    state,
    entry: { ...connection.entry, ...filtersOf(server, modelTest?.filterKeys) },
    rules: modelTest?.rules?.(reader, server, folderView.folder) ?? { name: SERVER_NAME },
    works,
    tools: { all: names, expected: names.filter((_, index) => works && !hiding[index]) },
  };
}

function planConnection(
  state: ClientState,
  best: JudgedServer,
  evidence: Evidence,
  bridges: BridgeFacts,
): TrialEntry | SkipReason {
  const { entry } = best.server;
  if (entry.kind === 'invalid') return 'other-problem';
  if (entry.kind === 'stdio') return planBridge(state, best, entry.args, bridges);
  if (entry.wrapper || entry.computedUrl || entry.credential.kind === 'computed') return 'runs-command';
  const { port } = evidence.link;
  if (entry.sse || port === undefined || addressFault(best.server, entry, port)) return 'other-problem';
  return { entry: httpTrialEntry(state.client.dialect, best.server, entry) };
}

export function skippedTrial({ id }: ClientState, reason: SkipReason): OwnFinding {
  return { id: 'client.deep-skipped', status: 'skipped', clients: [id], details: { reason } };
}

function planBridge(
  state: ClientState,
  { server, works }: JudgedServer,
  args: readonly string[],
  bridges: BridgeFacts,
): TrialEntry | SkipReason {
  const { launch } = server;
  if (!works || !launch?.readsOurProfile) return 'other-problem';
  const program = launch.isBridge ? bridges.ownExecutable(launch.command) : undefined;
  if (program === undefined) return 'runs-command';
  if (bridges.profileDir === undefined) return 'studio-down';
  const allowed = args.filter((arg) => ALLOWED_ARGUMENTS.has(arg));
  const bridge = bridgeProbeCommand(program, bridges.profileDir, allowed);
  return { entry: bridgeTrialEntry(state.client.dialect, server, program, bridge.args), bridge };
}
