import type { ClientState } from '../clients/observe.ts';

export type BridgeUse = 'none' | 'some' | 'all-can-start';

/**
 * Returns whether the clients use the bridge (Studio's own stdio server). The result is `all-can-start` if every
 * configured client's bridge can launch Studio. A bridge that is run with `--user-data-dir` cannot.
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
