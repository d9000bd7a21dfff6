import type { StudioState } from '../studio/observe.ts';
import type { BridgeUse } from './bridge-use.ts';
import type { StudioActivity } from './check.ts';
import { catchingCrash } from './crash.ts';
import { checksAt, type Finding } from './finding.ts';

/** Runs the checks on Studio. Only the first finding returned, Studio's overall state, can have status `fail`. */
export function judgeStudio(studio: StudioState, bridges: BridgeUse): Finding[] {
  const verdict = firstVerdict(studio, bridges);
  return [...(verdict ? [verdict] : []), ...checksAt('studio').flatMap((check) => check(studio))];
}

export function judgeActivity(seen: StudioActivity): Finding[] {
  return checksAt('activity').flatMap((check) => catchingCrash('log', () => check(seen)));
}

function firstVerdict(studio: StudioState, bridges: BridgeUse): Finding | undefined {
  for (const check of checksAt('verdict')) {
    const finding = check(studio, bridges);
    if (finding) return finding;
  }
  return undefined;
}
