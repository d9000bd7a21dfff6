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
  /** If this fix was already planned once, bans the fix that started the loop and gives the plan's state before it. */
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
      // The loop starts at the first fault that came back. Banning a later fix would break the app that worked before.
      const faults = [...made.map(({ fault }) => fault), faultKey(finding)];
      const first = made.findIndex((each, index) => each.edits === edits || faults.lastIndexOf(each.fault) > index);
      const [start] = made.splice(first);
      if (start) banned.add(start.fault);
      return start?.before;
    },
    isBanned: (finding) => banned.has(faultKey(finding)),
  };
}

/** A key for spotting a repeated fix. Undefined for one that sets no value, as a syntax repair may be needed twice. */
function editsKey({ id, fix }: Finding): string | undefined {
  const sets = fix?.kind === 'edit' ? fix.edits.flatMap((edit) => (edit.kind === 'set' ? [edit] : [])) : [];
  return sets.length > 0
    ? JSON.stringify([id, sets.map(({ target, path, value }) => [target.file, path, value])])
    : undefined;
}

function faultKey({ id, clients, file }: Finding): string {
  return JSON.stringify([id, clients, file]);
}
