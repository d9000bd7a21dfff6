import type { Evidence } from '../checks/evidence.ts';
import type { ClientState } from '../clients/observe.ts';
import type { MisplacedEntry } from '../clients/resolving/misplaced-entry.ts';
import { isOurName } from '../clients/resolving/recognise.ts';
import { withoutApprovals } from '../clients/rewrite.ts';
import type { Edit, Fix } from '../model/edit.ts';
import { additionFix } from './fixes.ts';

export function misplacedFix(state: ClientState, evidence: Evidence): Fix | undefined {
  const [entry] = state.misplaced;
  if (!entry) return undefined;
  const { user } = state.destinations;
  // Reuse the misplaced entry's settings only if it is in a user-level file, under our server's name. A project's file
  // is untrusted, and its `env` would come to apply in every folder. A nameless entry is mixed with unrelated keys.
  // Tool approvals are always dropped: they were never in effect, and only the user may grant them.
  const isAuthors = entry.target.scope === 'user' && isOurName(entry.path.at(-1) ?? '');
  const raw = isAuthors ? withoutApprovals(entry.raw) : {};
  const addition = additionFix(state, evidence, { raw, moreEdits: state.misplaced.flatMap(removalOf) });
  const isInTheWay = entry.hiddenBy === 'list' && entry.target.file === user.target.file;
  return isInTheWay ? replacingList(entry, addition) : addition;

  /**
   * Returns the edit that removes a server entry that is in the wrong place in a user-level config, so that no old
   * token stays there. Its parent, such as `mcpServers`, is kept if the new entry goes into it.
   */
  function removalOf({ target, keep, path, removable, hiddenBy }: MisplacedEntry): Edit[] {
    if (keep || hiddenBy || target.scope !== 'user' || !isOurName(path.at(-1) ?? '')) return [];
    const holdsDestination = target.file === user.target.file && removable.length === 1 && removable[0] === user.key[0];
    return [{ kind: 'remove', target, path: holdsDestination ? path.slice(0, 2) : removable }];
  }
}

/** Returns a fix for `"mcpServers": [entry]`, where Studio's entry is the only item. The array becomes an object. */
function replacingList({ target, removable, keep }: MisplacedEntry, addition: Fix | undefined): Fix | undefined {
  if (keep || addition?.kind !== 'edit') return undefined;
  return { ...addition, edits: [{ kind: 'remove', target, path: removable }, ...addition.edits] };
}
