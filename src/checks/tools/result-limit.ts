import { harmfulResultLimitOf } from '../../clients/tools/result-limit.ts';
import type { Check, Found } from '../check.ts';
import { located, type JudgedClient, type JudgedFolder } from '../judged-client.ts';
import { connectingDefinition, obstacleToCure } from './relay-obstacle.ts';
import { resultLimitFindings } from './result-limit.text.ts';

type OwnFinding = Found<typeof resultLimitFindings>;

export const resultLimitCheck = { findings: resultLimitFindings, working: checkResultLimit } satisfies Check;

/** Finds a client that truncates long tool results, such as the text of a whole scene. */
function checkResultLimit(client: JudgedClient): OwnFinding[] {
  return [client.here, client.everywhere].flatMap((folder) => limitIn(client, folder) ?? []);
}

function limitIn({ state, evidence }: JudgedClient, { best, works, folderView }: JudgedFolder): OwnFinding | undefined {
  const server = works ? best?.server : undefined;
  const limit = server && harmfulResultLimitOf(state.reader, state.client, server, folderView.folder);
  // Skip a client that runs in WSL or a container. It cannot reach Studio or the relay, which another check reports.
  if (!limit || state.client.runsElsewhere?.(state.reader, folderView.folder)) return undefined;
  const { characters = Infinity, bytes = Infinity, lines = 0, rest, shows } = limit;
  const unit = bytes < characters ? 'bytes' : characters < Infinity ? 'characters' : 'lines';
  return {
    id: 'client.result-limit',
    // Warn, unless the client saves the cut-off text to a file and we have not seen what it shows the model instead.
    status: rest === 'lost' || shows ? 'warn' : 'note',
    ...located(state, connectingDefinition(server).source),
    details: { size: { characters, bytes, lines }[unit], unit, rest, noRelay: obstacleToCure(state, server, evidence) },
    subject: { state, server, folder: folderView.folder },
  };
}
