import { startWaitEdit } from '../../clients/tools/start-wait.ts';
import type { Check, Found } from '../check.ts';
import { locationOf, workingServer, type JudgedClient } from '../judged-client.ts';
import { startWaitFindings } from './start-wait.text.ts';

export const startWaitCheck = { findings: startWaitFindings, working: checkStartWait } satisfies Check;

/**
 * Finds a client, such as Codex, that does not wait for our relay to start. If the relay starts slowly, the agent gives
 * its first answer without Studio's tools.
 */
function checkStartWait({ state, everywhere, here }: JudgedClient): Found<typeof startWaitFindings>[] {
  // Prefer to edit the user-wide entry, because a setting there also applies in every project.
  const server = [everywhere, here]
    .map(workingServer)
    .find((each) => each && startWaitEdit(state.reader, state.client, each));
  const edit = server && startWaitEdit(state.reader, state.client, server);
  const source = server?.definitions.find((each) => each.source.target === edit?.target)?.source;
  if (!source) return [];
  return [
    { id: 'client.start-wait', status: 'note', ...locationOf(state, source), details: {}, subject: { state, server } },
  ];
}
