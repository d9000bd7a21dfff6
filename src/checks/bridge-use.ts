import type { ClientState } from '../clients/observe.ts';

export type BridgeUse = 'none' | 'some' | 'all-can-start';

/**
 * Returns whether no client, some clients or all clients connect through Studio's stdio bridge. `all-can-start` also
 * requires that each bridge would open a closed Studio, which a bridge started with `--user-data-dir` never does.
 */
export function bridgeUse(clients: readonly ClientState[]): BridgeUse {
  const launches = clients
    .map(({ here, everywhere }) => (here.servers.length > 0 ? here : everywhere).servers.map(({ launch }) => launch))
    .filter((ofClient) => ofClient.length > 0);
  if (!launches.flat().some((launch) => launch?.isBridge)) return 'none';
  const canStart = launches.every((ofClient) =>
    ofClient.some(
      (launch) => launch?.isBridge && !launch.problem && launch.readsOurProfile && launch.profileFlag === undefined,
    ),
  );
  return canStart ? 'all-can-start' : 'some';
}
