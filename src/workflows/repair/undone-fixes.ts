import type { Draft } from '../../changes/draft.ts';
import type { Finding } from '../../checks/finding.ts';

interface Checkpoint {
  readonly draft: Draft;
  readonly repairedCount: number;
}

/**
 * Detects fixes that undo each other. This happens when two agent apps share a config file through a link but need
 * Studio's server entry written differently, so that repairing the entry for one app breaks it for the other.
 */
export interface FixHistory {
  readonly record: (finding: Finding, before: Checkpoint) => void;
  /**
   * If this finding's fix was already planned once, another fix has undone it, and the fixes form a cycle. In that
   * case, bans the first fix of the cycle and returns the plan as it was before that fix. Otherwise returns undefined.
   */
  readonly banIfRepeated: (finding: Finding) => Checkpoint | undefined;
  readonly isBanned: (finding: Finding) => boolean;
}

export function createFixHistory(): FixHistory {
  const made: { readonly fault: string; readonly edits?: string; readonly before: Checkpoint }[] = [];
  const banned = new Set<string>();
  return {
    record: (finding, before) => void made.push({ fault: faultKey(finding), edits: editsKey(finding), before }),
    banIfRepeated(finding) {
      const edits = editsKey(finding);
      if (edits === undefined || !made.some((each) => each.edits === edits)) return undefined;
      // When fixes undo each other, ban the earliest one, so that an app that worked before the repair keeps working.
      const faults = [...made.map(({ fault }) => fault), faultKey(finding)];
      const first = made.findIndex((each, index) => each.edits === edits || faults.lastIndexOf(each.fault) > index);
      const [start] = made.splice(first);
      if (start) banned.add(start.fault);
      return start?.before;
    },
    isBanned: (finding) => banned.has(faultKey(finding)),
  };
}

/**
 * A key that identifies a fix, to detect when the same fix is planned twice. Undefined for a fix that sets no value,
 * because such a fix (a syntax repair, for example) may rightly be needed twice.
 */
function editsKey({ id, fix }: Finding): string | undefined {
  const sets = fix?.kind === 'edit' ? fix.edits.filter((edit) => edit.kind === 'set') : [];
  return sets.length > 0
    ? JSON.stringify([id, sets.map(({ target, path, value }) => [target.file, path, value])])
    : undefined;
}

function faultKey({ id, clients, file }: Finding): string {
  return JSON.stringify([id, clients, file]);
}
