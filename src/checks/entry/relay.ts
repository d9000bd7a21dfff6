import type { Launch } from '../../clients/resolving/launch.ts';
import type { RelayLaunch } from '../../clients/resolving/relay-launch.ts';
import type { Fault } from './fault.ts';

type StartProblem = Extract<Fault, { id: 'relay.cannot-start' }>['details']['problem'];

export function relayFault(launch: Launch, relay: RelayLaunch, definition: Fault['definition']): Fault | undefined {
  const cannotStart = (problem: StartProblem, command: string): Fault => {
    return { id: 'relay.cannot-start', status: 'fail', details: { problem, command }, definition };
  };
  if (relay.copy === 'missing' || relay.copy === 'damaged') return cannotStart(relay.copy, relay.file);
  if (launch.problem === 'not-executable') return cannotStart('not-executable', launch.command);
  if (launch.problem) return cannotStart('missing', launch.command);
  if (!relay.options) return cannotStart('options', relay.file);
  if (!launch.readsOurProfile) {
    // The relay would read a different Studio data folder from the one `doctor` checks. Fail if the entry passes
    // `--user-data-dir` to the relay. Otherwise only warn: the user may have pointed `doctor` at a non-default folder.
    const status = launch.profileFlag === undefined ? 'warn' : 'fail';
    return { id: 'relay.other-profile', status, details: {}, definition };
  }
  return relay.copy === 'older' ? { id: 'relay.outdated', status: 'warn', details: {}, definition } : undefined;
}
