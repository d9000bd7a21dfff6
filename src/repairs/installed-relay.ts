import type { Evidence } from '../checks/evidence.ts';
import { judgeServer } from '../checks/judged-client.ts';
import type { ClientState } from '../clients/observe.ts';
import type { Server } from '../clients/resolving/server.ts';

/**
 * Finds our relay (a stdio MCP server) among the agent app's plugins and extensions. If found, add no config entry, or
 * the app would list every tool twice. A plugin counts only if it works. Claude Desktop's extension counts even when
 * off or broken, since one click restores it, unless an administrator forbids extensions.
 */
export function installedRelay(state: ClientState, { link }: Evidence): Server | undefined {
  return state.everywhere.servers.find((server) => {
    const { plugin, isExtension } = server.top.source;
    if (isExtension) return server.block?.reason !== 'policy';
    if (plugin === undefined || !server.launch?.relay) return false;
    return server.launch.readsOurProfile && judgeServer(state, server, link).works;
  });
}
