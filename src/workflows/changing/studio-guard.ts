import type { StudioGuard } from '../../changes/apply.ts';
import { pathsOf } from '../../platform/paths.ts';
import { isStudioRunning } from '../../studio/running.ts';
import type { Context } from '../context.ts';

/** Checks before each write that Studio is closed, since Studio may have been opened while the author read the plan. */
export function studioGuard({ host, profile }: Context): StudioGuard {
  return async (settingsFile) =>
    (await isStudioRunning(host, { ...profile, dir: pathsOf(host).dirname(settingsFile) })) === 'no';
}
