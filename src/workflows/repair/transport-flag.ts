import type { Finding } from '../../checks/finding.ts';
import type { ClientState } from '../../clients/observe.ts';
import type { Server } from '../../clients/resolving/server.ts';
import type { ClientId } from '../../model/client-id.ts';
import { UserError } from '../../model/exit.ts';
import type { Obstacle } from '../../repairs/connect.ts';
import { bridgeFix, relayFix } from '../../repairs/transport.ts';
import type { Context } from '../context.ts';
import { obstacleRefusal } from '../setup/plan-entry.ts';
import type { WantedConnection } from './plan.ts';

/** The connection that `--fix --transport` asks for. `named` holds the clients given with `--client`. */
export function connectionOfFlag(transport?: string, named: readonly ClientId[] = []): WantedConnection | undefined {
  if (transport === 'relay') return relayFor(named);
  return transport === 'stdio' && named.length > 0 ? BRIDGE : undefined;
}

const BRIDGE: WantedConnection = {
  switches: (context, { clients, evidence }) =>
    entriesOf(clients)
      .filter(({ server }) => server.entry.kind === 'http' || server.launch?.relay)
      .map(({ state, server }) => {
        if (evidence.executable === undefined) throw refusal(context, state, server, 'no-executable');
        return { client: state.id, fix: bridgeFix(state, server, evidence) };
      }),
};

/** With no client named, the relay is for the clients whose findings it cures. */
function relayFor(named: readonly ClientId[]): WantedConnection {
  return {
    // The repairs of those findings would otherwise offer the bridge first.
    beforeRepairs: true,
    switches(context, { clients, evidence, findings }) {
      const ids = named.length > 0 ? named : findings.filter(isCuredByRelay).flatMap((each) => each.clients ?? []);
      return entriesOf(clients.filter(({ id }) => ids.includes(id))).map(({ state, server }) => {
        if (evidence.behindWsl) throw refusal(context, state, server, 'relay-unreachable');
        return { client: state.id, fix: relayFix(state, server, evidence) };
      });
    },
  };
}

function isCuredByRelay(finding: Finding): boolean {
  if (finding.id === 'client.call-limit') return finding.details.cure !== 'setting';
  return ['client.tool-cap', 'network.proxy', 'bridge.executable-missing'].includes(finding.id);
}

function entriesOf(clients: readonly ClientState[]): { state: ClientState; server: Server }[] {
  return clients.flatMap((state) =>
    [...state.everywhere.servers, ...state.here.servers].map((server) => ({ state, server })),
  );
}

function refusal(context: Context, { id }: ClientState, { top }: Server, obstacle: Obstacle): UserError {
  const { code, message } = obstacleRefusal(context, id, obstacle, top.source.target.file);
  return new UserError(code, message);
}
