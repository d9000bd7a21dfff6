import type { ClientState } from '../clients/observe.ts';

export type BridgeUse = 'none' | 'some' | 'all-can-start';

/**
 * Whether the configured clients connect through the bridge, which is Studio's stdio server. `all-can-start` means that
 * every client has a bridge that can launch a closed Studio. A bridge run with `--user-data-dir` cannot launch it.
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
