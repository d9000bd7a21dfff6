import { allServers } from '../../clients/observe.ts';
import type { Finding } from '../../model/finding.ts';
import { additionFix } from './fixes.ts';
import type { Case } from './standing.ts';

/** A client with no entry is only worth a note, unless the author asked about it or no client at all has one. */
export function notConfiguredFindings(cases: readonly Case[], named: boolean): Finding[] {
  const id = 'client.not-configured';
  const empty = cases.filter(isEmpty);
  if (named) {
    return empty.map(({ state, evidence }) => {
      return {
        id,
        status: 'fail',
        clients: [state.id],
        details: { installed: state.installed },
        fix: additionFix(state, evidence),
      };
    });
  }
  const clients = empty.filter(({ state }) => state.installed).map(({ state }) => state.id);
  if (empty.length === cases.length)
    return [{ id, status: 'fail', clients, details: { installed: clients.length > 0 } }];
  return clients.map((client) => ({ id, status: 'note', clients: [client], details: { installed: true } }));
}

function isEmpty({ state, here }: Case): boolean {
  const mayHideOne = here.outlook.damaged.some(({ source }) => !source.optional);
  return !mayHideOne && state.strays.length === 0 && allServers(state).length === 0;
}
