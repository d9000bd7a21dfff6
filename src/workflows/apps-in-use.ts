import type { Evidence } from '../checks/evidence.ts';
import { DETECTABLE_APPS } from '../clients/by-hand/index.ts';
import { readLastAttempt } from '../clients/logs/last-attempt.ts';
import { allServers, type ClientState } from '../clients/observe.ts';
import type { ClientId } from '../model/client-id.ts';
import { SERVER_NAME } from '../model/of-studio/link.ts';
import type { Host } from '../platform/host.ts';
import { inAppData } from '../platform/paths.ts';
import type { LogActivity } from '../studio/log/tail.ts';

export function findAppsWithoutFile(host: Host, named: readonly ClientId[]): Evidence['appsWithoutFile'] {
  return DETECTABLE_APPS.filter(({ id }) => named.length === 0 || named.includes(id)).map(
    ({ id, dataFolder, log }) => ({
      id,
      installed: host.files.list(inAppData(host, dataFolder)).length > 0,
      attempt: log && readLastAttempt(host, log, { name: SERVER_NAME, folders: [] }),
    }),
  );
}

/**
 * Lists running agent apps that are not set up for Studio. Only apps with `mustQuit` (Claude Desktop) are considered.
 * That leaves out code editors, which may be open for other work. The list is empty if no app at all is set up. It is
 * also empty if some app works: Studio has logged a tool call since it last started or changed its port or token.
 */
export async function findOpenWithoutEntry(
  host: Host,
  clients: readonly ClientState[],
  { events, changedAt, connections }: LogActivity,
): Promise<ClientId[]> {
  // An app that appears in Studio's log is set up, even if in a way we cannot see, such as a Claude Desktop extension.
  const hasConnected = ({ client }: ClientState): boolean =>
    connections.some((each) => client.logName.test(each.client));
  const candidates = clients.filter(
    (state) => state.client.mustQuit && allServers(state).length === 0 && !hasConnected(state),
  );
  const hasCalls = events.some(({ kind, at }) => kind === 'call' && at >= (changedAt?.getTime() ?? 0));
  if (candidates.length === 0 || hasCalls || clients.every((state) => allServers(state).length === 0)) return [];
  const { isRunning } = await import('./changing/quit-client.ts');
  const open: ClientId[] = [];
  for (const { id, client } of candidates) {
    if (client.mustQuit && (await isRunning(host, client.mustQuit)) === 'yes') open.push(id);
  }
  return open;
}
