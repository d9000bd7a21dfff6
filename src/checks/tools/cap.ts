import { lostToolsOf } from '../../clients/tools/cap.ts';
import type { Check, Found } from '../check.ts';
import { locationOf, type JudgedClient } from '../judged-client.ts';
import { toolCapFindings } from './cap.text.ts';
import { obstacleToRelay } from './relay-obstacle.ts';

export const toolCapCheck = { findings: toolCapFindings, working: checkToolCap } satisfies Check;

function checkToolCap({ state, evidence, everywhere, here }: JudgedClient): Found<typeof toolCapFindings>[] {
  const place = [here, everywhere].find(({ works }) => works);
  const server = place?.best?.server;
  const folder = place?.folderView.folder;
  const lost = server && lostToolsOf(state.reader, state.client, server, evidence.tools, folder);
  if (!lost) return [];
  const details = { ...lost, noRelay: obstacleToRelay(state, server, evidence) };
  const about = { ...locationOf(state, server.top.source), subject: { state, server, folder } };
  return [{ id: 'client.tool-cap', status: 'warn', ...about, details }];
}
