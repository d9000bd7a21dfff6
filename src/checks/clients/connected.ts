import type { Server } from '../../clients/resolving/server.ts';
import { OTHER_APP } from '../../model/client-id.ts';
import { SERVER_NAME } from '../../model/of-studio/link.ts';
import type { Check, Found } from '../check.ts';
import { showableName } from '../entry/fault.ts';
import { showableSource } from '../entry/token.ts';
import type { Evidence } from '../evidence.ts';
import { located, type JudgedClient } from '../judged-client.ts';
import { connectedFindings } from './connected.text.ts';

type OwnFinding = Found<typeof connectedFindings>;

export const connectedCheck = { findings: connectedFindings, working: checkConnected } satisfies Check;

/** For a client with no fault, reports `client.ok` or why we cannot tell, and whether the client needs a restart. */
function checkConnected({ state, evidence, everywhere, here }: JudgedClient): OwnFinding[] {
  const server = [here, everywhere].find(({ works }) => works)?.best?.server;
  // From inside a container or WSL, a right entry may still lead nowhere.
  if (!server || state.client.runsElsewhere?.(state.reader, here.folderView.folder)) return [];
  const where = located(state, server.top.source);
  const reason = uncheckedReason(server, evidence);
  if (reason) {
    return [{ id: 'client.unchecked', status: 'skipped', ...where, details: { reason }, subject: { state, server } }];
  }

  const { entry } = server;
  const { link, activity } = evidence;
  const times = activity.connections
    .filter(({ client }) => state.client.logName.test(client))
    .map(({ at }) => at.getTime());
  const last = times.length > 0 ? new Date(Math.max(...times)) : undefined;
  const from = entry.kind === 'http' && entry.credential.kind === 'header' ? entry.credential.from : undefined;
  // A variable that the entry itself gives to mcp-remote is set wherever the client is started.
  const isOwnVariable = entry.kind === 'http' && entry.wrapper?.launch.env[from?.variable ?? ''] !== undefined;
  const details: Extract<OwnFinding, { id: 'client.ok' }>['details'] = {
    transport: server.launch?.relay ? 'relay' : entry.kind !== 'http' ? 'stdio' : entry.wrapper ? 'mcp-remote' : 'http',
    waiting: link.endpoint !== 'serving',
    name: server.name === SERVER_NAME ? undefined : showableName(server.name),
    lastConnected: last?.toISOString(),
    variable: isOwnVariable ? undefined : showableSource(from).variable,
    knownFrom: 'read' in state.client.knownFrom && state.id !== OTHER_APP ? state.client.knownFrom.read : undefined,
  };
  const ok: OwnFinding = { id: 'client.ok', status: 'ok', ...where, details };

  // Only an HTTP entry needs a restart after Studio changes. The bridge and the relay reconnect by themselves.
  const since = details.waiting || entry.kind !== 'http' ? undefined : activity.changedAt;
  if (!since || (last && last >= since)) return [ok];
  // A client that was just changed is told to restart anyway, and an unknown app cannot be recognised in Studio's log.
  if (evidence.changedClients?.includes(state.id) || state.id === OTHER_APP) return [ok];
  return [
    ok,
    {
      id: 'client.restart-needed',
      status: 'note',
      clients: [state.id],
      details: { since: since.toISOString(), change: activity.change ?? 'started' },
    },
  ];
}

function uncheckedReason(
  { entry, launch, top }: Server,
  { link, behindWsl }: Evidence,
): Extract<OwnFinding, { id: 'client.unchecked' }>['details']['reason'] | undefined {
  if (launch?.relay && behindWsl) return 'wsl';
  if (entry.kind !== 'http') {
    if (entry.kind === 'stdio' && entry.computed) return 'computed-value';
    return launch?.isBridge || launch?.relay ? undefined : 'unknown-command';
  }
  if (behindWsl && !top.source.runsOnWindows) return 'wsl';
  if (link.endpoint === 'refusing') return 'studio-refuses';
  if (link.port === undefined || !link.token) return 'no-studio-settings';
  return entry.computedUrl || entry.credential.kind === 'computed' ? 'computed-value' : undefined;
}
