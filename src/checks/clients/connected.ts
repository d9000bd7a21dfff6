import type { Server } from '../../clients/resolving/server.ts';
import type { DetailsOf, Finding } from '../../model/finding.ts';
import { SERVER_NAME } from '../../model/studio-link.ts';
import type { Evidence } from './evidence.ts';
import { showableName } from './fault.ts';
import { bridgeFix } from './fixes.ts';
import { located, type Case } from './standing.ts';
import { showableSource } from './token.ts';

/** For a client with nothing wrong: that it is right, or why we cannot tell, and whether it has connected. */
export function connectedFindings({ state, evidence, everywhere, here }: Case): Finding[] {
  const server = [here, everywhere].find(({ works }) => works)?.best?.server;
  if (!server) return [];
  const where = located(state, server.top.source);
  const reason = uncheckedReason(server, evidence);
  if (reason) {
    const fix = reason === 'wsl' ? bridgeFix(state, server, evidence) : undefined;
    return [{ id: 'client.unchecked', status: 'skipped', ...where, details: { reason }, fix }];
  }

  const { entry } = server;
  const { link, activity } = evidence;
  const times = activity.connections
    .filter(({ client }) => state.client.logName.test(client))
    .map(({ at }) => at.getTime());
  const last = times.length > 0 ? new Date(Math.max(...times)) : undefined;
  const from = entry.kind === 'http' && entry.credential.kind === 'header' ? entry.credential.from : undefined;
  const details: DetailsOf<'client.ok'> = {
    transport: entry.kind !== 'http' ? 'stdio' : entry.wrapper ? 'mcp-remote' : 'http',
    waiting: link.endpoint !== 'serving',
    name: server.name === SERVER_NAME ? undefined : showableName(server.name),
    lastConnected: last?.toISOString(),
    variable: showableSource(from).variable,
  };
  const ok: Finding = { id: 'client.ok', status: 'ok', ...where, details };

  // The bridge follows Studio by itself.
  const since = details.waiting || entry.kind !== 'http' ? undefined : activity.changedAt;
  if (!since || (last && last >= since)) return [ok];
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
  { entry, launch }: Server,
  { link, behindWsl }: Evidence,
): DetailsOf<'client.unchecked'>['reason'] | undefined {
  if (entry.kind !== 'http') {
    if (entry.kind === 'stdio' && entry.computed) return 'computed-value';
    return launch?.isBridge ? undefined : 'unknown-command';
  }
  if (behindWsl) return 'wsl';
  if (link.endpoint === 'refusing') return 'studio-refuses';
  if (link.port === undefined || !link.token) return 'no-studio-settings';
  return entry.computedUrl || entry.credential.kind === 'computed' ? 'computed-value' : undefined;
}
