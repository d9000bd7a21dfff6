import type { StudioState } from '../../studio/observe.ts';
import type { Check, Found } from '../check.ts';
import { studioCopyFindings } from './package-copy.text.ts';

export const studioCopyCheck = { findings: studioCopyFindings, studio: checkPackageCopy } satisfies Check;

/**
 * Warns when Windows keeps a private copy of Studio's settings file for Claude Desktop. This is only a warning: the
 * copy may be unused, and we know only from users' reports that Windows redirects Claude Desktop to it.
 */
function checkPackageCopy({ packageCopy }: StudioState): Found<typeof studioCopyFindings>[] {
  if (!packageCopy) return [];
  const { file, keys } = packageCopy;
  return [{ id: 'studio.package-copy', status: 'warn', file, details: { keys: [...keys] } }];
}
