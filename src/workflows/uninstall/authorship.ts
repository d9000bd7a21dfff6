import { openWrites, type EntryChange } from '../../changes/journal/record.ts';
import { looksLikeEntry } from '../../clients/dialects/any.ts';
import { pointsAtStudio, isOurName } from '../../clients/resolving/recognise.ts';
import { removedPath } from '../../config-file/edit.ts';
import { sameJson, startsWith, withChanges } from '../../config-file/values.ts';
import { isObject, objectAt, valueAt, type Json, type KeyPath } from '../../model/json.ts';
import type { StudioLink } from '../../model/of-studio/link.ts';
import type { Past } from './past.ts';

export interface PastChange extends EntryChange {
  /** The real path of the edited config file. If a symlink to it now points elsewhere, the new target is listed too. */
  readonly files: readonly string[];
  readonly owner: string;
  readonly run: number;
}

export type Authorship =
  /**
   * A server entry that this program added and nobody has changed since. `parents` counts the enclosing keys that
   * existed before: for `mcpServers.narraleaf`, it is 1 if the file already had `mcpServers`.
   */
  | { readonly kind: 'ours'; readonly parents?: number }
  /** This program wrote the server entry over an unrelated server of the same name. Nobody has changed it since. */
  | { readonly kind: 'replaces'; readonly original: Json }
  /** Someone else wrote or edited this server entry for Studio, even if this program repaired it later. */
  | { readonly kind: 'authors' }
  | { readonly kind: 'other-server' };

export function pastChanges({ runs, filesOf }: Past): PastChange[] {
  return runs.flatMap(({ record }, run) =>
    openWrites(record.writes)
      .filter(({ target }) => target.owner !== 'studio')
      .flatMap((write) =>
        write.entries.map((entry) => ({ ...entry, files: filesOf(write), owner: write.target.owner, run })),
      ),
  );
}

/** Whether a server entry has the name that we give to Studio's entry, but connects to something other than Studio. */
export function isOtherServer(path: KeyPath, raw: Json | undefined, link: StudioLink): boolean {
  const name = path.at(-1) ?? '';
  const token = link.token?.reveal();
  if (raw === undefined || !isOurName(name) || !looksLikeEntry(raw)) return false;
  return !pointsAtStudio({ name, raw }, link) && !(token !== undefined && JSON.stringify(raw).includes(token));
}

export function authorshipOf(
  changes: readonly PastChange[],
  { file, path, value }: { readonly file: string; readonly path: KeyPath; readonly value: Json | undefined },
  link: StudioLink,
): Authorship {
  let earlier = value;
  for (const change of changes.toReversed()) {
    if (!change.files.includes(file) || !startsWith(change.path, path)) continue;
    const inner = change.path.slice(path.length);
    if (!sameJson(valueAt(earlier, inner), change.after)) continue;
    if (inner.length > 0) earlier = withoutChange(earlier, change, path.length);
    else if (change.before !== undefined) earlier = change.before;
    else if (isMoveOfAuthorsEntry(changes, change, link)) return { kind: 'authors' };
    else return { kind: 'ours', parents: change.parents };
  }
  if (isOtherServer(path, value, link)) return { kind: 'other-server' };
  return earlier !== undefined && isOtherServer(path, earlier, link)
    ? { kind: 'replaces', original: earlier }
    : { kind: 'authors' };
}

function withoutChange(entry: Json | undefined, change: PastChange, depth: number): Json | undefined {
  const { path, before, parents } = change;
  const root = objectAt(entry, []);
  const inner = path.slice(depth);
  const keptParents = parents === undefined ? undefined : Math.max(0, parents - depth);
  if (before !== undefined) return withChanges(root, [{ path: inner, value: before }]);
  return withChanges(root, [{ path: removedPath(root, inner, keptParents) }]);
}

/** Whether `addition`, a server entry that this program wrote, is only the user's own entry moved or renamed. */
function isMoveOfAuthorsEntry(changes: readonly PastChange[], addition: PastChange, link: StudioLink): boolean {
  const earlier = changes.filter(({ run }) => run < addition.run);
  return changes
    .filter(({ run, owner, after }) => run === addition.run && owner === addition.owner && after === undefined)
    .some(({ files: [file = ''], path, before }) => {
      return isObject(before) && authorshipOf(earlier, { file, path, value: before }, link).kind !== 'ours';
    });
}
