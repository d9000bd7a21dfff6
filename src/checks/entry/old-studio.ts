import type { Check, Found } from '../check.ts';
import { located, type JudgedClient } from '../judged-client.ts';
import { oldStudioFindings } from './old-studio.text.ts';

type OwnFinding = Found<typeof oldStudioFindings>;

export const oldStudioCheck = { findings: oldStudioFindings, client: checkOldStudio } satisfies Check;

/**
 * Finds a server entry whose command starts an older version of Studio than the one that is running. Once the user
 * quits the running Studio, the client would open the older version.
 */
function checkOldStudio({ state, evidence, here }: JudgedClient): OwnFinding[] {
  const server = here.works ? here.best?.server : undefined;
  const command = server?.launch?.command;
  const versions = command === undefined ? undefined : evidence.oldStudios?.get(command);
  if (!server || command === undefined || !versions) return [];
  const about = { ...located(state, server.top.source), subject: { state, server } };
  return [{ id: 'bridge.old-studio', status: 'warn', ...about, details: { command, ...versions } }];
}
