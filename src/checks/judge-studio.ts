import type { StudioState } from '../studio/observe.ts';
import type { ClientUse, StudioActivity } from './check.ts';
import { guarded } from './crash.ts';
import { checksAt, type Finding } from './finding.ts';

/** Runs the checks on Studio. The first finding gives Studio's overall state, and is the only one that can fail. */
export function judgeStudio(studio: StudioState, use: ClientUse): Finding[] {
  const verdict = firstVerdict(studio, use);
  return [...(verdict ? [verdict] : []), ...checksAt('studio').flatMap((check) => check(studio))];
}

export function judgeActivity(seen: StudioActivity): Finding[] {
  return checksAt('activity').flatMap((check) => guarded('log', () => check(seen)));
}

function firstVerdict(studio: StudioState, use: ClientUse): Finding | undefined {
  for (const check of checksAt('verdict')) {
    const finding = check(studio, use);
    if (finding) return finding;
  }
  return undefined;
}
