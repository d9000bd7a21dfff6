import type { Check, Found } from '../check.ts';
import { locationOf, workingServer, type JudgedClient } from '../judged-client.ts';
import { oldStudioFindings } from './old-studio.text.ts';

export const oldStudioCheck = { findings: oldStudioFindings, client: checkOldStudio } satisfies Check;

/**
 * Finds a server entry whose command starts an older version of Studio than the one that is running. Once the user
 * quits the running Studio, the client would open the older version.
 */
function checkOldStudio({ state, evidence, here }: JudgedClient): Found<typeof oldStudioFindings>[] {
  const server = workingServer(here);
  if (!server?.launch) return [];
  const { command } = server.launch;
  const versions = evidence.oldStudios?.get(command);
  if (!versions) return [];
  const about = { ...locationOf(state, server.top.source), subject: { state, server } };
  return [{ id: 'bridge.old-studio', status: 'warn', ...about, details: { command, ...versions } }];
}
