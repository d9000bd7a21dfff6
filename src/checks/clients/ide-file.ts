import { valueAt } from '../../model/json.ts';
import { SERVER_NAME } from '../../model/of-studio/link.ts';
import type { Check, Found } from '../check.ts';
import { locationOf, type JudgedClient } from '../judged-client.ts';
import { ideFileFindings } from './ide-file.text.ts';

export const ideFileCheck = { findings: ideFileFindings, working: checkIdeFile } satisfies Check;

/**
 * Finds a command-line client, such as CodeBuddy Code, that is set up for Studio while the IDE from the same maker is
 * not, because the IDE reads another config file. This is only a warning, as we know the IDE's file only from users'
 * reports.
 */
function checkIdeFile({ state, everywhere }: JudgedClient): Found<typeof ideFileFindings>[] {
  const { reader, client } = state;
  const ide = client.ideSource?.(reader.host);
  const server = everywhere.best?.server;
  if (!ide || !server || server.top.source.target.file === ide.target.file) return [];
  const servers = valueAt(reader.config(ide.target), ide.key);
  if ([server.name, SERVER_NAME].some((name) => valueAt(servers, [name]) !== undefined)) return [];
  const details = { ideFile: ide.target.file };
  return [{ id: 'client.ide-file', status: 'warn', ...locationOf(state, server.top.source), details }];
}
