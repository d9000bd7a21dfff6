import type { Launch } from '../../clients/resolving/launch.ts';
import type { RelayLaunch } from '../../clients/resolving/relay-launch.ts';
import type { Fault } from './fault.ts';

/** The fault, if any, that keeps an entry from starting an intact relay on the right profile. */
export function relayFault(launch: Launch, relay: RelayLaunch, definition: Fault['definition']): Fault | undefined {
  const broken = (
    problem: Extract<Fault, { id: 'relay.cannot-start' }>['details']['problem'],
    command: string,
  ): Fault => ({
    id: 'relay.cannot-start',
    status: 'fail',
    details: { problem, command },
    definition,
  });
  if (relay.copy === 'missing' || relay.copy === 'damaged') return broken(relay.copy, relay.file);
  if (launch.problem) return broken(launch.problem === 'not-executable' ? launch.problem : 'missing', launch.command);
  if (!relay.options) return broken('options', relay.file);
  if (!launch.readsOurProfile) {
    // The author may be diagnosing a second profile on purpose, so an entry that names no profile is only a warning.
    const status = launch.profileFlag === undefined ? 'warn' : 'fail';
    return { id: 'relay.other-profile', status, details: {}, definition };
  }
  return relay.copy === 'older' ? { id: 'relay.outdated', status: 'warn', details: {}, definition } : undefined;
}
