import { commandToType } from '../../platform/terminal/shell-words.ts';
import type { Check, Found } from '../check.ts';
import { judgeServer, locationOf, workingServer, type JudgedClient } from '../judged-client.ts';
import { localScopeFindings } from './local-scope.text.ts';

type OwnFinding = Found<typeof localScopeFindings>;

export const localScopeCheck = { findings: localScopeFindings, client: checkLocalScope } satisfies Check;

function checkLocalScope({ state, evidence, everywhere, here, folders }: JudgedClient): OwnFinding[] {
  if (everywhere.best) return [];
  const id = 'client.local-scope';
  const local =
    state.locals.find(({ top }) => top.source.folder === here.best?.server.top.source.folder) ?? state.locals[0];
  if (local) {
    const definitions = state.locals.map(({ top }) => top);
    const details = {
      folders: [...new Set(state.locals.map(({ folder }) => folder))],
      worksHere: here.works,
      ...(commandToType(state.reader.host, 'claude') === 'claude.cmd' && { program: 'claude.cmd' as const }),
    };
    const { faults } = judgeServer(state, local, evidence.link);
    const subject = { state, server: local, faults, definitions };
    return [{ id, status: here.works ? 'warn' : 'fail', ...locationOf(state, local.top.source), details, subject }];
  }

  // Warn if Studio is set up only in some projects' config files. We assume that the user put those entries there on
  // purpose, so the fix keeps them and adds a user-wide entry.
  const sources = folders.flatMap((folder) => workingServer(folder)?.top.source ?? []);
  if (!sources[0]) return [];
  const details = { folders: [...new Set(sources.flatMap(({ folder }) => folder ?? []))], worksHere: here.works };
  return [{ id, status: 'warn', ...locationOf(state, sources[0]), details, subject: { state } }];
}
