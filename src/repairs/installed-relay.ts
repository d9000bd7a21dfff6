import type { Evidence } from '../checks/evidence.ts';
import { judgeServer } from '../checks/judged-client.ts';
import type { ClientState } from '../clients/observe.ts';
import type { Server } from '../clients/resolving/server.ts';

/**
 * Finds an agent app's plugin or extension that already runs our relay (a stdio MCP server), so that we add no config
 * entry that would list every tool twice. Broken plugins are skipped. A disabled or broken Claude Desktop extension is
 * returned, as one click restores it, unless an administrator forbids extensions.
 */
export function installedRelay(state: ClientState, { link }: Evidence): Server | undefined {
  return state.everywhere.servers.find((server) => {
    const { plugin, isExtension } = server.top.source;
    if (isExtension) return server.block?.reason !== 'policy';
    if (plugin === undefined || !server.launch?.relay) return false;
    return server.launch.readsOurProfile && judgeServer(state, server, link).works;
  });
}
