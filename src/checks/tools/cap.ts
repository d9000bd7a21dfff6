import { relayLimitsOf } from '../../clients/tools/relay-limits.ts';
import { BUILT_IN_TOOLS } from '../../model/of-studio/tools.ts';
import type { Check, Found } from '../check.ts';
import { located, type JudgedClient } from '../judged-client.ts';
import { toolCapFindings } from './cap.text.ts';

type OwnFinding = Found<typeof toolCapFindings>;

export const toolCapCheck = { findings: toolCapFindings, working: checkToolCap } satisfies Check;

/** Finds a client that takes fewer tools than Studio offers, or that drops tools because of their names. */
function checkToolCap({ state, evidence, everywhere, here }: JudgedClient): OwnFinding[] {
  const { access, cap, dropsTool } = state.client.toolUse ?? {};
  const place = [here, everywhere].find(({ works }) => works);
  const server = place?.best?.server;
  if (!server || (!cap && !dropsTool)) return [];

  // Tools that the author's own filter hides do not count towards the cap.
  const accessTo = access?.(state.reader, server, place.folderView.folder);
  const offered = (evidence.tools ?? BUILT_IN_TOOLS).filter((tool) => accessTo?.(tool).verdict !== 'hidden');
  const { maxTools = Infinity, plainNames = false } = relayLimitsOf(state.client, server) ?? {};
  const dropped = plainNames ? 0 : offered.filter(({ name }) => dropsTool?.(name)).length;
  const isOver = cap !== undefined && Math.min(offered.length - dropped, maxTools) > cap.tools;
  if (!isOver && dropped === 0) return [];
  const details = { offered: offered.length, cap: isOver ? cap.tools : undefined, dropped: dropped || undefined };
  return [
    {
      id: 'client.tool-cap',
      status: 'warn',
      ...located(state, server.top.source),
      details,
      subject: { state, server },
    },
  ];
}
