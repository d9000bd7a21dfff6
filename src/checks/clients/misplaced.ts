import type { Stray } from '../../clients/resolving/stray.ts';
import { isOurName } from '../../clients/resolving/recognise.ts';
import type { Edit, Fix } from '../../model/edit.ts';
import type { Finding } from '../../model/finding.ts';
import { showableName } from './fault.ts';
import { additionFix } from './fixes.ts';
import { located, type Case } from './standing.ts';

/** The only entry is in a file, or under a key, that the client never reads. */
export function misplacedFindings({ state, evidence, here }: Case): Finding[] {
  const [stray] = state.strays;
  if (!stray || here.best || here.outlook.ignored.length > 0 || state.locals.length > 0) return [];
  const { user } = state.destinations;
  const details = {
    problem: stray.buried ?? (stray.inReadFile ? 'key' : 'file'),
    key: stray.path.map((key) => showableName(key)).join('.'),
    expectedKey: user.key.join('.'),
    expectedFile: user.target.file,
  } as const;
  // Without a name of its own, its keys are mixed with those of whatever it was pasted into.
  const raw = isOurName(stray.path.at(-1) ?? '') ? stray.raw : {};
  const addition = additionFix(state, evidence, raw, state.strays.flatMap(tidyingOf));
  const isInTheWay = stray.buried === 'list' && stray.target.file === user.target.file;
  const fix = isInTheWay ? replacingList(stray, addition) : addition;
  return [{ id: 'client.entry-misplaced', status: 'fail', ...located(state, stray), details, fix }];

  /** A stray copy of the token is taken away, unless the file is shared or the wrapping is where the entry belongs. */
  function tidyingOf({ target, keep, path, removable, buried }: Stray): Edit[] {
    if (keep || buried || target.scope !== 'user' || !isOurName(path.at(-1) ?? '')) return [];
    const holdsDestination = target.file === user.target.file && removable.length === 1 && removable[0] === user.key[0];
    return [{ kind: 'remove', target, path: holdsDestination ? path.slice(0, 2) : removable }];
  }
}

/** The list has to go first, which is safe only when it holds nothing else. */
function replacingList({ target, removable, keep }: Stray, addition: Fix | undefined): Fix | undefined {
  if (keep || addition?.kind !== 'edit') return undefined;
  return { ...addition, edits: [{ kind: 'remove', target, path: removable }, ...addition.edits] };
}
