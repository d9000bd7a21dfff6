import type { Evidence } from '../checks/evidence.ts';
import { judgeServer } from '../checks/judged-client.ts';
import type { ClientState } from '../clients/observe.ts';
import type { Server } from '../clients/resolving/server.ts';

/**
 * Finds our relay if the agent app has it as a plugin or extension. No config entry should then be added, as the app
 * would list every tool twice. A plugin is returned only if it works. Claude Desktop's extension is returned even when
 * it is off or broken, since one click restores it, but not if an administrator forbids extensions.
 */
export function installedRelay(state: ClientState, { link }: Evidence): Server | undefined {
  return state.everywhere.servers.find((server) => {
    const { plugin, isExtension } = server.top.source;
    if (isExtension) return server.block?.reason !== 'policy';
    if (plugin === undefined || !server.launch?.relay) return false;
    return server.launch.readsOurProfile && judgeServer(state, server, link).works;
  });
}
