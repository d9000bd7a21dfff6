import type { Evidence } from '../checks/evidence.ts';
import type { ClientState } from '../clients/observe.ts';
import type { MisplacedEntry } from '../clients/resolving/misplaced-entry.ts';
import { isOurName } from '../clients/resolving/recognise.ts';
import { withoutApprovals } from '../clients/rewrite.ts';
import type { Edit, Fix } from '../model/edit.ts';
import { additionFix } from './fixes.ts';

/** Adds Studio's entry where the client reads it, keeping the author's settings, and removes the misplaced entries. */
export function misplacedFix(state: ClientState, evidence: Evidence): Fix | undefined {
  const [entry] = state.misplaced;
  if (!entry) return undefined;
  const { user } = state.destinations;
  // An entry that was pasted without its name shares an object with unrelated keys, so none of its keys is kept.
  // Approvals are dropped too: they never took effect, and only the author may grant them.
  // Nothing is kept from a project's file: anyone may have written it, and its `env` would then apply in every folder.
  const isAuthors = entry.target.scope === 'user' && isOurName(entry.path.at(-1) ?? '');
  const raw = isAuthors ? withoutApprovals(entry.raw) : {};
  const addition = additionFix(state, evidence, { raw, moreEdits: state.misplaced.flatMap(removalOf) });
  const isInTheWay = entry.hiddenBy === 'list' && entry.target.file === user.target.file;
  return isInTheWay ? replacingList(entry, addition) : addition;

  /** Removes a misplaced entry, token included, from a user-level file. Keeps the table that gets the new entry. */
  function removalOf({ target, keep, path, removable, hiddenBy }: MisplacedEntry): Edit[] {
    if (keep || hiddenBy || target.scope !== 'user' || !isOurName(path.at(-1) ?? '')) return [];
    const holdsDestination = target.file === user.target.file && removable.length === 1 && removable[0] === user.key[0];
    return [{ kind: 'remove', target, path: holdsDestination ? path.slice(0, 2) : removable }];
  }
}

/** Replaces a JSON list written where the `mcpServers` object belongs, if the list holds only Studio's entry. */
function replacingList({ target, removable, keep }: MisplacedEntry, addition: Fix | undefined): Fix | undefined {
  if (keep || addition?.kind !== 'edit') return undefined;
  return { ...addition, edits: [{ kind: 'remove', target, path: removable }, ...addition.edits] };
}
