import type { StudioGuard } from '../../changes/apply.ts';
import { pathsOf } from '../../platform/paths.ts';
import { isStudioRunning } from '../../studio/running.ts';
import type { Context } from '../context.ts';

/**
 * Returns the check that Studio is closed, which runs just before Studio's settings file is written. The user may have
 * opened Studio while reading the planned changes.
 */
export function studioGuard({ host, profile }: Context): StudioGuard {
  return async (settingsFile) =>
    (await isStudioRunning(host, { ...profile, dir: pathsOf(host).dirname(settingsFile) })) === 'no';
}
