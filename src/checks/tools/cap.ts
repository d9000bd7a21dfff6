import { lostToolsOf } from '../../clients/tools/cap.ts';
import type { Check, Found } from '../check.ts';
import { located, type JudgedClient } from '../judged-client.ts';
import { toolCapFindings } from './cap.text.ts';
import { obstacleToCure } from './relay-obstacle.ts';

type OwnFinding = Found<typeof toolCapFindings>;

export const toolCapCheck = { findings: toolCapFindings, working: checkToolCap } satisfies Check;

/** Finds a client that drops some of Studio's tools because of their number, description length or names. */
function checkToolCap({ state, evidence, everywhere, here }: JudgedClient): OwnFinding[] {
  const place = [here, everywhere].find(({ works }) => works);
  const server = place?.best?.server;
  const folder = place?.folderView.folder;
  const lost = server && lostToolsOf(state.reader, state.client, server, evidence.tools, folder);
  if (!lost) return [];
  return [
    {
      id: 'client.tool-cap',
      status: 'warn',
      ...located(state, server.top.source),
      details: { ...lost, noRelay: obstacleToCure(state, server, evidence) },
      subject: { state, server, folder },
    },
  ];
}
