import type { StudioState } from '../../studio/observe.ts';
import type { Check, Found } from '../check.ts';
import { studioCopyFindings } from './package-copy.text.ts';

export const studioCopyCheck = { findings: studioCopyFindings, studio: checkPackageCopy } satisfies Check;

/**
 * Warns that Windows keeps a private copy of Studio's settings file for a packaged app. This is only a warning, because
 * the copy may be unused, and we know only from users' reports that Windows redirects such an app to the copy.
 */
function checkPackageCopy({ packageCopy }: StudioState): Found<typeof studioCopyFindings>[] {
  if (!packageCopy) return [];
  const { file, keys } = packageCopy;
  return [{ id: 'studio.package-copy', status: 'warn', file, details: { keys: [...keys] } }];
}
