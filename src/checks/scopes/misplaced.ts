import type { Check, Found } from '../check.ts';
import { showableName } from '../entry/fault.ts';
import { locationOf, type JudgedClient } from '../judged-client.ts';
import { misplacedFindings } from './misplaced.text.ts';

export const misplacedCheck = { findings: misplacedFindings, client: checkMisplaced } satisfies Check;

function checkMisplaced({ state, here }: JudgedClient): Found<typeof misplacedFindings>[] {
  const [entry] = state.misplaced;
  if (!entry || here.best || here.folderView.ignored.length > 0 || state.locals.length > 0) return [];
  const { user } = state.destinations;
  const details = {
    problem: entry.hiddenBy ?? (entry.inReadFile ? 'key' : 'file'),
    key: entry.path.map((key) => showableName(key)).join('.'),
    expectedKey: user.key.join('.'),
    expectedFile: user.target.file,
  } as const;
  return [{ id: 'client.entry-misplaced', status: 'fail', ...locationOf(state, entry), details, subject: { state } }];
}
