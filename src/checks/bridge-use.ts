import type { ClientState } from '../clients/observe.ts';

export type BridgeUse = 'none' | 'some' | 'all-can-start';

/**
 * Tells whether the clients use the bridge (Studio's own stdio server). `all-can-start` means that every configured
 * client has a bridge that can launch Studio. A bridge run with `--user-data-dir` cannot launch it.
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
