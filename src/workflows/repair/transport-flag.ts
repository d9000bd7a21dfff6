import type { Finding } from '../../checks/finding.ts';
import type { ClientId } from '../../model/client-id.ts';
import { UserError } from '../../model/exit.ts';
import { bridgeFix, relayFix } from '../../repairs/transport.ts';
import { obstacleRefusal } from '../setup/plan-entry.ts';
import type { WantedConnection } from './plan.ts';

/** `--fix --transport` moves the clients named with `--client`. With none named, the relay takes those that it cures. */
export function connectionOfFlag(transport?: string, named: readonly ClientId[] = []): WantedConnection | undefined {
  if (transport !== 'relay' && transport !== 'stdio') return undefined;
  const toRelay = transport === 'relay';
  return {
    // The repairs of the findings that the relay cures would offer the bridge instead.
    beforeRepairs: toRelay,
    switches(context, { clients, evidence, findings }) {
      const cured = toRelay ? findings.filter(isCuredByRelay).flatMap((finding) => finding.clients ?? []) : [];
      const moving = clients.filter(({ id }) => (named.length > 0 ? named : cured).includes(id));
      return moving.flatMap((state) =>
        [...state.everywhere.servers, ...state.here.servers].flatMap((server) => {
          if (!toRelay && server.entry.kind !== 'http' && !server.launch?.relay) return [];
          if (toRelay ? evidence.behindWsl : evidence.executable === undefined) {
            const obstacle = toRelay ? 'relay-unreachable' : 'no-executable';
            const { code, message } = obstacleRefusal(context, state.id, obstacle, server.top.source.target.file);
            throw new UserError(code, message);
          }
          return (toRelay ? relayFix : bridgeFix)(state, server, evidence) ?? [];
        }),
      );
    },
  };
}

function isCuredByRelay(finding: Finding): boolean {
  if (finding.id === 'client.call-limit') return finding.details.cure !== 'setting';
  return ['client.tool-cap', 'network.proxy', 'bridge.executable-missing'].includes(finding.id);
}
