import { allServers } from '../../clients/observe.ts';
import type { Check, Found } from '../check.ts';
import type { Evidence } from '../evidence.ts';
import type { JudgedClient } from '../judged-client.ts';
import { otherAppsIn } from '../other-apps/other-apps.ts';
import { notConfiguredFindings } from './not-configured.text.ts';

type OwnFinding = Found<typeof notConfiguredFindings>;

export const notConfiguredCheck = { findings: notConfiguredFindings, clients: checkNotConfigured } satisfies Check;

/** A client with no entry is only worth a note, unless the author asked about it or no app at all is connected. */
function checkNotConfigured(judged: readonly JudgedClient[], named: boolean, { activity }: Evidence): OwnFinding[] {
  const id = 'client.not-configured';
  const empty = judged.filter(isEmpty);
  if (named) {
    return empty.map(({ state }) => {
      return {
        id,
        status: 'fail',
        clients: [state.id],
        details: { installed: state.installed },
        subject: { state },
      };
    });
  }
  const clients = empty.filter(({ state }) => state.installed).map(({ state }) => state.id);
  if (empty.length === judged.length && otherAppsIn(activity).length === 0)
    return [{ id, status: 'fail', clients, details: { installed: clients.length > 0 } }];
  return clients.map((client) => ({ id, status: 'note', clients: [client], details: { installed: true } }));
}

function isEmpty({ state, here }: JudgedClient): boolean {
  const mayHideOne = here.folderView.damaged.some(({ source }) => !source.optional);
  return !mayHideOne && state.misplaced.length === 0 && allServers(state).length === 0;
}
