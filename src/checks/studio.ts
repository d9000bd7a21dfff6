import type { Finding } from '../model/finding.ts';
import type { StudioState } from '../studio/observe.ts';
import { checkPortMayMove, checkPortRisk, checkPortTaken } from './port.ts';
import { checkProjects } from './projects.ts';
import { checkAccess, checkWrites } from './studio-access.ts';
import { checkAnswer, checkRunning } from './studio-endpoint.ts';
import { checkIgnoredSettings, checkProfile } from './studio-profile.ts';
import { checkReach } from './studio-reach.ts';

/** How the configured clients use Studio's stdio bridge. `all-can-start`: each has one that can open Studio itself. */
export interface ClientUse {
  readonly bridges: 'none' | 'some' | 'all-can-start';
}

/** The first finding is the verdict on Studio. It is the only one that can fail, since each cause hides those after it. */
export function judgeStudio(state: StudioState, { bridges }: ClientUse): Finding[] {
  const verdict =
    checkReach(state, bridges === 'all-can-start') ??
    checkProfile(state) ??
    checkAccess(state, bridges !== 'none') ??
    checkAnswer(state) ??
    checkPortTaken(state) ??
    checkRunning(state, bridges === 'all-can-start');
  const remarks = [
    checkIgnoredSettings(state),
    checkPortMayMove(state),
    checkPortRisk(state),
    checkWrites(state),
    ...checkProjects(state),
  ];
  return [verdict, ...remarks].filter((finding) => finding !== undefined);
}
