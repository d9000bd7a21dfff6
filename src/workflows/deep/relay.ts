import { skippedTrial } from '../../checks/deep/trial.ts';
import type { Evidence } from '../../checks/evidence.ts';
import type { Finding } from '../../checks/finding.ts';
import { judgeFolders } from '../../checks/judged-client.ts';
import { judgeRelay } from '../../checks/deep/relay.ts';
import type { ClientState } from '../../clients/observe.ts';
import { RELAY_COMMAND, formatRelayFlags } from '../../model/relay-options.ts';
import type { Host } from '../../platform/host.ts';
import { isSameRealPath } from '../../platform/paths.ts';
import { findProgram } from '../../platform/processes/programs.ts';
import { withScratch } from '../../platform/processes/scratch.ts';
import { copyFiles } from '../../platform/relay-copy.ts';
import { probeBridge, type BridgeCommand } from '../../studio/endpoint/bridge-probe.ts';
import { bridgeEnvironment } from './environment.ts';

export async function probeRelay(host: Host, state: ClientState, evidence: Evidence): Promise<Finding | undefined> {
  const { here, everywhere } = judgeFolders(state, evidence);
  const { best, works } = here.best ? here : everywhere;
  const launch = best?.server.launch;
  if (!launch?.relay) return undefined;
  const { file, options } = launch.relay;
  if (evidence.link.endpoint !== 'serving') return skippedTrial(state, 'studio-down');
  if (!works || !options || !launch.readsOurProfile) return skippedTrial(state, 'other-problem');
  const own = ownCommand(host, launch.command, file, evidence);
  if (!own) return skippedTrial(state, 'runs-command');

  const args = [
    ...own.args,
    RELAY_COMMAND,
    ...formatRelayFlags(options),
    `--user-data-dir=${evidence.link.profileDir}`,
  ];
  const command = { program: own.program, args, isRelay: true };
  return judgeRelay(state.id, await withScratch((scratch) => probeBridge(scratch, command, bridgeEnvironment(host))));
}

/**
 * Returns the command that `doctor --deep` runs to test the relay. A config file may name any program, so this returns
 * undefined unless the config names our installed relay, run directly or by a Node.js that we found ourselves.
 */
function ownCommand(host: Host, program: string, file: string, { relay }: Evidence): BridgeCommand | undefined {
  const [executable, launcher] = copyFiles(host);
  if (program === executable) return { program, args: [] };
  const nodes = [relay?.node, findProgram(host, 'node')];
  const node = nodes.find((each) => each !== undefined && isSameRealPath(host, each, program));
  return node !== undefined && file === launcher ? { program: node, args: [launcher] } : undefined;
}
