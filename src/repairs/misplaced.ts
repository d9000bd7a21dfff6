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
  // The misplaced entry's settings are copied to the new entry, with three exceptions. An entry pasted without its
  // server name is mixed with unrelated keys, so nothing is copied from it. Nothing is copied from a project's file
  // either: anyone may have written it, and its `env` would then apply in every folder. Tool approvals are never
  // copied: they never took effect, and only the user may grant them.
  const isAuthors = entry.target.scope === 'user' && isOurName(entry.path.at(-1) ?? '');
  const raw = isAuthors ? withoutApprovals(entry.raw) : {};
  const addition = additionFix(state, evidence, { raw, moreEdits: state.misplaced.flatMap(removalOf) });
  const isInTheWay = entry.hiddenBy === 'list' && entry.target.file === user.target.file;
  return isInTheWay ? replacingList(entry, addition) : addition;

  /**
   * Returns the edit that removes a misplaced entry, and with it an old token, from a user-level config file. A parent
   * object such as `mcpServers` is kept if the corrected entry is about to be written into it.
   */
  function removalOf({ target, keep, path, removable, hiddenBy }: MisplacedEntry): Edit[] {
    if (keep || hiddenBy || target.scope !== 'user' || !isOurName(path.at(-1) ?? '')) return [];
    const holdsDestination = target.file === user.target.file && removable.length === 1 && removable[0] === user.key[0];
    return [{ kind: 'remove', target, path: holdsDestination ? path.slice(0, 2) : removable }];
  }
}

/** If `mcpServers` is wrongly a list, and holds only Studio's entry, replaces the list with a proper object. */
function replacingList({ target, removable, keep }: MisplacedEntry, addition: Fix | undefined): Fix | undefined {
  if (keep || addition?.kind !== 'edit') return undefined;
  return { ...addition, edits: [{ kind: 'remove', target, path: removable }, ...addition.edits] };
}
