import type { Finding } from '../../checks/finding.ts';
import { connectingDefinition } from '../../checks/tools/relay-obstacle.ts';
import type { ClientId } from '../../model/client-id.ts';
import type { Connection } from '../../model/connection.ts';
import { UserError } from '../../model/exit.ts';
import { rebuildEntry } from '../../repairs/new-entry.ts';
import { connectionOf } from '../../repairs/situation.ts';
import { switchFix } from '../../repairs/transport.ts';
import { obstacleRefusal } from '../setup/plan-entry.ts';
import type { WantedConnection } from './plan.ts';

/**
 * Builds the request for `doctor --fix --transport`: switch the agent apps named with `--client` to that transport.
 * Without `--client`, `--transport relay` switches every app that has a problem which our relay solves.
 */
export function connectionOfFlag(flag?: Connection, named: readonly ClientId[] = []): WantedConnection | undefined {
  if (!flag) return undefined;
  return {
    flag,
    switches(context, { clients, evidence, findings }) {
      const cured = flag === 'relay' ? findings.filter(isCuredByRelay).flatMap((finding) => finding.clients ?? []) : [];
      const moving = clients.filter(({ id }) => (named.length > 0 ? named : cured).includes(id));
      return moving.flatMap((state) =>
        [...state.everywhere.servers, ...state.here.servers].flatMap((server) => {
          // Skip an entry that already uses the requested transport. Relay entries are rebuilt to update their command.
          if (flag !== 'relay' && connectionOf(server) === flag) return [];
          if (flag === 'http' && !state.client.dialect.http) return [];
          const definition = connectingDefinition(server);
          const { obstacle } = rebuildEntry(flag, state, definition, evidence);
          if (obstacle && obstacle !== 'entry-conflict') {
            const { code, message } = obstacleRefusal(context, state.id, obstacle, definition.source.target.file);
            throw new UserError(code, message);
          }
          return switchFix(flag, state, server, evidence) ?? [];
        }),
      );
    },
  };
}

function isCuredByRelay(finding: Finding): boolean {
  if (finding.id === 'client.call-limit') return finding.details.cure !== 'setting';
  return ['client.tool-cap', 'client.result-limit', 'network.proxy', 'bridge.executable-missing'].includes(finding.id);
}
