import type { Draft } from '../../changes/draft.ts';
import type { Finding } from '../../checks/finding.ts';

/** The state of a repair plan just before a fix was added to it. */
interface Checkpoint {
  readonly draft: Draft;
  readonly repairedCount: number;
}

/**
 * Notices fixes that undo each other. Two clients whose files are linked can need different spellings of one entry, and
 * repairing it for either would break it for the other.
 */
export interface FixHistory {
  readonly record: (finding: Finding, before: Checkpoint) => void;
  /** If the plan has made this very fix before, gives the plan's state at that time and bans the fix. */
  readonly banIfRepeated: (finding: Finding) => Checkpoint | undefined;
  readonly isBanned: (finding: Finding) => boolean;
}

export function createFixHistory(): FixHistory {
  const made = new Map<string, Checkpoint>();
  const banned = new Set<string>();
  return {
    record(finding, before) {
      const key = editsKey(finding);
      if (key !== undefined) made.set(key, before);
    },
    banIfRepeated(finding) {
      const before = made.get(editsKey(finding) ?? '');
      if (!before) return undefined;
      banned.add(placeKey(finding));
      // The plan goes back to `before`, so the fixes since then count as not made.
      for (const [key, { repairedCount }] of made) if (repairedCount >= before.repairedCount) made.delete(key);
      return before;
    },
    isBanned: (finding) => banned.has(placeKey(finding)),
  };
}

/** Undefined for a fix that sets no entry, such as mending a file, which may rightly be needed twice. */
function editsKey({ id, fix }: Finding): string | undefined {
  const sets = fix?.kind === 'edit' ? fix.edits.flatMap((edit) => (edit.kind === 'set' ? [edit] : [])) : [];
  return sets.length > 0
    ? JSON.stringify([id, sets.map(({ target, path, value }) => [target.file, path, value])])
    : undefined;
}

function placeKey({ clients, file }: Finding): string {
  return JSON.stringify([clients, file]);
}
