import type { ClientState } from '../clients/observe.ts';

export type BridgeUse = 'none' | 'some' | 'all-can-start';

/**
 * How many clients run Studio as their stdio server (the bridge). `all-can-start` means that all do, and that each can
 * also launch Studio when it is closed. A bridge that is given `--user-data-dir` cannot.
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
