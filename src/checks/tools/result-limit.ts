import { harmfulResultLimitOf } from '../../clients/tools/result-limit.ts';
import type { Check, Found } from '../check.ts';
import { locationOf, workingServer, type JudgedClient, type JudgedFolder } from '../judged-client.ts';
import { connectingDefinition, obstacleToRelay } from './relay-obstacle.ts';
import { resultLimitFindings } from './result-limit.text.ts';

type OwnFinding = Found<typeof resultLimitFindings>;

export const resultLimitCheck = { findings: resultLimitFindings, working: checkResultLimit } satisfies Check;

function checkResultLimit(client: JudgedClient): OwnFinding[] {
  return [client.here, client.everywhere].flatMap((folder) => limitIn(client, folder) ?? []);
}

function limitIn({ state, evidence }: JudgedClient, judged: JudgedFolder): OwnFinding | undefined {
  const { folder } = judged.folderView;
  const server = workingServer(judged);
  const limit = server && harmfulResultLimitOf(state.reader, state.client, server, folder);
  // Skip a client that runs in WSL or a container: another check already reports that it cannot reach Studio.
  if (!limit || state.client.runsInContainerOrWsl?.(state.reader, folder)) return undefined;
  const { characters = Infinity, bytes = Infinity, lines = 0, rest, shows } = limit;
  const unit = bytes < characters ? 'bytes' : characters < Infinity ? 'characters' : 'lines';
  const noRelay = obstacleToRelay(state, server, evidence);
  return {
    id: 'client.result-limit',
    // Warn if the app discards part of a long tool result, or if we have seen the model get only part of one.
    status: rest === 'lost' || shows ? 'warn' : 'note',
    ...locationOf(state, connectingDefinition(server).source),
    details: { size: { characters, bytes, lines }[unit], unit, rest, noRelay },
    subject: { state, server, folder },
  };
}
