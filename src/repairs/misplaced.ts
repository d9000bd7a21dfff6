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
  // Copy the misplaced entry's settings to the new entry only if it has our server's name and is in a user-level file.
  // A project's file is untrusted, and its `env` would then apply in every folder. An entry with no name may hold
  // unrelated keys. Tool approvals are never copied: they were not in effect, and only the user may grant them.
  const isAuthors = entry.target.scope === 'user' && isOurName(entry.path.at(-1) ?? '');
  const raw = isAuthors ? withoutApprovals(entry.raw) : {};
  const addition = additionFix(state, evidence, { raw, moreEdits: state.misplaced.flatMap(removalOf) });
  const isInTheWay = entry.hiddenBy === 'list' && entry.target.file === user.target.file;
  return isInTheWay ? replacingList(entry, addition) : addition;

  /**
   * Returns the edit that removes a misplaced server entry, and with it any old token, from a user-level config. The
   * enclosing key, such as `mcpServers`, is kept if the corrected entry will be written under it.
   */
  function removalOf({ target, keep, path, removable, hiddenBy }: MisplacedEntry): Edit[] {
    if (keep || hiddenBy || target.scope !== 'user' || !isOurName(path.at(-1) ?? '')) return [];
    const holdsDestination = target.file === user.target.file && removable.length === 1 && removable[0] === user.key[0];
    return [{ kind: 'remove', target, path: holdsDestination ? path.slice(0, 2) : removable }];
  }
}

/** Fixes a config whose `mcpServers` is an array holding only Studio's entry, by replacing it with an object. */
function replacingList({ target, removable, keep }: MisplacedEntry, addition: Fix | undefined): Fix | undefined {
  if (keep || addition?.kind !== 'edit') return undefined;
  return { ...addition, edits: [{ kind: 'remove', target, path: removable }, ...addition.edits] };
}
